"""What every app shares: errors, rate limits, the task queue and live news. It imports no other part."""
