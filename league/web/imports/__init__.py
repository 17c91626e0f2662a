"""Pages for spreadsheets coming in."""
