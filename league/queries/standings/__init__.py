"""Reads of standings, ties, seasons, ratings and players' figures."""
