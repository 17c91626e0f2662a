"""Reads of accounts, the roster, house rules, settings and backups."""
