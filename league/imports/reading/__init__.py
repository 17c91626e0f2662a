"""Turning a table's rows into members and games."""
