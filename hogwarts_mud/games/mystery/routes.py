"""Whether a route exists that visits no square twice, without listing the routes.

A roll of 9 has millions of routes. So the search allows repeats except on a few squares, which
lets it remember its dead ends. If the walk that it finds repeats a square, that square joins the
few and it tries again. It is exact: a walk with no repeat is a route, and every route is a walk.
"""

from collections import Counter
from typing import NamedTuple

from hogwarts_mud.games.mystery.bits import mask_of, members
from hogwarts_mud.games.mystery.layout import Layout


class Query(NamedTuple):
    origin: int  # one bit, which is not in `free`
    exits: int  # the first steps from it
    free: int  # the squares that may be stepped on
    goal: int  # one bit
    steps: int
    exact: bool  # or else at most that many steps
    via: int = 0  # squares that must be on the route
    barred: int = 0  # squares from which the goal may not be entered


def find_route(layout: Layout, query: Query) -> list[int] | None:
    """The squares stepped on, in order, or None if there is no such route."""
    search = _Search(layout, query)
    while walk := search.walk():
        repeated = mask_of(square for square, times in Counter(walk).items() if times > 1)
        if not repeated:
            return walk
        search.once |= repeated
    return None


class _Search:
    def __init__(self, layout: Layout, query: Query) -> None:
        self._steps = layout.steps
        self._query = query
        self.once = query.via
        self._failed: set[tuple[int, int, int]] = set()
        # The squares from which n steps can be enough: for the goal, and for each `via` and goal.
        self._near_goal = layout.within(query.goal, query.free, query.steps)
        self._near_via = {}
        for square in members(query.via):
            onward = sum(not near >> square & 1 for near in self._near_goal)
            near_square = layout.within(1 << square, query.free & ~query.goal, query.steps)
            self._near_via[square] = [0] * onward + near_square

    def walk(self) -> list[int] | None:
        self._failed.clear()
        return self._extend(self._query.origin, self._query.exits, self._query.steps, 0)

    def _extend(self, here: int, choices: int, left: int, used: int) -> list[int] | None:
        query = self._query
        owed = query.via & ~used
        may_end = left == 1 or not query.exact
        if choices & query.goal & query.free and may_end and not owed and not here & query.barred:
            return [query.goal.bit_length() - 1]
        state = (here, left, used & self.once)
        if state in self._failed:
            return None
        choices &= self._near_goal[left - 1] & ~query.goal & ~(used & self.once)
        for square in members(owed):
            choices &= self._near_via[square][left - 1]
        for group in (choices & ~used, choices & used):
            for square in members(group):
                bit = 1 << square
                if rest := self._extend(bit, self._steps[square], left - 1, used | bit):
                    return [square, *rest]
        self._failed.add(state)
        return None
