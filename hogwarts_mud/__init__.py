"""Board games in a shared castle, over SSH. Every module here is internal."""
