"""A copy of the public site that needs no server: the real pages, with their links made relative."""

from league.files.static_copy.crawling import site_files
from league.files.static_copy.packing import write_folder, zip_chunks, zip_response

__all__ = ["site_files", "write_folder", "zip_chunks", "zip_response"]
