"""Writes to stored standings, ties, seasons and ratings."""
