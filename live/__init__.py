"""Websockets, and the events that tell them when to read the database again."""
