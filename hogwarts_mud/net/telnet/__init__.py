"""Telnet, for terminals and MUD clients. Only `server` and `link` do any I/O."""
