"""Packs of questions, and players' reports of questions, as they are stored."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from hogwarts_mud.engine.features import AsksQuestions
from hogwarts_mud.games.registry import GAMES
from hogwarts_mud.questions.dealing import question_id
from hogwarts_mud.questions.question import Question

_pile_of: Callable[[Any], str] = next(
    game for game in GAMES.values() if issubclass(game, AsksQuestions)
).pile_of


class Pack(NamedTuple):
    name: str
    size: int


class QuestionReport(NamedTuple):
    game_id: int
    name: str
    subject: str
    note: str
    at: float
    answer: str  # the key that the game had
    pack: str | None  # None for the built-in box
    done: bool = False
    id: int | None = None  # given when it is stored

    @property
    def key_and_pack(self) -> str:
        source = f"pack {self.pack}" if self.pack else "the built-in box"
        return f"Key: {self.answer or 'unknown'}, in {source}."


def key_of(subject: str, components: Mapping[str, Any]) -> str:
    """The answer of the question that was read out as `subject`, or of each, if several were."""
    questions = map(Question.restored, components.get("pack", {}).get("entries", ()))
    return " | ".join(each.answer for each in questions if subject in (each.question, each.as_read))


class PackContents(NamedTuple):
    """A pack, made ready to store."""

    entries: Mapping[int, Any]  # by id, in order
    piles: Mapping[str, Sequence[int]]


def contents(entries: Iterable[Any]) -> PackContents:
    by_id, piles = {question_id(entry): entry for entry in entries}, defaultdict(list)
    for number, entry in by_id.items():
        piles[_pile_of(entry)].append(number)
    return PackContents(by_id, piles)
