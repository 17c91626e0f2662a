"""API routes for score sheets, their versions and their history."""
