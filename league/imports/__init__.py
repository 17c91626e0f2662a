"""A spreadsheet's way in: `reading` its rows, `planning` their effects, and `storing` them."""
