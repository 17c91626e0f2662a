"""Pages for standings, ties, seasons, ratings and players' figures."""
