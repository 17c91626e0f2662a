"""Pages for pads, the desk, the wall, the clock and table links."""
