"""Tournaments: rounds that all entrants play at the same moment, for points by place."""
