"""The Hunch Checklist: what plainly follows from one viewer's events, as a `normal` bot keeps it.

Every mark is true, and a person's `FullSheet` may have more. Hands grow by drawing, so "had none"
strikes a card from a hand only until that player next takes a card.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import prod

from hogwarts_mud.engine.events import Event, Seat
from hogwarts_mud.games.mystery import events as e
from hogwarts_mud.games.mystery.bits import single
from hogwarts_mud.games.mystery.cards import FACULTY, PILES, Cards
from hogwarts_mud.games.mystery.position import Position


@lru_cache(maxsize=1024)
def _answers(cards: Cards, out: int) -> int:
    return sum(filter(single, (pile & ~out for pile in cards.pile_masks.values())))


class Sheet:
    """The cards that are ruled out, and so the ones that may yet be under the trapdoor."""

    def __init__(self, cards: Cards, out: int = 0) -> None:
        self.cards = cards
        self.out = out

    def open(self, pile: str) -> int:
        return self.cards.pile_masks[pile] & ~self.out

    @property
    def answers(self) -> int:
        """The cards known to be under the trapdoor."""
        return _answers(self.cards, self.out)

    @property
    def doubtful(self) -> int:
        return self.cards.every & ~self.out & ~self.answers

    @property
    def solved(self) -> bool:
        return not self.doubtful

    def guess(self) -> tuple[str, ...]:
        """One solution that is still possible: the solution, once solved."""
        return tuple(self.cards.ids(self.open(pile))[0] for pile in PILES)

    def solutions(self) -> int:
        return prod(self.open(pile).bit_count() for pile in PILES)


class UnaidedSheet(Sheet):
    """A sheet that names no answer, even for a pile with one card left."""

    @property
    def answers(self) -> int:
        return 0


class Checklist(Sheet):
    def __init__(self, position: Position) -> None:
        super().__init__(position.cards)
        self._hand_sizes = position.hand_sizes  # keeping the position would make a cycle
        self.holds = dict.fromkeys(position.seats, 0)
        self.may_hold = dict.fromkeys(position.seats, self.cards.pile_masks[FACULTY])
        self._may_be_in_deck = self.cards.every
        self._hunch = 0
        self._holds_one_of: list[tuple[Seat, int]] = []
        self._not_all_hidden: list[int] = []

    def apply(self, event: Event) -> None:
        """Updates the checklist. The position must have been given the event first."""
        match event:
            case e.HunchMade():
                self._hunch = self.cards.mask(event.cards)
                return
            case e.Answered(showed=True):
                cards = self._hunch & self.may_hold[event.seat]
                if cards & self.holds[event.seat]:
                    return
                self._holds_one_of.append((event.seat, cards))
                if not single(cards):
                    return
            case e.Answered() if self.may_hold[event.seat] & self._hunch:
                self.may_hold[event.seat] &= ~self._hunch
            case e.HintDrawn():
                self.may_hold[event.seat] |= self._may_be_in_deck
                if not event.deck:
                    self._may_be_in_deck = 0
            case e.CardReceived() | e.CardShown():
                self._place(event.seat, self.cards.bit(event.card))
            case e.CardSeen():
                self._place(event.holder, self.cards.bit(event.card))
            case e.Accused(right=False):
                self._not_all_hidden.append(self.cards.mask(event.cards))
            case e.Expelled():
                self._redeal(event.seat, event.dealt_to)
            case (
                e.CardsHidden(trapdoor=cards)
                | e.TrapdoorOpened(cards=cards)
                | e.MysteryRevealed(cards=cards)
            ):
                self.out = self.cards.every & ~self.cards.mask(cards)
            case _:
                return
        while self._deduce():
            pass

    def _place(self, holder: Seat, cards: int) -> None:
        self.holds[holder] |= cards
        self.out |= cards
        self._may_be_in_deck &= ~cards
        for seat in self.may_hold:
            if seat != holder:
                self.may_hold[seat] &= ~cards

    def _redeal(self, expelled: Seat, dealt_to: Sequence[Seat]) -> None:
        for seat in dealt_to:
            self.may_hold[seat] |= self.may_hold[expelled]
        self.holds[expelled] = self.may_hold[expelled] = 0
        self._not_all_hidden += [cards for seat, cards in self._holds_one_of if seat == expelled]
        self._holds_one_of = [clue for clue in self._holds_one_of if clue[0] != expelled]

    def _deduce(self) -> bool:
        """Makes one pass over the clues, and returns whether it learned anything."""
        holds, may_hold, unhidden = self.holds, self.may_hold, ~self.answers
        before = (self.out, *holds.values(), *may_hold.values())
        self._may_be_in_deck &= unhidden
        in_play = self._may_be_in_deck
        for seat, size in self._hand_sizes.items():
            possible = holds[seat] if holds[seat].bit_count() == size else may_hold[seat] & unhidden
            may_hold[seat] = possible
            if possible != holds[seat] and possible.bit_count() == size:
                self._place(seat, possible)
            in_play |= possible

        # Each clue stays narrowed: a card drawn later was not the one shown.
        clues, self._holds_one_of = self._holds_one_of, []
        for seat, cards in clues:
            if single(cards := cards & may_hold[seat]):
                self._place(seat, cards)
            elif not cards & holds[seat]:
                self._holds_one_of.append((seat, cards))
        for cards in self._not_all_hidden:
            if single(cards & unhidden):
                self.out |= cards & unhidden

        for pile in self.cards.pile_masks.values():
            if nowhere_else := pile & ~in_play & ~self.out:
                self.out |= pile & ~nowhere_else
        return before != (self.out, *holds.values(), *may_hold.values())
