"""Reads of draws, seating, brackets and settling matches."""
