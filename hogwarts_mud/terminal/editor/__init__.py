"""The line editor, built on prompt_toolkit."""
