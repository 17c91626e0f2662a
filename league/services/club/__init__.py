"""Writes to accounts, the roster and the club's settings."""
