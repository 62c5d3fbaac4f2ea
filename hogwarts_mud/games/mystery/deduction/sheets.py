"""What each rival would know by now, in each of many deals at once."""

from collections.abc import Mapping

import numpy as np

from hogwarts_mud.engine.events import Seat
from hogwarts_mud.games.mystery.cards import FACULTY, Cards
from hogwarts_mud.games.mystery.deduction.deals import Masks

_MOST_CLUES = 40  # the latest; an older one has seldom anything left to tell


class Sheets:
    """Told the events in order, with `hands` kept as they were at the time."""

    def __init__(self, cards: Cards, hidden: Masks, hands: Mapping[Seat, Masks]) -> None:
        self._cards, self._hidden = cards, hidden
        self._piles = np.array(list(cards.pile_masks.values()), np.int32)[:, None]
        self.hands = dict(hands)
        self._deck = cards.every
        self._may_hold = dict.fromkeys(hands, cards.pile_masks[FACULTY])  # as the whole table knows
        self._clues: list[tuple[Seat, int]] = []  # holds one of these
        nothing = np.zeros_like(hidden)
        self._seen = dict.fromkeys(hands, nothing)
        self._placed = dict.fromkeys(hands, nothing)  # the cards whose holder each could tell
        self._answers = dict.fromkeys(hands, nothing)
        self.may_hold: dict[Seat, Masks] = {}  # as each seat has it: a row for each of `hands`
        self._current: dict[Seat, Masks] = {}

    def takes_a_card(self, seat: Seat, hand: Masks, deck_is_empty: bool) -> None:
        self.hands[seat], self._may_hold[seat] = hand, self._cards.every
        self._deck *= not deck_is_empty
        self._current.clear()

    def leaves(self, seat: Seat) -> None:
        del self.hands[seat]
        self._clues = [clue for clue in self._clues if clue[0] != seat]

    def sees(self, seat: Seat, card: Masks | int) -> None:
        self._seen[seat] = self._seen[seat] | card
        self._current.pop(seat, None)

    def answers(self, seat: Seat, hunch: int, showed: bool) -> None:
        if showed:
            self._clues = [*self._clues[1 - _MOST_CLUES :], (seat, hunch & self._may_hold[seat])]
        else:
            self._may_hold[seat] &= ~hunch
            self._clues = [(who, c & ~hunch if who == seat else c) for who, c in self._clues]
        self._current.clear()

    def open(self, seat: Seat) -> Masks:
        """The cards of each pile that the seat has not ruled out: by sight, and by deduction."""
        if seat not in self._current:
            seen = (self._seen[seat] | self.hands[seat]) & ~self._hidden
            self._current[seat] = np.array([self._piles & ~seen, self._deduced(seat, seen)])
        return self._current[seat]

    def _deduced(self, seat: Seat, seen: Masks) -> Masks:
        """One pass of a checklist's reasoning, going on from the last."""
        placed, unhidden = self._placed[seat] | seen, ~self._answers[seat]
        hands = np.array(list(self.hands.values()))
        may_hold = np.array([self._may_hold[each] for each in self.hands], np.int32)[:, None]
        self.may_hold[seat] = may_hold = may_hold & (hands | ~placed & unhidden)
        if self._clues:
            rows = {each: at for at, each in enumerate(self.hands)}
            holders, cards = zip(*self._clues, strict=True)
            shown = may_hold[[rows[each] for each in holders]] & np.array(cards, np.int32)[:, None]
            placed = placed | union(if_single(shown))
        placed = (placed | union(hands * (may_hold == hands))) & ~self._hidden
        in_play = union(may_hold * (hands & ~placed != 0)) | self._deck
        found = self._piles & (self._hidden & ~(in_play & unhidden))
        piles: Masks = np.where(found, found, self._piles & ~placed)
        self._placed[seat], self._answers[seat] = placed, union(if_single(piles))
        return piles


def union(rows: Masks) -> Masks:
    cards: Masks = np.bitwise_or.reduce(rows)
    return cards


def if_single(cards: Masks) -> Masks:
    single: Masks = cards * (cards & (cards - 1) == 0)
    return single
