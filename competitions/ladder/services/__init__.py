"""The ladder: rated games on deals that nobody else gets. docs/ladder.md has its rules."""
