"""What operators do with games: replay and simulate."""
