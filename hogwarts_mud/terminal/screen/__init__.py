"""The full screen: what it keeps, how it is laid out, and what is sent to draw it."""
