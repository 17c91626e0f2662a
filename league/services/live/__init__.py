"""Writes to pads, the desk, the wall, the clock and table links."""
