"""The full state of a game, secrets and all. Only the rules may import this."""

from collections import defaultdict, deque

from hogwarts_mud.engine.events import Event, Seat
from hogwarts_mud.games.mystery import events as e
from hogwarts_mud.games.mystery.board import Board
from hogwarts_mud.games.mystery.cards import Cards
from hogwarts_mud.games.mystery.position import Position


class State(Position):
    def __init__(self, board: Board, cards: Cards, seats: int) -> None:
        super().__init__(board, cards, seats)
        self.trapdoor: tuple[str, ...] = ()
        self.hint_deck: deque[str] = deque()
        self.green_deck: deque[str] = deque()
        self.hands: dict[Seat, list[str]] = {seat: [] for seat in self.seats}
        self.seen: dict[Seat, set[str]] = {seat: set() for seat in self.seats}
        self.shown: dict[tuple[Seat, Seat], set[str]] = defaultdict(set)  # by holder and asker
        self.winner: Seat | None = None

    def apply(self, event: Event) -> None:
        super().apply(event)
        match event:
            case e.CardReceived():
                self.hands[event.seat].append(event.card)
                self.seen[event.seat].add(event.card)
            case e.HintDrawn():
                self.hint_deck.popleft()
            case e.CardShown():
                self.shown[event.seat, event.asker].add(event.card)
                self.seen[event.asker].add(event.card)
            case e.CardSeen():
                self.seen[event.seat].add(event.card)
            case e.GreenCardDrawn():
                self.green_deck.popleft()
                if not self.cards.green[event.card].stays_out:
                    self.green_deck.append(event.card)
            case e.CardsHidden():
                self.trapdoor = event.trapdoor
                self.hint_deck = deque(event.hint_deck)
                self.green_deck = deque(event.green_deck)
            case e.Accused(right=True):
                self.winner = event.seat
            case e.Expelled():
                self.hands[event.seat] = []
