from rest_framework.fields import UUIDField

from games.kinds import Kind, register

from .models import KIND
from .services.dealing import find

KEY_HELP = "Send the id of one of your clubs, for its deal of today."

register(Kind(KIND, UUIDField, find=find, key_help=KEY_HELP, runs_by_the_clock=True))
