"""Editions of the way that questions are drawn and put. A game keeps the one that it began with.

1. Every choice is shuffled, none is read unasked, and a final question is drawn like any other.
2. Choices that refer to others keep their place, a question that needs its choices comes with them,
   and a final question is a hard one.
"""

TERM = "edition"  # a stored game without it is of the first
FIRST, LATEST = 1, 2
