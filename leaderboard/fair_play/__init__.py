"""Checks on how a person's daily win came about, and the cases that staff decide. docs/fair-play.md has the rules."""
