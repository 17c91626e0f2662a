"""API routes for pads, the desk, the wall, the clock and table links."""
