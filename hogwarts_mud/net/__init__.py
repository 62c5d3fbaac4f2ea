"""The ways in: SSH, telnet, and HTTP for the metrics."""
