"""Reads of pads, the desk, the wall, the clock and table links."""
