"""What can happen in a game of Mystery. A secret travels in an event of its own."""

from dataclasses import dataclass

from hogwarts_mud.engine.events import Event, Seat, kinds

CREST_FACE = 0
DIE = (2, 3, 4, 5, 6, CREST_FACE)
SEEN, DEDUCTIONS, ODDS = "seen", "deductions", "odds"


@dataclass(frozen=True)
class HelpSet(Event):
    """The table's level of help. A game without this event has DEDUCTIONS."""

    kind = "help_set"
    level: str


@dataclass(frozen=True)
class CardsHidden(Event):
    kind = "cards_hidden"
    trapdoor: tuple[str, ...]
    hint_deck: tuple[str, ...]
    green_deck: tuple[str, ...]


@dataclass(frozen=True)
class FacultyDealt(Event):
    kind = "faculty_dealt"
    deck: int


@dataclass(frozen=True)
class CardReceived(Event):
    kind = "card_received"
    seat: Seat
    card: str


@dataclass(frozen=True)
class RolledForFirst(Event):
    kind = "rolled_for_first"
    rolls: tuple[tuple[Seat, int], ...]
    first: Seat | None  # None after a tie


@dataclass(frozen=True)
class Trapped(Event):
    kind = "trapped"
    seat: Seat
    room: str


@dataclass(frozen=True)
class Rolled(Event):
    kind = "rolled"
    seat: Seat
    dice: tuple[int, int]


@dataclass(frozen=True)
class GreenCardDrawn(Event):
    kind = "green_card_drawn"
    seat: Seat
    card: str


@dataclass(frozen=True)
class HatMoved(Event):
    kind = "hat_moved"
    seat: Seat
    to: str


@dataclass(frozen=True)
class HatSent(Event):
    kind = "hat_sent"
    seat: Seat
    to: str


@dataclass(frozen=True)
class HatStayed(Event):
    """A green card named a room that the hat has been in this turn."""

    kind = "hat_stayed"
    seat: Seat


@dataclass(frozen=True)
class GhostMoved(Event):
    kind = "ghost_moved"
    seat: Seat
    to: str


@dataclass(frozen=True)
class Bumped(Event):
    kind = "bumped"
    seat: Seat
    by: Seat


@dataclass(frozen=True)
class Peeked(Event):
    kind = "peeked"
    seat: Seat
    holder: Seat


@dataclass(frozen=True)
class CardSeen(Event):
    kind = "card_seen"
    seat: Seat
    holder: Seat
    card: str


@dataclass(frozen=True)
class CouldNotMove(Event):
    kind = "could_not_move"
    rare = True
    seat: Seat


@dataclass(frozen=True)
class HintDrawn(Event):
    kind = "hint_drawn"
    seat: Seat
    deck: int  # cards left


@dataclass(frozen=True)
class HunchMade(Event):
    kind = "hunch_made"
    seat: Seat
    cards: tuple[str, ...]


@dataclass(frozen=True)
class Answered(Event):
    kind = "answered"
    seat: Seat
    asker: Seat
    showed: bool


@dataclass(frozen=True)
class CardShown(Event):
    kind = "card_shown"
    seat: Seat
    asker: Seat
    card: str


@dataclass(frozen=True)
class Accused(Event):
    kind = "accused"
    seat: Seat
    cards: tuple[str, ...]
    right: bool


@dataclass(frozen=True)
class TrapdoorOpened(Event):
    kind = "trapdoor_opened"
    seat: Seat
    cards: tuple[str, ...]


@dataclass(frozen=True)
class Expelled(Event):
    kind = "expelled"
    seat: Seat
    dealt_to: tuple[Seat, ...]  # who gets each of their cards, in order


@dataclass(frozen=True)
class MysteryRevealed(Event):
    kind = "mystery_revealed"
    cards: tuple[str, ...]


KINDS = kinds(__name__)
