"""Whether a route exists that visits no square twice, without listing the routes.

A roll of 9 has millions of routes. Two things keep a search that finds none from trying them all.
When it fails from a square it remembers which of the squares behind it were to blame, and does not
go on from there again with those behind it. And before it tries a second way from a square, it
sees whether enough squares are left, as in a pocket they often are not.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from hogwarts_mud.games.mystery.bits import members
from hogwarts_mud.games.mystery.layout import Layout

_LONG = 4  # steps; with fewer left, trying every way is quicker than counting squares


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
    found = _Search(layout, query).extend(query.origin, query.exits, query.steps, 0)
    return found if isinstance(found, list) else None


def branch_ends(layout: Layout, route: list[int], free: int, via: int = 0) -> int:
    """The ends of routes as long, which leave this one by a shortest way once it is past `via`."""
    ends = 0
    for taken, square in enumerate(route[:-1], 1):
        via &= ~(1 << square)
        if not via:
            within = layout.within(1 << square, free, len(route) - taken)
            ends |= within[-1] ^ within[-2]
        free &= ~(1 << square)
    return ends


class _Search:
    def __init__(self, layout: Layout, query: Query) -> None:
        self._layout, self._query = layout, query
        self._failures: dict[tuple[int, int, int], list[int]] = defaultdict(list)
        # The squares from which n steps can be enough: for the goal, and for each `via` and goal.
        self._near_goal = layout.within(query.goal, query.free, query.steps - 1)
        self._near_via = {}
        for square in members(query.via):
            onward = sum(not near >> square & 1 for near in self._near_goal)
            near_square = layout.within(1 << square, query.free & ~query.goal, query.steps)
            self._near_via[square] = [0] * onward + near_square

    def extend(self, here: int, choices: int, left: int, used: int) -> list[int] | int:
        """The rest of a route, or else the `used` squares to blame for there being none."""
        query, layout = self._query, self._layout
        needed = query.via & ~used
        may_end = left == 1 or not query.exact
        if choices & query.goal & query.free and may_end and not needed and not here & query.barred:
            return [query.goal.bit_length() - 1]
        failures = self._failures[here, left, needed]
        for blame in failures:
            if not blame & ~used:
                return blame
        choices &= self._near_goal[left - 1] & ~query.goal
        for square in members(needed):
            choices &= self._near_via[square][left - 1]
        blame = choices & used
        for tried, square in enumerate(self._farthest_first(choices & ~used, left)):
            if tried == 1 and left >= _LONG:
                near = layout.within(query.goal, query.free & ~used, left - 1)[-1]
                usable = _on_the_way(layout, choices, query.goal, near)
                if needed & ~usable or usable.bit_count() < (left if query.exact else 2):
                    blame |= used & layout.beside(near)
                    break
            bit = 1 << square
            rest = self.extend(bit, layout.steps[square], left - 1, used | bit)
            if isinstance(rest, list):
                return [square, *rest]
            blame |= rest & ~bit
        failures.append(blame)
        return blame

    def _farthest_first(self, squares: int, left: int) -> Iterator[int]:
        """Spare steps are best spent at once, since the way to the goal may be narrow."""
        for near in reversed(self._near_goal[:left]):
            if farther := squares & ~near:
                yield from members(farther)
                squares &= near


def _on_the_way(layout: Layout, starts: int, goal: int, free: int) -> int:
    """The free squares on any route from one of `starts` to the goal, however long.

    That leaves out whatever could be left only by the square that led into it. It is the
    depth-first search for a biconnected component, with `starts` joined to one root.
    """
    unseen = free

    def visit(bit: int, behind: int) -> tuple[int, int]:
        """The squares kept from here on, and those that they touch."""
        nonlocal unseen
        unseen &= ~bit
        steps = layout.steps[bit.bit_length() - 1]
        kept, touched = bit, steps
        while onward := steps & unseen:
            branch, beside = visit(onward & -onward, behind | bit)
            if beside & behind or branch & starts:
                kept, touched = kept | branch, touched | beside
        return kept, touched

    return visit(goal, 0)[0]
