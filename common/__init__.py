"""What every app shares: errors, rate limits, cookies and the task queue. It imports no other part of the project."""
