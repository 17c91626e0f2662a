"""Writes to pads, table links, the announcement and the round clock."""
