"""Reads of the rule sets that a club can choose from."""
