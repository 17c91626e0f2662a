"""Pages for accounts, the roster, house rules, settings and backups."""
