"""Writes to events, their stages and their entrants."""
