"""Reads of score sheets, their versions and their history."""
