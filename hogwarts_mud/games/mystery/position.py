"""What everyone at the table can see, built from the public events."""

from collections.abc import Iterable

from hogwarts_mud.engine.events import Event, Seat, TurnBegan
from hogwarts_mud.games.mystery import events as e
from hogwarts_mud.games.mystery.board import CREST, GREAT_HALL, TRAPDOOR, Board
from hogwarts_mud.games.mystery.cards import Cards
from hogwarts_mud.games.mystery.layout import layout


class Position:
    def __init__(self, board: Board, cards: Cards, seats: int) -> None:
        self.board, self.cards = board, cards
        self.seats = range(1, seats + 1)
        self.hats = dict.fromkeys(self.seats, CREST)  # an expelled player has none
        self.hand_sizes = dict.fromkeys(self.seats, 0)
        self.deck_size = 0
        self.ghost = board.haunt
        self.opened: frozenset[str] = frozenset()
        self.layout = layout(board, self.opened)
        self.protected: Seat | None = None
        self.first: Seat = 1
        self.turn: Seat | None = None
        self.round = 0
        self.dice = (e.CREST_FACE, e.CREST_FACE)

    def apply(self, event: Event) -> None:
        match event:
            case TurnBegan():
                self.turn, self.round = event.seat, event.round
            case e.Rolled():
                self.dice = event.dice
            case e.HatMoved() | e.HatSent():
                self.hats[event.seat] = event.to
            case e.HintDrawn():
                self.hand_sizes[event.seat] += 1
                self.deck_size = event.deck
            case e.GhostMoved():
                self.ghost = event.to
            case e.Bumped():
                self.hats[event.seat] = GREAT_HALL
            case e.GreenCardDrawn() if self.cards.green[event.card].effect == "open":
                self.opened |= {event.card}
                self.layout = layout(self.board, self.opened)
            case e.GreenCardDrawn() if self.cards.green[event.card].effect == "protect":
                self.protected = event.seat
            case e.FacultyDealt():
                self.hand_sizes |= dict.fromkeys(self.seats, 1)
                self.deck_size = event.deck
            case e.RolledForFirst(first=int(first)):
                self.first = first
            case e.Accused(right=True):
                self.hats[event.seat] = TRAPDOOR
            case e.Expelled():
                del self.hats[event.seat]
                self.hand_sizes[event.seat] = 0
                for seat in event.dealt_to:
                    self.hand_sizes[seat] += 1

    def left_of(self, seat: Seat) -> list[Seat]:
        """The other players still in the game, starting on this seat's left."""
        others = [other for other in self.hats if other != seat]
        return sorted(others, key=lambda other: (other - seat) % len(self.seats))

    def hat_squares(self, seats: Iterable[Seat]) -> int:
        return sum(self.board.bit(self.hats[seat]) for seat in seats)

    def is_trapped(self, seat: Seat) -> bool:
        """Whether the hat is in a classroom with every door blocked to it."""
        room = self.hats[seat]
        ghost = 0 if seat == self.protected else self.board.bit(self.ghost)
        blocked = ghost | self.hat_squares(self.hats)
        return room in self.cards.professors and not self.layout.exits(room) & ~blocked
