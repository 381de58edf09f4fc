import asyncio
from uuid import uuid4

import pytest
from django.db import connection
from django.utils import timezone

from common.problems import Problem
from games import snapshots
from leaderboard.models import Result
from live.threads import in_thread


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite's plans do not depend on the values")
def test_a_web_process_keeps_the_plan_of_a_move_and_plans_each_board_afresh(transactional_db):
    def prepared():
        for number in range(8):
            list(Result.objects.filter(daily=number))
            with pytest.raises(Problem):
                snapshots.load(uuid4(), player_id=number, now=timezone.now())
        with connection.cursor() as cursor:
            cursor.execute("SELECT statement FROM pg_prepared_statements")
            statements = str(cursor.fetchall())
        connection.close()
        return statements

    async def on_a_web_thread():
        return await in_thread(prepared)

    statements = asyncio.run(on_a_web_thread())
    assert "games_game" in statements
    assert "leaderboard_result" not in statements
