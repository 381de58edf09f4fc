"""What each web process measures as it runs. `ops.backlog` adds what is read from the database."""

from prometheus_client import Gauge, Histogram

ACTION_SECONDS = Histogram(
    "samesuit_action_seconds",
    "From receiving a batch of actions to its commit.",
    buckets=(0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.25, 1, 5),
)
SOCKETS = Gauge("samesuit_sockets", "Open websockets.")
