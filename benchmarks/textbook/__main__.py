"""Takes the place of `samesuit serve --port N`."""

import os
import sys

import django
import uvicorn
from django.core.management import call_command

os.environ["DJANGO_SETTINGS_MODULE"] = "benchmarks.textbook.settings"
django.setup()
call_command("migrate", verbosity=0)
call_command("migrate", run_syncdb=True, verbosity=0)
uvicorn.run("benchmarks.textbook.asgi:application", port=int(sys.argv[-1]), lifespan="off", log_level="warning")
