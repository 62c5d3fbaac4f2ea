"""SSH. It knows bytes, sizes and keys, and nothing of games."""
