"""Stored games: telling them again, and checking them."""
