"""Every address that the site has, so that a new route is covered without being listed."""

import itertools
import os
import re

import django
from django.urls import URLResolver, get_resolver


def routes(patterns, prefix="/"):
    for pattern in patterns:
        route = prefix + str(pattern.pattern)
        if not isinstance(pattern, URLResolver):
            yield route
        elif route != "/admin/":  # tests/leaderboard reads every admin screen as staff.
            yield from routes(pattern.url_patterns, route)


def addresses(values):
    """Each route with its parameters filled in every way. One that `values` does not name is an `id`."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
    django.setup()
    for route in routes(get_resolver().url_patterns):
        names = re.findall(r"<(?:\w+:)?(\w+)>", route)
        for chosen in itertools.product(*(values.get(name, values["id"]) for name in names)):
            yield re.sub(r"<[^>]+>", "{}", route).format(*chosen)
