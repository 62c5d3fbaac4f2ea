"""Reading the table: sampled deals, each weighed by how likely it makes the rivals' choices."""

from collections import defaultdict
from collections.abc import Iterator
from functools import reduce
from heapq import merge

import numpy as np

from hogwarts_mud.engine.events import Event, Seat
from hogwarts_mud.games.mystery import events as e
from hogwarts_mud.games.mystery.deduction import habits
from hogwarts_mud.games.mystery.deduction.deals import Floats, Masks, Wanted, sample
from hogwarts_mud.games.mystery.deduction.evidence import Evidence
from hogwarts_mud.games.mystery.deduction.sheets import Sheets
from hogwarts_mud.games.mystery.view import MysteryView, Walk

_ALIKE = 0.7  # the chance that all the rivals share a habit, as a family or a level of bot may
_LATEST_CLUES = 400  # choices before these are not weighed, to bound the work in a long game


class Reading:
    """A reading from so many deals. The same view always gives the same one."""

    def __init__(self, view: MysteryView, count: int) -> None:
        assert view.seat
        self._view, self._seat, self.rivals = view, view.seat, view.left_of(view.seat)
        self._random = np.random.default_rng(len(view.hunches))
        self._count, self._nothing = count, np.zeros(count, np.int32)
        trapdoor, deck, *hands = self.holders = Evidence(view, view.clues).holders()
        sizes, shunned = self._survey()
        wanted = [Wanted(hands[seat - 1], sizes[seat], shunned[seat]) for seat in self.rivals]
        dealt, weights = sample([Wanted(trapdoor), Wanted(deck), *wanted], count, self._random)
        self.hidden, self.deck = (by_size[max(by_size)] for by_size in dealt[:2])
        self._dealt = dict(zip(self.rivals, dealt[2:], strict=True))
        self._add_other_hands()

        # These three have a row for each habit, and a column for each deal.
        self._fits = {seat: np.ones((len(habits.PRIOR), count)) for seat in self.rivals}
        self.heading = {seat: np.zeros_like(fit) for seat, fit in self._fits.items()}
        self.sheets = self._replay()
        self.weights, self.habits = self._weighed(weights)
        self.worth = float(1 / (self.weights @ self.weights))  # in equally likely deals

    def _sized(self) -> Iterator[tuple[Event, dict[Seat, int]]]:
        """Each clue, and the size of each hand before it."""
        sizes = dict.fromkeys(self._view.seats, 1)
        for event in self._view.clues:
            yield event, sizes
            for seat in _takers(event):
                sizes = sizes | {seat: sizes[seat] + 1}

    def _survey(self) -> tuple[dict[Seat, set[int]], dict[Seat, int]]:
        """The sizes at which each hand matters, and the cards that its holder has asked about."""
        wanted: dict[Seat, set[int]] = defaultdict(set)
        asked = dict.fromkeys(self._view.seats, 0)
        for event, sizes in self._sized():
            if isinstance(event, e.HunchMade):
                asked[event.seat] |= self._view.cards.mask(event.cards[1:])
            if isinstance(event, e.HunchMade | e.Expelled):
                for seat, size in sizes.items():
                    wanted[seat] |= {size, size + _takers(event).count(seat)}
        return wanted, asked

    def _add_other_hands(self) -> None:
        """Adds the seat's own hand. An expelled player's is whatever was dealt out from it."""
        own = self._dealt[self._seat] = {0: self._nothing}
        for event in self._view.clues:
            if isinstance(event, e.CardReceived):
                own[len(own)] = own[len(own) - 1] | self._view.cards.bit(event.card)
        for event, sizes in reversed(list(self._sized())):
            if isinstance(event, e.Expelled):
                hand = self._nothing
                for seat in set(event.dealt_to):
                    after = self._hand(seat, sizes[seat] + event.dealt_to.count(seat))
                    hand = hand | after & ~self._hand(seat, sizes[seat])
                self._dealt[event.seat] = {0: hand}

    def _hand(self, seat: Seat, size: int) -> Masks:
        """A hand when it had so many cards, or as soon after as is known."""
        by_size = self._dealt[seat]
        return by_size[next((each for each in by_size if each >= size), max(by_size))]

    def _replay(self) -> Sheets:
        """Goes through the game in every deal, noting how well each choice fits each habit."""
        view, cards, own = self._view, self._view.cards, self._seat
        sizes, hunch = dict.fromkeys(view.seats, 1), 0
        sheets = Sheets(cards, self.hidden, {seat: self._hand(seat, 1) for seat in view.seats})
        shown: dict[tuple[Seat, Seat], Masks] = defaultdict(lambda: self._nothing)  # by and to
        walks = ((walk.after, walk) for walk in view.walks)
        for at, event in merge(walks, enumerate(view.clues), key=lambda each: each[0]):
            seat = getattr(event, "seat", 0)
            is_read = seat in self._fits and at >= len(view.clues) - _LATEST_CLUES
            match event:
                case Walk() if is_read:
                    hand, sheet = sheets.hands[seat], sheets.open(seat)
                    fit, self.heading[seat] = habits.walking(cards, event, hand, sheet)
                    self._fits[seat] *= fit
                case e.HunchMade():
                    hunch = cards.mask(event.cards)
                    if is_read:
                        hand, sheet = sheets.hands[seat], sheets.open(seat)
                        self._fits[seat] *= habits.naming(cards, hunch, hand, sheet)
                case e.Answered():
                    sheets.answers(seat, hunch, event.showed)
                    if event.showed and own not in (seat, event.asker):
                        before = shown[seat, event.asker]
                        card = self._guess_shown(seat, sheets.hands[seat] & hunch, before)
                        shown[seat, event.asker] = before | card
                        sheets.sees(event.asker, card)
                case e.CardShown():
                    bit, before = cards.bit(event.card), shown[seat, event.asker]
                    if is_read:
                        self._fits[seat] *= habits.showing(bit, sheets.hands[seat] & hunch, before)
                    shown[seat, event.asker] = before | bit
                    sheets.sees(event.asker, bit)
                case e.Peeked() if seat != own:
                    sheets.sees(seat, self._any_of(sheets.hands[event.holder]))
                case e.Expelled():
                    sheets.leaves(seat)
            for taker in _takers(event):
                sizes[taker] += 1
                is_last = isinstance(event, e.HintDrawn) and not event.deck
                sheets.takes_a_card(taker, self._hand(taker, sizes[taker]), is_last)
        return sheets

    def _guess_shown(self, seat: Seat, matches: Masks, before: Masks) -> Masks:
        """The card that one rival showed another, going by their habits so far."""
        chances = habits.PRIOR * self._fits.get(seat, 1)
        orderly = (chances * habits.FIRST).sum() / chances.sum()
        first = _lowest(np.where(matches & before, matches & before, matches))
        return np.where(self._random.random(self._count) < orderly, first, self._any_of(matches))

    def _any_of(self, cards: Masks) -> Masks:
        skipped = (self._random.random(self._count) * np.bitwise_count(cards)).astype(np.int32)
        for count in range(skipped.max()):
            cards = cards & (cards - (skipped > count))
        return _lowest(cards)

    def _weighed(self, weights: Floats) -> tuple[Floats, dict[Seat, Floats]]:
        """The chance of each deal; and for each rival, of each habit and deal together."""
        relative = {}
        for seat, fit in self._fits.items():
            overall = (habits.PRIOR * fit).sum(axis=0)
            weights, relative[seat] = weights * (overall / overall.max()), fit / overall
        alike = reduce(np.multiply, relative.values(), _ALIKE * habits.PRIOR)
        weights = weights / (weights * (alike.sum(axis=0) + 1 - _ALIKE)).sum()
        apart = (1 - _ALIKE) * habits.PRIOR
        joint = {seat: weights * (alike + apart * fit) for seat, fit in relative.items()}
        return weights * (alike.sum(axis=0) + 1 - _ALIKE), joint


def _takers(event: object) -> tuple[Seat, ...]:
    """Who gets a card by this event, after the first."""
    if isinstance(event, e.Expelled):
        return event.dealt_to
    return (event.seat,) if isinstance(event, e.HintDrawn) else ()


def _lowest(cards: Masks) -> Masks:
    return cards & -cards
