"""API routes for the referee's rulings and replays."""
