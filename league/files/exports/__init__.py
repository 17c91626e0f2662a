"""Files that the site hands out: spreadsheets, pictures, calendars and summaries."""
