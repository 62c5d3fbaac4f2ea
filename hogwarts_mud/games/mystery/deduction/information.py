"""How much a hunch, a draw or a peek is expected to tell of the solution, in bits.

These are estimates: they take the places of different cards to be independent.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from math import prod
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from hogwarts_mud.engine.events import Seat
from hogwarts_mud.games.mystery.cards import FACULTY, PILES
from hogwarts_mud.games.mystery.deduction.odds import DECK, HIDDEN, Odds
from hogwarts_mud.games.mystery.view import MysteryView

Floats: TypeAlias = NDArray[np.float64]
_UNSHOWN = 1  # in the deck or one's own hand; the opponents' places follow it
_FACULTY_WORTH, _OTHER_WORTH = 1.4, 0.8


class _Cases(NamedTuple):
    """Every way that four cards can lie and be answered, sorted by what the asker is shown."""

    places: NDArray[np.int64]
    weights: Floats
    starts: NDArray[np.int64]  # of each run that looks the same to the asker


@cache
def _cases(opponents: int, professor_first: bool) -> _Cases:
    rows = []
    for places in product(range(opponents + 2), repeat=len(PILES)):
        held = [[n for n, at in enumerate(places) if at == 2 + each] for each in range(opponents)]
        choices = [[0] if professor_first and 0 in cards else cards or [-1] for cards in held]
        rows += [(shown, places, 1 / prod(map(len, choices))) for shown in product(*choices)]
    shown, placings, weights = zip(*sorted(rows), strict=True)
    starts = [at for at, each in enumerate(shown) if not at or each != shown[at - 1]]
    return _Cases(np.array(placings).T, np.array(weights), np.array(starts))


def _entropy(chance: Floats) -> Floats:
    """The entropy, in bits, of a yes or no with this chance."""
    chance = chance.clip(1e-12, 1 - 1e-12)
    return -chance * np.log2(chance) - (1 - chance) * np.log2(1 - chance)


class InformationGain:
    def __init__(self, view: MysteryView, odds: Odds) -> None:
        assert view.seat
        self._view, self._odds = view, odds
        self._index = {card: at for at, card in enumerate(view.cards.hints)}
        self._opponents = view.left_of(view.seat)
        where = odds.where
        unshown = where[:, DECK] + where[:, DECK + view.seat]
        theirs = where[:, [DECK + seat for seat in self._opponents]]
        self._where = np.column_stack([where[:, HIDDEN], unshown, theirs])
        # A professor can be asked about only in their own room, so learning of one saves most time.
        self._worth = np.array([_FACULTY_WORTH if p == FACULTY else _OTHER_WORTH for p in PILES])

    def hunch_bits(self, room: str, hunches: Sequence[tuple[str, ...]]) -> Floats:
        """For each hunch, what it would tell of each pile."""
        professor = self._view.cards.professors[room]
        named = np.array([[self._index[card] for card in (professor, *each)] for each in hunches])
        # Who is known to hold the professor will show that card again, and give nothing away.
        known = bool(self._where[named[0, 0], _UNSHOWN + 1 :].max(initial=0) > 0.999)
        cases = _cases(len(self._opponents), known)
        chances = cases.weights
        for cards, places in zip(named.T, cases.places, strict=True):
            chances = chances * self._where[cards][:, places]
        seen = np.add.reduceat(chances, cases.starts, axis=1)
        left = [
            (seen * _entropy(np.add.reduceat(chances * hidden, cases.starts, 1) / (seen + 1e-30)))
            for hidden in cases.places == HIDDEN
        ]
        bits: Floats = _entropy(self._where[named, HIDDEN]) - np.array(left).sum(axis=2).T
        return bits.clip(0)

    def best_hunch(self, room: str, breadth: int) -> tuple[tuple[str, ...], float]:
        """The best hunch and its worth. Each pile offers its `breadth` likeliest, and a bluff."""
        hunches = list(product(*(self._candidates(pile, breadth) for pile in PILES[1:])))
        worth = self.hunch_bits(room, hunches) @ self._worth
        best = int(worth.round(9).argmax())
        return hunches[best], float(worth[best])

    def worth_of(self, room: str, hunch: tuple[str, ...]) -> float:
        return float(self.hunch_bits(room, [hunch])[0] @ self._worth)

    def _candidates(self, pile: str, breadth: int) -> Iterator[str]:
        view, cards = self._view, self._view.cards.piles[pile]
        hidden = {card: round(self._where[self._index[card], HIDDEN], 9) for card in cards}
        doubtful = [card for card in cards if 0 < hidden[card] < 1]
        yield from sorted(doubtful, key=lambda card: -hidden[card])[:breadth]
        # A bluff is a card that nobody can show: one's own, as naming the answer would reveal it.
        own = [card for card in cards if view.cards.bit(card) & view.hand]
        yield from [*own, *(card for card in cards if hidden[card] == 1)][:1]

    def draw_bits(self) -> float:
        return self._random_card(DECK, self._view.deck_size)

    def peek_bits(self, seat: Seat) -> float:
        return self._random_card(DECK + seat, self._view.hand_sizes[seat])

    def _random_card(self, column: int, size: int) -> float:
        where, piles = self._odds.where, self._view.cards.piles.values()
        worth = np.repeat(self._worth, [len(pile) for pile in piles])
        surprise = -np.log2((1 - where[:, HIDDEN]).clip(1e-12))
        return float(where[:, column] @ (worth * surprise)) / max(size, 1)
