"""What is printed: `pages`, `lettering` and `tables` are the base, and each document has a file."""
