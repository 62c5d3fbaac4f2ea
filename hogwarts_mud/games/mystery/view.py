"""A game as one viewer knows it."""

from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from hogwarts_mud.engine.events import Event, GameEnded, Seat, TurnBegan, Viewer
from hogwarts_mud.engine.view import View
from hogwarts_mud.games.mystery import events as e
from hogwarts_mud.games.mystery.board import Board
from hogwarts_mud.games.mystery.cards import Cards
from hogwarts_mud.games.mystery.checklist import Checklist, Sheet, UnaidedSheet
from hogwarts_mud.games.mystery.full_sheet import MOST_WORK, FullSheet
from hogwarts_mud.games.mystery.layout import Layout
from hogwarts_mud.games.mystery.position import Position

_CLUES = {
    TurnBegan,
    *(e.FacultyDealt, e.HintDrawn, e.CardReceived, e.HunchMade, e.Answered, e.CardShown),
    *(e.Peeked, e.CardSeen, e.Accused, e.TrapdoorOpened, e.Expelled, e.MysteryRevealed),
}
# The commonest events are of these two sorts, and each skips the half that it would not change.
_OF_PIECES = {TurnBegan, e.Rolled, e.HatMoved, e.GhostMoved, e.Bumped, e.GreenCardDrawn, e.HatSent}
_OF_CARDS = {e.HunchMade, e.Answered, e.CardShown, e.CardSeen, e.CardReceived}
_MOVES = (e.HatMoved, e.HatSent, e.Bumped, e.GhostMoved)

Origins: TypeAlias = tuple[
    tuple[Seat | None, str], ...
]  # a hat, or None for the Ghost, and a place


@dataclass(slots=True)
class Hunch:
    round: int
    asker: Seat
    cards: tuple[str, ...]
    showed: dict[Seat, bool] = field(default_factory=dict)
    shown: dict[Seat, str] = field(default_factory=dict)  # the cards that this viewer saw


class Walk(NamedTuple):
    """A move of a rival's hat, once the deck is empty and so one room is better than another."""

    after: int  # so many clues
    seat: Seat
    start: str
    end: str
    roll: int
    layout: Layout
    ghost: str


class News(NamedTuple):
    """What last happened to the viewer."""

    card: str = ""  # the last that they were given or peeked at
    holder: Seat | None = None  # of that card, if it is not theirs
    peeked_by: Seat | None = None  # since their hat last moved
    was_chased: bool = False  # by the Ghost, for that peek


class MysteryView(Position, View):
    def __init__(self, board: Board, cards: Cards, seats: int, viewer: Viewer) -> None:
        super().__init__(board, cards, seats)
        self.seat = viewer if isinstance(viewer, int) else None
        self.hand = 0
        self.seen_only = Sheet(cards)  # rules out only the cards that were seen
        self.checklist = Checklist(self)  # also rules out what plainly follows from them
        self._full_sheet: FullSheet | None = None
        self.seen_in_hand = dict.fromkeys(self.seats, 0)  # the cards seen, by who holds them
        self.hunches: list[Hunch] = []
        self.own_hunch: Hunch | None = None  # the viewer's latest
        self.news = News()
        self.clues: list[Event] = []  # all that bears on where the cards are
        self.walks: list[Walk] = []
        self.moved_from: Origins = ()  # in the latest turn that moved anything
        self._moved_this_turn = False
        self.help = e.DEDUCTIONS
        self.over = self._has_seen_the_answer = False

    def apply(self, event: Event) -> None:
        if (kind := type(event)) in _CLUES:
            self.clues.append(event)
            self._moved_this_turn &= kind is not TurnBegan
        elif isinstance(event, _MOVES):
            self._note_move(event)
        if kind not in _OF_CARDS:
            super().apply(event)
        if kind in _OF_PIECES:
            return
        self.checklist.apply(event)
        match event:
            case e.Answered():
                self.hunches[-1].showed[event.seat] = event.showed
            case e.HunchMade():
                self.hunches.append(Hunch(self.round, event.seat, event.cards))
                if event.seat == self.seat:
                    self.own_hunch, self.news = self.hunches[-1], News()
            case e.CardShown() | e.CardSeen() | e.CardReceived():
                self.seen_only.out |= self.cards.bit(event.card)
                holder = event.holder if isinstance(event, e.CardSeen) else event.seat
                self.seen_in_hand[holder] |= self.cards.bit(event.card)
                if isinstance(event, e.CardShown):
                    self.hunches[-1].shown[event.seat] = event.card
                elif isinstance(event, e.CardReceived) and event.seat == self.seat:
                    self.hand |= self.cards.bit(event.card)
                    self.news = News(event.card)
                elif isinstance(event, e.CardSeen):
                    self.news = News(event.card, holder)
            case e.Peeked() if event.holder == self.seat:
                was_chased = self._moved_this_turn and self.seat in dict(self.moved_from)
                self.news = self.news._replace(peeked_by=event.seat, was_chased=was_chased)
            case e.Expelled():
                self.seen_in_hand[event.seat] = 0
                if event.seat == self.seat:
                    self.hand, self.news = 0, News()
            case e.HelpSet():
                self.help = event.level
            case e.CardsHidden() | e.TrapdoorOpened() | e.MysteryRevealed():
                self.seen_only.out, self._has_seen_the_answer = self.checklist.out, True
            case GameEnded():
                self.over, self.turn = True, None

    def _note_move(self, event: e.HatMoved | e.HatSent | e.Bumped | e.GhostMoved) -> None:
        piece = None if isinstance(event, e.GhostMoved) else event.seat
        start = self.ghost if piece is None else self.hats[piece]
        if isinstance(event, e.HatMoved):
            if not self.deck_size and event.seat != self.seat:
                move = event.seat, start, event.to, sum(self.dice), self.layout, self.ghost
                self.walks.append(Walk(len(self.clues), *move))
            if self.news.peeked_by and piece == self.seat:
                self.news = News(self.news.card, self.news.holder)
        earlier = self.moved_from if self._moved_this_turn else ()
        self.moved_from = (*(each for each in earlier if each[0] != piece), (piece, start))
        self._moved_this_turn = True

    def full_sheet(self, work: int = MOST_WORK) -> FullSheet:
        """All that follows for certain. It is worked out only when it is asked for."""
        sheet = self._full_sheet = self._full_sheet or FullSheet(self.cards, self.seats)
        if sheet.clues_read != len(self.clues):
            sheet.catch_up(self.clues, self.checklist, work)
        return sheet

    @property
    def sheet(self) -> Sheet:
        """The checklist that a person is shown, which depends on the table's level of help."""
        if self.help != e.SEEN:
            return self.full_sheet()
        seen = self.seen_only
        return seen if self._has_seen_the_answer else UnaidedSheet(self.cards, seen.out)

    @property
    def place(self) -> str | None:
        return self.hats.get(self.seat) if self.seat else None

    def knows_secret(self, seat: Seat) -> bool:
        return seat not in self.hats and not self.over

    def room(self) -> str | None:
        return self.place if self.place in self.board.rooms else None
