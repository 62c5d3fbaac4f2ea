"""One session: its line editor and its outputs."""
