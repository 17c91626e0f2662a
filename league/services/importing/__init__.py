"""Working out what a file would change without writing anything, and then writing it all at once."""
