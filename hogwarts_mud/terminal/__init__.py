"""One session: its line editor and its three outputs."""
