"""Editions of the way that questions are drawn and put. A game keeps the one that it began with.

1. Every choice is shuffled, none is read unasked, and a final question is drawn like any other.
2. Choices that refer to others keep their place, a question that needs its choices comes with them,
   and a final question is a hard one.
3. The only person in a game is asked about a Hermione card or a Counter Spell only if they hold it.
"""

TERM = "edition"  # a stored game without it is of the first
FIRST, NO_LONE_BLUFF, LATEST = 1, 3, 3
