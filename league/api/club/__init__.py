"""API routes for accounts, the roster, house rules, settings and backups."""
