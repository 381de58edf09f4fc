"""An app for each kind of competition beyond the daily."""
