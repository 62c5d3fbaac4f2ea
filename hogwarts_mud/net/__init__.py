"""The servers: SSH, telnet, and HTTP for the metrics."""
