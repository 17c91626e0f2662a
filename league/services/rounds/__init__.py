"""Writes to draws, seating, brackets and settling matches."""
