import re
from importlib.metadata import version

from django.core.management import get_commands

from ops.cli import OVERVIEW


def test_help_and_the_version_need_no_settings(samesuit):
    assert samesuit("help")[:2] == (0, OVERVIEW + "\n")
    assert samesuit("--version")[:2] == (0, f"samesuit {version('samesuit')}\n")
    assert "usage: samesuit verify" in samesuit("help", "verify").out


def test_the_overview_lists_every_command_of_ours_and_only_real_ones():
    listed = {name for names in re.findall(r"(?m)^  (\S.*?)  ", OVERVIEW) for name in names.split(", ")}
    ours = {name for name, app in get_commands().items() if app in ("ops", "games", "leaderboard", "players")}
    assert ours <= listed <= get_commands().keys()
