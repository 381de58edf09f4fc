"""What can be done with a tournament. `running` moves one on, and only a worker needs to call it."""
