"""The game in words and in a terminal: its commands, narration, help and panel."""
