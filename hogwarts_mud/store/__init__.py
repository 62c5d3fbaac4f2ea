"""All that outlasts a restart: its plain data, and `Store`, which reads and writes it."""
