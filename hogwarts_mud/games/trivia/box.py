"""The box of questions, in a pile for each category."""

from collections.abc import Sequence
from typing import Any

from hogwarts_mud.games.trivia.board import CATEGORIES
from hogwarts_mud.questions import choices
from hogwarts_mud.questions.question import Question

_NAMES = {name.lower(): key for key, title in CATEGORIES.items() for name in (key, title)}


def category_of(question: Question) -> str | None:
    """The question's category in this game, or None if it has another or none."""
    return _NAMES.get((question.category or "").lower())


class Box:
    """The piles of questions. One with no category is in every pile; an empty pile has all."""

    def __init__(self, entries: Sequence[Any]) -> None:
        self._entries = entries
        own = [category_of(self.question(number)) for number in range(len(entries))]
        everything = list(range(len(entries)))
        self.piles = {
            key: [number for number in everything if own[number] in (key, None)] or everything
            for key in CATEGORIES
        }
        self._needing: dict[int, bool] = {}
        self._lacking: dict[int, bool] = {}
        self.has_categories = any(pile != everything for pile in self.piles.values())

    def question(self, number: int) -> Question:
        return Question.restored(self._entries[number])

    def needs_choices(self, number: int) -> bool:
        """Cached, as the draw of each final question asks it of a pile."""
        if number not in self._needing:
            self._needing[number] = choices.needs_choices(self.question(number))
        return self._needing[number]

    def lacks_choices(self, number: int) -> bool:
        """Whether it needs choices and has none. Cached, as each draw asks it of a pile."""
        if number not in self._lacking:
            self._lacking[number] = choices.lacks_choices(self.question(number))
        return self._lacking[number]
