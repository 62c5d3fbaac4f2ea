"""What happens in a case."""

from dataclasses import dataclass

from hogwarts_mud.engine.events import Event, Seat, kinds


@dataclass(frozen=True)
class SolutionHidden(Event):
    kind = "solution_hidden"
    cards: tuple[str, ...]


@dataclass(frozen=True)
class CaseOpened(Event):
    kind = "case_opened"
    level: int
    hand: tuple[str, ...]


@dataclass(frozen=True)
class HunchRecorded(Event):
    kind = "hunch_recorded"
    number: int
    asker: Seat
    cards: tuple[str, ...]
    passed: tuple[Seat, ...]  # had none of them
    shower: Seat | None
    seen: str | None  # the card, if it was shown to you


@dataclass(frozen=True)
class Accused(Event):
    kind = "accused"
    seat: Seat
    cards: tuple[str, ...]
    right: bool


@dataclass(frozen=True)
class GaveUp(Event):
    kind = "gave_up"
    rare = True
    seat: Seat


@dataclass(frozen=True)
class CaseClosed(Event):
    kind = "case_closed"
    cards: tuple[str, ...]


KINDS = kinds(__name__)
