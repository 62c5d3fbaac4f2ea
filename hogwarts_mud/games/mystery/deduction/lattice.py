"""Every subset of some cards, where cards of one group are not told apart.

A subset is a point: how many it has of each group. Sums are of unsigned 64-bit integers. They may
wrap on the way, and are still exact, because no seat has more than 6e18 deals to count.
"""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from math import comb, prod
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from hogwarts_mud.games.mystery.bits import members

Counts: TypeAlias = NDArray[np.uint64]
Sets: TypeAlias = NDArray[np.int64]


def grouped(cards: int, splitters: Iterable[int]) -> list[int]:
    """Splits cards into the largest groups that lie wholly in or out of every splitter."""
    groups = [cards] if cards else []
    for splitter in set(splitters):
        groups = [part for g in groups for part in (g & splitter, g & ~splitter) if part]
    return sorted(groups)


def points_in(groups: Iterable[int]) -> int:
    return prod(group.bit_count() + 1 for group in groups)


class Lattice:
    def __init__(self, groups: Sequence[int]) -> None:
        # For each point, one subset that it stands for. Its complement is the mirrored point.
        self.sets: Sets = np.zeros(1, np.int64)
        self.subsets = np.ones(1)  # and how many it stands for
        for group in groups:
            size, firsts = group.bit_count(), accumulate(1 << card for card in members(group))
            self.sets = np.add.outer(self.sets, [0, *firsts]).ravel()
            self.subsets = np.outer(self.subsets, [comb(size, n) for n in range(size + 1)]).ravel()
        self.sizes = np.bitwise_count(self.sets)
        axes = [group.bit_count() + 1 for group in groups]
        self._halves = axes[: len(axes) // 2], axes[len(axes) // 2 :]

    def summed(self, values: Counts) -> Counts:
        """At each point, the sum over its subsets. Only `unsummed` can read the result's order."""
        return _sweep(values, self._halves, np.add)

    def unsummed(self, values: Counts) -> Counts:
        return _sweep(values, self._halves[::-1], np.subtract)


def _sweep(values: Counts, halves: Sequence[list[int]], combine: np.ufunc) -> Counts:
    """Applies Pascal's rule along each axis. Transposing halfway keeps numpy's inner loops long."""
    values = values.reshape(prod(halves[0]), -1)
    for half, axes in enumerate(halves):
        values, before = (values.T if half else values).copy(), 1
        for length in axes:
            rows = values.reshape(before, length, -1)
            for lowest in range(1, length):
                for row in range(length - 1, lowest - 1, -1):
                    combine(rows[:, row], rows[:, row - 1], out=rows[:, row])
            before *= length
    return values.ravel()
