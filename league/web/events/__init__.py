"""Pages for events, their stages and their entrants."""
