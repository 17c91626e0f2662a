"""Measurements, which are run by hand and never shipped."""
