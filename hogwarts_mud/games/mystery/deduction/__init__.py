"""The odds from one seat's events, and the play and advice that are built on them."""
