"""Events: the only way that state changes. None can be made without naming its audience."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Final, Literal, Self, TypeAlias

Seat: TypeAlias = int  # counted from 1; the next seat up is the one on the left
Audience: TypeAlias = Literal["everyone"] | tuple[Seat, ...]
Viewer: TypeAlias = Seat | Literal["public", "all"]
Reason: TypeAlias = Literal["won", "shared", "no_winner", "round_limit", "abandoned"]

EVERYONE: Final = "everyone"
NOBODY: Final = ()
PUBLIC: Final = "public"  # a spectator
ALL: Final = "all"  # a replay with every secret
HIDDEN_WORDS: Final = "(not shown)"


def only(*seats: Seat) -> Audience:
    return seats


@dataclass(frozen=True, kw_only=True)
class Event:
    """Something that happened. Its fields are strings, numbers, None and tuples, as JSON allows."""

    kind: ClassVar[str]
    rare: ClassVar[bool] = False  # the conformance tests need not meet one in random play
    __match_args__: ClassVar[tuple[str, ...]]  # the dataclass lists every field but the audience
    audience: Audience

    def seen_by(self, viewer: Viewer) -> bool:
        return self.audience == EVERYONE or viewer == ALL or viewer in self.audience

    @property
    def typed_by(self) -> Seat | None:
        """The seat whose free text it has, if any."""
        return None

    @property
    def listed_words(self) -> tuple[str, ...]:
        """The answers that it lists for a player to pick from."""
        return ()

    def is_picked_from(self, listed: tuple[str, ...]) -> bool:
        """Whether its free text is one of those, and so is not a player's own."""
        return False

    def without_typed_words(self) -> Self:
        """The event with HIDDEN_WORDS in place of any free text that a player typed."""
        return self

    def data(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__match_args__}


@dataclass(frozen=True)
class GameBegan(Event):
    kind = "game_began"
    seats: int
    seed_hash: str


@dataclass(frozen=True)
class TurnBegan(Event):
    kind = "turn_began"
    seat: Seat
    round: int


@dataclass(frozen=True)
class GameEnded(Event):
    kind = "game_ended"
    seat: Seat | None  # the winner
    reason: Reason
    seed: str
    sharers: tuple[Seat, ...] = ()  # of first place

    @property
    def winners(self) -> tuple[Seat, ...]:
        return (self.seat,) if self.seat else self.sharers

    def data(self) -> dict[str, Any]:
        return {name: value for name, value in super().data().items() if value != ()}


def kinds(module: str) -> dict[str, type[Event]]:
    """The engine's kinds of event and those that a game's module has defined, by name."""
    return {cls.kind: cls for cls in Event.__subclasses__() if cls.__module__ in (__name__, module)}


def encode(event: Event) -> dict[str, Any]:
    return {"kind": event.kind, "audience": event.audience, **event.data()}


def decode(stored: Mapping[str, Any], known: Mapping[str, type[Event]]) -> Event:
    fields = {name: _as_tuples(value) for name, value in stored.items() if name != "kind"}
    return known[stored["kind"]](**fields)


def _as_tuples(value: Any) -> Any:
    return tuple(map(_as_tuples, value)) if isinstance(value, list) else value
