"""API routes for events, their stages and their entrants."""
