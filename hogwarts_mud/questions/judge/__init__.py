"""Decides whether a typed answer is right, vague or wrong. `verdict.judge` is the entry point."""
