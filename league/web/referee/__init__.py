"""Pages for the referee's rulings and replays."""
