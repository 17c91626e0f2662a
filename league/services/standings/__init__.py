"""Writes to standings, ties, seasons, ratings and players' figures."""
