"""Turning a file into members and games: its `tabs`, then a `roster`, or `games` and their `results`."""
