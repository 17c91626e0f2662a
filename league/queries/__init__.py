"""Reads that the pages, the API and the exports share."""
