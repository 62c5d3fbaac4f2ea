"""The two puzzles of each day: choosing them, tries, streaks, boards and lines to share."""
