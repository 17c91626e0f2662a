"""API routes for draws, seating, brackets and settling matches."""
