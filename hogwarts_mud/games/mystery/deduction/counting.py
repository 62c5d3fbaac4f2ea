"""Counting the deals that agree with the evidence.

Each holder's ways to have each set of cards are counted alone. The holders' sets must share out
the cards, which is a subset convolution: sum over subsets, multiply, and undo the sum.
"""

from collections.abc import Callable, Sequence
from functools import cache, reduce
from math import comb
from operator import or_
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hogwarts_mud.games.mystery.bits import members
from hogwarts_mud.games.mystery.deduction.lattice import Counts, Lattice, Sets, grouped, points_in


class Holder(NamedTuple):
    """A hand, the deck or the trapdoor."""

    slots: tuple[int, ...]  # for each card, in the order they came, what it may be
    known: int = 0
    clues: tuple[tuple[int, int], ...] = ()  # among the first so many, one of these
    never: tuple[int, ...] = ()  # sets that it is not

    @property
    def unknown(self) -> int:
        return len(self.slots) - self.known.bit_count()

    @property
    def possible(self) -> int:
        return reduce(or_, self.slots, 0)

    def kinds(self) -> list[int]:
        """Groups the cards whose order does not matter: no slot or early clue tells them apart."""
        early = [cards for size, cards in self.clues if size < len(self.slots)]
        return grouped(self.possible, [*self.slots, *early])

    def work(self) -> int:
        """An upper bound on the partial hands visited in counting its orders."""
        hands = sum(comb(self.possible.bit_count(), size) for size in range(len(self.slots) + 1))
        return min(points_in(self.kinds()), hands) if self.unknown else 0

    def in_any_order(self) -> "Holder":
        size = len(self.slots)
        clues = tuple((size, cards) for _, cards in self.clues)
        return self._replace(slots=(self.possible,) * size, clues=clues)


class Share(NamedTuple):
    """The sets of cards that one holder may have. Sets that differ only within groups are one."""

    sets: Sets
    each: NDArray[np.float64]  # the probability of one of them
    alike: NDArray[np.float64]  # how many it stands for
    cards: dict[int, float]  # the probability of each card, by its index


def groups_for(holders: Sequence[Holder], cards: int) -> list[int]:
    """The cards with no known holder, grouped where the evidence treats them alike."""
    splitters = []
    for holder in holders:
        cards &= ~holder.known
        if holder.unknown:
            splitters += [*holder.slots, *holder.never, *(clue for _, clue in holder.clues)]
    return grouped(cards, splitters)


def shares(holders: Sequence[Holder], groups: Sequence[int]) -> list[Share]:
    lattice = Lattice(groups)
    ways = {at: _ways(holder, lattice) for at, holder in enumerate(holders) if holder.unknown}
    sums = {at: lattice.summed(each) for at, each in ways.items()}
    found = []
    for at, holder in enumerate(holders):
        chances = dict.fromkeys(members(holder.known), 1.0)
        if at not in ways:
            found.append(Share(np.array([holder.known]), np.ones(1), np.ones(1), chances))
            continue
        others = np.ones(len(lattice.sets), np.uint64)
        for other in sums.keys() - {at}:
            others *= sums[other]
        deals = ways[at] * lattice.unsummed(others)[::-1]
        points = np.flatnonzero(deals)
        sets, alike = lattice.sets[points], lattice.subsets[points]
        each = deals[points] / (deals[points] @ alike)
        for group in groups:
            held = float((each * alike) @ np.bitwise_count(sets & group)) / group.bit_count()
            chances |= dict.fromkeys(members(group), held)
        found.append(Share(sets | holder.known, each, alike, chances))
    return found


def _ways(holder: Holder, lattice: Lattice) -> Counts:
    """At each point, the number of orders in which the holder can have got those cards."""
    points = np.flatnonzero(lattice.sizes == holder.unknown)
    sets = lattice.sets[points] | holder.known
    fits = sets & ~holder.possible == 0
    for _, cards in holder.clues:
        fits &= sets & cards != 0
    for cards in holder.never:
        fits &= sets != cards
    points, sets = points[fits], sets[fits]

    kinds, codes = holder.kinds(), np.zeros(len(sets), np.int64)
    for kind in kinds:
        codes = codes * (kind.bit_count() + 1) + np.bitwise_count(sets & kind)
    _, firsts, same_as = np.unique(codes, return_index=True, return_inverse=True)
    orders = _orders(holder, kinds)
    tallies = (
        tuple((cards & kind).bit_count() for kind in kinds) for cards in sets[firsts].tolist()
    )
    ways = np.zeros(len(lattice.sets), np.uint64)
    ways[points] = np.array(list(map(orders, tallies)), np.uint64)[same_as]
    return ways


def _orders(holder: Holder, kinds: Sequence[int]) -> Callable[[tuple[int, ...]], int]:
    @cache
    def orders(tally: tuple[int, ...]) -> int:
        """The ways to fill the first slots with given cards, so many of each kind."""
        if not (size := sum(tally)):
            return 1
        held = sum(kind for kind, count in zip(kinds, tally, strict=True) if count)
        if any(first == size and not cards & held for first, cards in holder.clues):
            return 0
        return sum(
            count * orders((*tally[:at], count - 1, *tally[at + 1 :]))
            for at, count in enumerate(tally)
            if count and kinds[at] & holder.slots[size - 1]
        )

    return orders
