"""The journal of every game, in SQLite."""
