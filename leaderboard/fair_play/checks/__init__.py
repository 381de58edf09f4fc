"""What each check measures, and its limit. No database here, so that a benchmark can run them on simulated games."""
