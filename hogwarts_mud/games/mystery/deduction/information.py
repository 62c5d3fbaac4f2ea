"""How much a hunch, a draw or a peek is expected to tell of the solution, in bits.

These are estimates: they take the places of different cards to be independent.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from math import prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hogwarts_mud.engine.events import Seat
from hogwarts_mud.games.mystery.cards import FACULTY, PILES
from hogwarts_mud.games.mystery.deduction.deals import Floats
from hogwarts_mud.games.mystery.deduction.odds import DECK, HIDDEN
from hogwarts_mud.games.mystery.view import MysteryView

_UNSHOWN = 1  # in the deck or one's own hand; the opponents' places follow it
# A professor can be asked about only in their own room, so learning of one saves most time.
PILE_WORTH = np.array([1.4 if pile == FACULTY else 0.8 for pile in PILES])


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
    def __init__(self, view: MysteryView, where: Floats) -> None:
        """`where` is each card's chance of being in each place, as in `Odds`."""
        assert view.seat
        self._view, self._places = view, where
        self._index = {card: at for at, card in enumerate(view.cards.hints)}
        self._hidden = dict(zip(view.cards.hints, where[:, HIDDEN].round(9).tolist(), strict=True))
        self._opponents = view.left_of(view.seat)
        unshown = where[:, DECK] + where[:, DECK + view.seat]
        theirs = where[:, [DECK + seat for seat in self._opponents]]
        self._where = np.column_stack([where[:, HIDDEN], unshown, theirs])
        self._card_worth = np.repeat(PILE_WORTH, list(map(len, view.cards.piles.values())))

    def doubt(self) -> float:
        """All that is left to learn."""
        hidden = self._where[:, HIDDEN]
        return float(self._card_worth @ (hidden * -np.log2(hidden.clip(1e-12, 1))))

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

    def hunches(self, room: str, breadth: int) -> tuple[list[tuple[str, ...]], Floats]:
        """Hunches to choose from, and their worth. A pile offers its likeliest, and a bluff."""
        hunches = list(product(*(self._candidates(pile, breadth) for pile in PILES[1:])))
        return hunches, self.hunch_bits(room, hunches) @ PILE_WORTH

    def best_hunch(self, room: str, breadth: int) -> tuple[tuple[str, ...], float]:
        hunches, worth = self.hunches(room, breadth)
        best = int(worth.round(9).argmax())
        return hunches[best], float(worth[best])

    def worth_of(self, room: str, hunch: tuple[str, ...]) -> float:
        return float(self.hunch_bits(room, [hunch])[0] @ PILE_WORTH)

    def _candidates(self, pile: str, breadth: int) -> Iterator[str]:
        view, cards = self._view, self._view.cards.piles[pile]
        hidden = self._hidden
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
        surprise = -np.log2((1 - self._places[:, HIDDEN]).clip(1e-12, 1))
        return float(self._places[:, column] @ (self._card_worth * surprise)) / max(size, 1)
