"""Everything that a person can be sent. The terminal decides how each is shown."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

from hogwarts_mud.engine.events import Event, Seat
from hogwarts_mud.engine.text import Legal, Offer
from hogwarts_mud.engine.voice import Narration
from hogwarts_mud.text.style import FAINT, Line, Span, line, plain


@dataclass(frozen=True)
class Text:
    lines: Sequence[Line]
    asked_for: bool = False  # a reply, which may cover the board if it is long
    covers: bool = False  # on a screen it covers the board, however short it is
    to_a_crowd: bool = False  # and so shown at low priority
    part: int = 0  # from 1, if a long reply is sent in parts
    topic: str | None = None  # for programs, with its `data`
    data: Mapping[str, Any] | None = None


@dataclass(frozen=True)
class Refused:
    line: Line
    reason: str
    cause: str | None = None


@dataclass(frozen=True)
class AtTable:
    id: int
    game: str
    resume: str | None
    is_guest: bool  # and so needs that code
    rated: bool
    again: bool = False  # they were here already, and `rated` has changed


@dataclass(frozen=True)
class Lineup:
    """Sent before a game's first event, to say who the seats are."""

    names: Sequence[str]
    seat: Seat | None
    briefing: Line  # the aim of the game
    programs: frozenset[Seat]


class Act(NamedTuple):
    """Who made one decision for a seat."""

    record: int
    seat: Seat
    verb: str
    by: str  # person, auto, bot, stand_in, clock or default
    name: str | None  # of the person who typed it, or typed `auto`
    text: str


def noted(acts: Sequence[Act], words: Line) -> Line:
    """The words, after those that say who acted."""
    if not acts:
        return words
    return line(Span(" ".join(act.text for act in acts) + (" " if words else ""), FAINT), words)


@dataclass(frozen=True)
class Happened:
    seq: int  # counts the events that this viewer may see
    event: Event
    narration: Narration
    acted: Sequence[Act] = ()  # in a replay: what led to it, but for a seat's one person or bot

    def as_json(self) -> dict[str, Any]:
        head = {"type": "event", "seq": self.seq, "kind": self.event.kind}
        acted = {"acted": [act._asdict() for act in self.acted]} if self.acted else {}
        return {**head, "text": plain(self.in_full), **self.event.data(), **acted}

    @property
    def in_full(self) -> Line:
        return line(self.narration.line, Span(self.narration.small_print, FAINT))


@dataclass(frozen=True)
class Asked:
    id: int
    kind: str
    offer: Offer
    seconds: int | None
    in_window: bool
    legal: Sequence[Legal] | None = None  # with `state` on


@dataclass(frozen=True)
class SideAsked:
    """A side question. It is no decision, and is not put to one whose output is JSON."""

    offer: Offer
    seconds: int | None


@dataclass(frozen=True)
class Components:
    game: str
    data: Mapping[str, Any]


@dataclass(frozen=True)
class State:
    data: Mapping[str, Any]


@dataclass(frozen=True)
class Confirm:
    """A question that wants a yes or a no. Programs are never asked."""

    line: Line


@dataclass(frozen=True)
class AskPassword:
    prompt: str


@dataclass(frozen=True)
class Remember:
    """A code that a page can exchange, once, for a cookie that keeps it signed in."""

    code: str


@dataclass(frozen=True)
class Tip:
    """Advice that should stay in sight until it has been acted on."""

    line: Line


@dataclass(frozen=True)
class Export:
    data: dict[str, Any]


@dataclass(frozen=True)
class Closed:
    id: int


@dataclass(frozen=True)
class GameOver:
    id: int
    winner: str | None
    winners: list[str]  # more than one if the win is shared, and then `winner` is None


@dataclass(frozen=True)
class Rewound:
    """What has been shown of a game no longer holds."""


@dataclass(frozen=True)
class Changed:
    """Nothing to say, but the scene or the person's preferences are not as they were."""


@dataclass(frozen=True)
class Farewell:
    """The session is to close."""

    line: Line
    refused: bool = False  # it never began, so a command that came with it has failed
    way_back: Line = ()  # on a row of its own, so that no terminal splits a code
    asked_for: bool = False  # by `quit`


@dataclass(frozen=True)
class Backlog:
    """Too many messages to send at once. They go in slices, and later messages wait for them."""

    messages: Iterable["Message"]
    asked_for: bool = True  # and so the time that they take is charged to the session


Message: TypeAlias = (
    Text
    | Refused
    | AtTable
    | Lineup
    | Happened
    | Asked
    | SideAsked
    | Components
    | State
    | Confirm
    | AskPassword
    | Remember
    | Tip
    | Export
    | Closed
    | GameOver
    | Rewound
    | Changed
    | Farewell
    | Backlog
)
