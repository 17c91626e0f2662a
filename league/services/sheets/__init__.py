"""Writes to score sheets, their versions and their history."""
