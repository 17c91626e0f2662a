"""Pages for PDFs, spreadsheets and the static copy."""
