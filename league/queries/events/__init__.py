"""Reads of events, their stages and their entrants."""
