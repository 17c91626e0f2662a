"""Working out in memory what a file would change. Nothing here writes."""
