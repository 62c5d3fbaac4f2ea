"""Holds the connections while nodes come and go. It knows nothing of what a session is."""
