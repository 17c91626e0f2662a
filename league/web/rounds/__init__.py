"""Pages for draws, seating, brackets and settling matches."""
