"""Every message that a person can be sent, as data, and its JSON."""
