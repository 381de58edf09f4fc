"""The task queues, and the tasks that beat puts on them. `ops.workers` starts the workers and beat."""

# In order: claims and deadlines, searches that a player is waiting for, making deals, and deleting and recounting.
QUEUES = ("claims", "solver", "dealing", "upkeep")

# Seconds between runs. Each task also runs when beat starts, and must be harmless to run twice.
SCHEDULE = {
    "games.tasks.sweep": 3,
    "dailies.tasks.deal_all": 60,
    "games.tasks.top_up_all": 60,
    "competitions.races.tasks.sweep": 3,
    "competitions.races.tasks.tidy": 3600,
    "competitions.clubs.tasks.deal_all": 60,
    "competitions.clubs.tasks.keep_results": 60,
    "competitions.challenges.tasks.sweep": 60,
    "competitions.tournaments.tasks.sweep": 1,
    "competitions.ladder.tasks.sweep": 60,
    "leaderboard.tasks.catch_up_accounts": 60,
    "leaderboard.tasks.catch_up_ratings": 60,
    "leaderboard.tasks.note_uptime": 300,
    "leaderboard.fair_play.tasks.sweep": 30,
    "leaderboard.fair_play.tasks.delete_old": 3600,
    "players.tasks.finish_deleting": 60,
    "ops.tasks.prune": 6 * 3600,
}

# The queue of each scheduled task that does not go to `claims`.
ROUTES = {
    "competitions.clubs.tasks.keep_results": "upkeep",
    "leaderboard.fair_play.tasks.delete_old": "upkeep",
    "ops.tasks.prune": "upkeep",
    "players.tasks.finish_deleting": "upkeep",
}

CONFIG = {
    "imports": sorted({task.rpartition(".")[0] for task in SCHEDULE}),
    "beat_schedule": {
        task: {"task": task, "schedule": seconds, "options": {"expires": seconds * 10}}
        for task, seconds in SCHEDULE.items()
    },
    "task_routes": {task: {"queue": queue} for task, queue in ROUTES.items()},
    "task_default_queue": "claims",
    "task_ignore_result": True,
    "task_publish_retry": False,
    "broker_connection_max_retries": None,
    "worker_hijack_root_logger": False,
    "worker_enable_remote_control": False,
}
