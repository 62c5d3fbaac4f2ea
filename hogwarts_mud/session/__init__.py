"""One visit on any transport: its queues and limits."""
