"""API routes for PDFs, spreadsheets and the static copy."""
