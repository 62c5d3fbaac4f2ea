"""The panes of Mystery's panel, where they go, and what a click on each does."""
