"""Writes to accounts, the roster, house rules, settings and backups."""
