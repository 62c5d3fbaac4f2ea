"""Threads for slow work, and measuring the processor time that work takes."""
