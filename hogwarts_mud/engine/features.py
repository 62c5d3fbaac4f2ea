"""The optional parts of a game. A game has one by also inheriting from it."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from random import Random
from typing import Any, Generic, NamedTuple, Self

from hogwarts_mud.engine.decision import Ask
from hogwarts_mud.engine.events import Event, Seat
from hogwarts_mud.engine.game import Game
from hogwarts_mud.engine.view import V
from hogwarts_mud.engine.voice import Voice
from hogwarts_mud.questions.dealing import question_id
from hogwarts_mud.questions.question import Question
from hogwarts_mud.runtime.slices import Sliced
from hogwarts_mud.text.style import Line


class Advice(NamedTuple):
    lines: list[Line]
    data: Mapping[str, Any] | None = None  # the same as JSON, whose topic is the verb


class Advises(ABC, Generic[V]):
    @abstractmethod
    def advise(
        self, view: V, ask: Ask | None, voice: Voice, verb: str, rest: str, in_words: bool
    ) -> Sliced[Advice]:
        """Answers a verb of the kind "advice", off the event loop. `in_words` rules out grids."""


class KeepsMarks(ABC):
    @abstractmethod
    def mark(self, voice: Voice, typed: str) -> tuple[dict[str, str], str]:
        """Answers a verb of the kind "mark" with the player's new notes, and what to tell them."""

    def complete_mark(self, voice: Voice, typed: Sequence[str]) -> list[str]:
        """The words that may follow those typed after that verb."""
        return []


class Review(NamedTuple):
    lines: list[Line]
    data: Mapping[str, Any]  # the same facts, as JSON


class Reviews(ABC):
    @abstractmethod
    def review(
        self,
        events: Sequence[Event],
        voice: Voice,
        pictures: bool,
        columns: int,
        unchosen: Collection[int] = (),
    ) -> Sliced[Review]:
        """Analyses a game that has ended, given all of its events. A chart fits the columns.

        `unchosen` indexes the events that came of the clock or a stand-in acting for the reader.
        """


class Tabulates(ABC):
    @abstractmethod
    def results(
        self, events: Sequence[Event], names: Mapping[Seat, str], members: Mapping[Seat, str]
    ) -> list[list[str | int]]:
        """The headings, and then the rows, of a spreadsheet.

        It is given every event, even while the game goes on, and must give no secret away.
        """


class Attempt(NamedTuple):
    """How one person did at a puzzle. It is shared, so none of it may give an answer away."""

    solved: bool
    score: int  # the higher goes first on a board, and then the earlier
    words: str  # such as "7 of 10 right", in ASCII
    marks: tuple[bool, ...]  # right or not, for each question or each part of the solution
    answered: bool  # at least once, rather than passing


class ReportsAttempts(ABC):
    """A game that can be a daily puzzle, when it is played with one seat."""

    @abstractmethod
    def attempt(self, events: Sequence[Event]) -> Attempt:
        """It is given every event of a game that has ended, perhaps early."""


class Tip(NamedTuple):
    words: str
    in_a_browser: str = ""  # if those are about typing


class Teaches(ABC, Generic[V]):
    """A game with a tutorial. Its rules may shorten a game whose terms have LESSON."""

    head_start = ""  # if there is one, a person is told this in place of the setting up

    @abstractmethod
    def tips(self, view: V, ask: Ask) -> Iterable[Tip]:
        """The tips that fit this decision, the most urgent first."""


def with_tutorials(games: Mapping[str, object]) -> list[str]:
    return [key for key, game in games.items() if isinstance(game, Teaches)]


class AsksQuestions(Game[V]):
    """A game whose materials have a "pack" of questions, which an operator's pack can replace."""

    @property
    def pack_name(self) -> str | None:
        """The name of the operator's pack, or None for the game's own questions."""
        name: str | None = self.materials["pack"].get("name")
        return name

    def with_pack(self, name: str | None, entries: Sequence[Any]) -> Self:
        return type(self)({**self.materials, "pack": {"name": name, "entries": entries}})

    def some_questions(self, random: Random, most: int) -> list[Question]:
        """A random few, to ask outside any game. They say nothing of what a table has drawn."""
        entries = self.materials["pack"]["entries"]
        return list(map(Question.restored, random.sample(entries, min(len(entries), most))))

    @cached_property
    def question_ids(self) -> list[int]:
        return list(map(question_id, self.materials["pack"]["entries"]))

    @classmethod
    @abstractmethod
    def pile_of(cls, entry: Any) -> str:
        """The part of a pack that an entry belongs to. A game is dealt some of every part."""

    @abstractmethod
    def questions_in(self, events: Iterable[Event]) -> list[int]:
        """The ids of the questions that the events draw."""
