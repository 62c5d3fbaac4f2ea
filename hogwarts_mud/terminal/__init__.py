"""A terminal or a pipe: reading its keys and lines, and drawing what it is sent."""
