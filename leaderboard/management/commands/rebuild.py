from typing import Any

from django.core.management.base import BaseCommand

from leaderboard.services import rebuilding


class Command(BaseCommand):
    help = "Work out boards, standings, streaks and ratings again from claims, placings and voids. Play can go on."
    requires_system_checks = ["samesuit"]

    def handle(self, *args: Any, **options: Any) -> None:
        wrong = rebuilding.all_results()
        self.stdout.write(f"Results and streaks: {wrong['results']:,} rows corrected.")
        self.stdout.write(f"Standings: {wrong['standings']:,} rows corrected.")
        rebuilding.all_ratings()
        self.stdout.write("Ratings: every race rated again.")
