"""API routes for spreadsheets coming in."""
