"""What a game must supply. All but `rules` work from a view, and so cannot leak a secret."""

import hashlib
import json
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from random import Random
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeAlias, TypeVar

from hogwarts_mud.engine.decision import Action, Ask, Rules
from hogwarts_mud.engine.events import Event, Seat, Viewer
from hogwarts_mud.engine.record import Opening
from hogwarts_mud.engine.voice import Narration, Voice
from hogwarts_mud.questions.dealing import question_id
from hogwarts_mud.runtime.slices import Sliced
from hogwarts_mud.text.memo import Memo
from hogwarts_mud.text.style import Line, Row

LESSON = "lesson"


class View(ABC):
    """A fold of the events that one viewer may see."""

    round: int
    turn: Seat | None

    @cached_property
    def drawn(self) -> Memo:
        """The parts of its panel, as they last were."""
        return Memo()

    @abstractmethod
    def apply(self, event: Event) -> None: ...

    @abstractmethod
    def hushed(self, seat: Seat) -> bool:
        """Whether the seat knows what would spoil the game, and may talk only to its like."""

    def reportable(self) -> Sequence[str]:
        """What has come out of the game's pack so far, which a player may report as faulty."""
        return ()

    @abstractmethod
    def room(self) -> str | None:
        """The castle room that the viewer's piece is in, if any."""


class Option(NamedTuple):
    command: str  # whole, and legal now
    label: str
    key: str = ""  # what picks it, where numbers do not


class Offer(NamedTuple):
    """A decision as it is put to a person."""

    headline: str  # a few words for the top of the screen
    question: str
    options: Sequence[Option]
    hint: str  # what else can be typed
    free_text: str = ""  # the verb for a line that is no command; a bare number is such a line
    on_enter: str = ""  # the command that Enter alone gives
    about: str = ""  # what is being decided, for those who have no panel to look at

    def keyed(self) -> list[tuple[str, str, str]]:
        """Each option's key, command and label."""
        return [
            (option.key if self.free_text else str(number), option.command, option.label)
            for number, option in enumerate(self.options, 1)
        ]


class Intent(NamedTuple):
    action: Action
    warning: str = ""  # if there is one, a person is asked to confirm


class Verb(NamedTuple):
    name: str
    usage: str
    summary: str
    acts: bool = True  # False for one that only reports
    aliases: tuple[str, ...] = ()
    may_be_text: bool = False  # where free text is wanted, it is read as that
    slow: bool = False  # `advise` answers it, off the event loop
    marks: bool = False  # `mark` answers it


class Adjustment(NamedTuple):
    """A table's option, as in `charms=5`."""

    name: str
    values: Sequence[str]
    usual: str
    per_seat: bool = False


class Sitter(NamedTuple):
    """What a game may know of a seat before it begins."""

    bot: str | None  # its level
    adjustments: Mapping[str, str]  # those that were set
    birthdays: Sequence[tuple[int, int]] = ()  # month and day, for those who have set one


V = TypeVar("V", bound=View)


class Game(ABC, Generic[V]):
    key: ClassVar[str]
    title: ClassVar[str]
    seats: ClassVar[range]
    levels: ClassVar[tuple[str, ...]]
    rules_version: ClassVar[int]
    events: ClassVar[Mapping[str, type[Event]]]
    verbs: ClassVar[Sequence[Verb]]
    rulebook: ClassVar[str]  # a page
    briefing: ClassVar[str]  # what a newcomer is told on sitting down
    adjustments: ClassVar[Sequence[Adjustment]] = ()
    takes_packs: ClassVar[bool] = False
    slow_levels: ClassVar[tuple[str, ...]] = ()  # bots that think off the event loop
    has_review: ClassVar[bool] = False
    has_lesson: ClassVar[bool] = False  # its rules shorten the game if the terms have LESSON

    def __init__(self, components: Mapping[str, Any]) -> None:
        self.components = components  # the board and decks as JSON, stored with every game

    @classmethod
    @abstractmethod
    def load(cls, world: Path, rooms: Mapping[str, str]) -> Self:
        """Reads and checks the game's files. `rooms` has the castle's room names, by id."""

    @cached_property
    def stored(self) -> tuple[str, str]:
        """The components' SHA-256, and their JSON."""
        body = json.dumps(self.components, separators=(",", ":"))
        return hashlib.sha256(body.encode()).hexdigest(), body

    @property
    def pack_name(self) -> str | None:
        name: str | None = self.components.get("pack", {}).get("name")
        return name

    def with_pack(self, name: str, entries: Sequence[Any]) -> Self:
        """The same game, with questions from an operator's pack in place of its own."""
        return type(self)({**self.components, "pack": {"name": name, "entries": entries}})

    @cached_property
    def question_ids(self) -> list[int]:
        return list(map(question_id, self.components.get("pack", {}).get("entries", ())))

    @classmethod
    def pile_of(cls, entry: Any) -> str:
        """The part of a pack that an entry belongs to. A game is dealt some of every part."""
        return ""

    def questions_in(self, events: Iterable[Event]) -> list[int]:
        """The ids of those that the events draw."""
        return []

    def terms(self, sitters: Sequence[Sitter]) -> dict[str, Any]:
        """What the rules need to know of the table, as JSON. Illegal if it cannot be played so."""
        return {}

    @abstractmethod
    def rules(self, opening: Opening) -> Rules: ...

    @abstractmethod
    def view(self, seats: int, viewer: Viewer) -> V: ...

    @abstractmethod
    def bot(self, level: str, view: V, ask: Ask, random: Random) -> Action: ...

    def tips(self, view: V, ask: Ask) -> Iterable[str]:
        """For a lesson: what could be said now, the most pressing first."""
        return ()

    @abstractmethod
    def narrate(self, event: Event, voice: Voice) -> Narration: ...

    @abstractmethod
    def offer(self, view: V, ask: Ask, voice: Voice) -> Offer: ...

    @abstractmethod
    def read(self, view: V, ask: Ask, voice: Voice, verb: str, rest: str) -> Intent:
        """A typed command as an action. Raises a Refusal if it cannot be one."""

    @abstractmethod
    def complete(self, view: V, ask: Ask, voice: Voice, typed: Sequence[str]) -> list[str]:
        """The words that may legally follow those typed."""

    @abstractmethod
    def report(self, view: V, ask: Ask | None, voice: Voice, topic: str) -> list[Line]:
        """Answers a verb that does not act, or "look", which says where everything is."""

    def advise(
        self, view: V, ask: Ask | None, voice: Voice, verb: str, rest: str
    ) -> Sliced[list[Line]]:
        """Only for a game with a slow verb."""
        raise NotImplementedError

    def mark(self, marks: Mapping[str, str], typed: str) -> tuple[dict[str, str], str]:
        """Only for a game with a verb that marks: the player's notes now, and what to tell them."""
        raise NotImplementedError

    def review(self, events: Sequence[Event], voice: Voice, pictures: bool) -> Sliced[list[Line]]:
        """Only for a game that has one. It is given every event of a game that has ended."""
        raise NotImplementedError

    @abstractmethod
    def picture(self, view: V, ask: Ask | None) -> list[Line]:
        """The board with its key, for `map`."""

    @abstractmethod
    def panel(self, view: V, ask: Ask | None, voice: Voice, columns: int) -> list[Row]:
        """The upper part of the screen: at most 15 rows, in 80 columns or more."""


AnyGame: TypeAlias = Game[Any]
