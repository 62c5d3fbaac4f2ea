"""Events as demands on where the cards lie.

A slot is room for one card: under the trapdoor, in the Hint Deck or in a hand. A draw moves a slot
from the deck to a hand, so what a player said earlier does not bind it. A redeal puts new slots in
place of the expelled player's. Sets of slots are ints, and a card is its number.
"""

from typing import TypeAlias

from hogwarts_mud.engine.events import Event, Seat
from hogwarts_mud.games.mystery import events as e
from hogwarts_mud.games.mystery.bits import members
from hogwarts_mud.games.mystery.cards import FACULTY, PILES, Cards

TRAPDOOR = (1 << len(PILES)) - 1  # a slot for each pile

Way: TypeAlias = tuple[int, int, int]  # a card, slots that it is among, and slots that it is not
Demand: TypeAlias = tuple[Way, ...]  # at least one of which is so


class Slots:
    def __init__(self, cards: Cards, seats: range) -> None:
        self._cards = cards
        self.in_use = [cards.every]  # at the deal, and after each redeal
        self.deck = cards.every & ~TRAPDOOR
        self.hands = dict.fromkeys(seats, 0)
        self.received: dict[Seat, list[int]] = {seat: [] for seat in seats}  # in order
        self._hunch = 0

    def piles(self) -> list[Demand]:
        """That one card of each pile is under the trapdoor."""
        return [
            demand
            for at, pile in enumerate(self._cards.pile_masks.values())
            for demand in self._none_among(TRAPDOOR & ~(1 << at), pile)
        ]

    def read(self, event: Event) -> list[Demand]:
        """Moves the slots as the event does, and returns what it tells of the cards."""
        cards = self._cards
        match event:
            case e.HunchMade():
                self._hunch = cards.mask(event.cards)
            case e.Answered(showed=True):
                return [self.among(self.hands[event.seat], self._hunch)]
            case e.Answered():
                return self._none_among(self.hands[event.seat], self._hunch)
            case e.CardReceived() | e.CardShown():
                return [self.among(self.hands[event.seat], cards.bit(event.card))]
            case e.CardSeen():
                return [self.among(self.hands[event.holder], cards.bit(event.card))]
            case e.HintDrawn():
                self._draw(event.seat)
            case e.FacultyDealt():
                for seat in self.hands:
                    self._draw(seat)
                others = cards.every & ~cards.pile_masks[FACULTY]
                return self._none_among(sum(self.hands.values()), others)
            case e.Accused(right=False):
                return [self.among(self.in_use[-1] & ~TRAPDOOR, cards.mask(event.cards))]
            case e.TrapdoorOpened() | e.MysteryRevealed():
                hidden = cards.mask(event.cards)
                nowhere_else = self._none_among(self.in_use[-1] & ~TRAPDOOR, hidden)
                return nowhere_else + self._none_among(TRAPDOOR, cards.every & ~hidden)
            case e.Expelled():
                return self._redeal(event.seat, event.dealt_to)
        return []

    def among(self, slots: int, cards: int) -> Demand:
        """That one of the cards is in one of the slots."""
        others = self.in_use[-1] & ~slots
        return tuple([(card, slots, others) for card in members(cards)])

    def _none_among(self, slots: int, cards: int) -> list[Demand]:
        return [(way,) for way in self.among(self.in_use[-1] & ~slots, cards)]

    def _give(self, seat: Seat, slot: int) -> None:
        self.hands[seat] |= slot
        self.received[seat].append(slot)

    def _draw(self, seat: Seat) -> None:
        top = self.deck & -self.deck
        self.deck ^= top
        self._give(seat, top)

    def _redeal(self, expelled: Seat, dealt_to: tuple[Seat, ...]) -> list[Demand]:
        old, self.hands[expelled] = self.hands[expelled], 0
        if len(dealt_to) != old.bit_count():  # nobody is left to take them
            self.deck |= old
            return []
        first, kept = self.in_use[-1].bit_length(), self.in_use[-1] & ~old
        for at, seat in enumerate(dealt_to, first):
            self._give(seat, 1 << at)
        new = (1 << len(dealt_to)) - 1 << first
        self.in_use.append(kept | new)
        return [  # each card is in both the old slots and the new, or in neither
            ((card, moved, kept), (card, kept, old | new))
            for card in members(self._cards.every)
            for moved in (old, new)
        ]
