"""The box of questions, in a pile for each category."""

from collections.abc import Sequence
from typing import Any

from hogwarts_mud.games.trivia.board import CATEGORIES
from hogwarts_mud.questions import choices
from hogwarts_mud.questions.question import Question

_NAMES = {name.lower(): key for key, title in CATEGORIES.items() for name in (key, title)}


def category_of(question: Question) -> str | None:
    """None for one whose pack has other categories, or none."""
    return _NAMES.get((question.category or "").lower())


class Box:
    """Questions of no category lie in every pile. An empty pile stands for the whole box."""

    def __init__(self, entries: Sequence[Any]) -> None:
        self._entries = entries
        own = [category_of(self.question(number)) for number in range(len(entries))]
        everything = list(range(len(entries)))
        self.piles = {
            key: [number for number in everything if own[number] in (key, None)] or everything
            for key in CATEGORIES
        }
        self._lacking: dict[int, bool] = {}
        self.has_categories = any(pile != everything for pile in self.piles.values())

    def question(self, number: int) -> Question:
        return Question.restored(self._entries[number])

    def needs_choices(self, number: int) -> bool:
        return choices.needs_choices(self.question(number))

    def lacks_choices(self, number: int) -> bool:
        """Remembered, since every draw asks it of a whole pile."""
        if number not in self._lacking:
            self._lacking[number] = choices.lacks_choices(self.question(number))
        return self._lacking[number]
