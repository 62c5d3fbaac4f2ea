"""Where one piece may end its move.

A move uses the whole roll and visits no square twice. It may end early upstairs, where a piece, a
gap or a dead end stops it. Where no route is as long as the roll, the longest ones are legal.
Routes are searched for only when asked: a bot asks about a few squares, a screen about all.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache

from hogwarts_mud.games.mystery.bits import members, single
from hogwarts_mud.games.mystery.layout import Layout, layout
from hogwarts_mud.games.mystery.routes import Query, branch_ends, find_route


class Reach:
    def __init__(
        self, ways: Layout, place: str, roll: int, blockers: int, passable: int = 0, halts: int = 0
    ) -> None:
        """Starts a move. It may cross `passable` blockers, and may always stop on `halts`."""
        self.layout, self.board = ways, ways.board
        self.place, self.roll = place, roll
        # A room or the Crest gets a bit beyond the board's.
        self._origin = self.board.bit(place) or 1 << len(self.board.signs)
        self._exits = ways.exits(place)
        self.blockers = blockers
        self._free = ways.squares & ~(blockers & ~passable) & ~self._origin
        self._passable, self._halts = passable, halts
        self._within = [0, *ways.within(self._exits, self._free, roll - 1)]
        # The free squares no farther than the roll. Not all of them need be legal.
        self.near = self._within[-1] & ~blockers

    @property
    def farthest(self) -> int:
        """The squares a whole roll away, which are legal without a search."""
        return self.near & ~self._within[-2]

    @cached_property
    def _length(self) -> int:
        """The roll, or else the length of the longest route."""
        for steps in range(min(self.roll, self._within[-1].bit_count()), 0, -1):
            ends = self._within[steps] & ~self.blockers
            if ends & ~self._within[steps - 1]:
                return steps
            if any(find_route(self.layout, self._query(end, steps)) for end in members(ends)):
                return steps
        return 0

    def _query(self, goal: int, steps: int) -> Query:
        return Query(self._origin, self._exits, self._free, 1 << goal, steps, exact=True)

    def _ends_early(self, query: Query) -> bool:
        """Whether some route that is no longer than the roll is stopped on the query's goal."""
        query = query._replace(steps=self.roll, exact=False)
        if query.goal & self._halts:
            return bool(find_route(self.layout, query))
        if not query.goal & self.board.upstairs:
            return False
        onward = self.board.walks[query.goal.bit_length() - 1]
        if onward & (self.blockers & ~self._passable | self.layout.gaps):
            return bool(find_route(self.layout, query))
        walking_in = query._replace(barred=query.barred | ~onward)
        if single(onward) and find_route(self.layout, walking_in):
            return True
        if onward & self._passable:  # a move that would end on that piece stops before it
            onto = query._replace(goal=self._passable, barred=~query.goal, exact=True)
            return bool(find_route(self.layout, onto)) or self._ends_early(onto)
        return False

    def allows(self, square: int, via: int = 0, avoiding: int = 0) -> bool:
        """Whether a move may end there, having crossed all of `via` and none of `avoiding`."""
        if not self.near >> square & 1:
            return False
        if not via and not avoiding and not self._within[-2] >> square & 1:
            return True
        query = self._query(square, self._length)._replace(free=self._free & ~avoiding, via=via)
        return self._ends_early(query) or bool(find_route(self.layout, query))

    @cached_property
    def squares(self) -> int:
        """Every square where the move may end. It is cached by the pieces that are in range."""
        relevant = self._exits | self._within[-1] | self.layout.beside(self._within[-1])
        pieces = (each & relevant for each in (self.blockers, self._passable, self._halts))
        return _squares(self.layout, self.place, self.roll, *pieces)

    def _search_squares(self) -> int:
        found = self.farthest
        for square in members(self.near):
            if found >> square & 1:
                continue
            if route := find_route(self.layout, self._query(square, self._length)):
                found |= 1 << square | branch_ends(self.layout, route, self._free) & self.near
            elif self._ends_early(self._query(square, self.roll)):
                found |= 1 << square
        return found

    def legal_among(self, groups: Iterable[int]) -> Iterator[int]:
        for group in groups:
            yield from filter(self.allows, members(group & self.near))

    def reaches_door_of(self, room: str) -> bool:
        """Whether the roll reaches a doorstep with a step to spare. It need not be exact."""
        return bool(self.board.rooms[room].doorsteps & (self._within[-2] | self._origin))

    def toward(self, room: str) -> int | None:
        """The legal square nearest to a room.

        It goes round the pieces if it can, or else up to them, or up to a passage that is shut.
        """
        doorsteps = self.board.rooms[room].doorsteps
        rings = list(self.layout.rings(doorsteps, self._free | self._origin))
        if not sum(rings) & self.near:
            rings = self.layout.rings_around[room]
        if not sum(rings) & self.near:
            rings = layout(self.board, frozenset(self.board.passages)).rings_around[room]
        return next(self.legal_among(rings), None)


@lru_cache(maxsize=8192)
def _squares(ways: Layout, place: str, roll: int, blockers: int, passable: int, halts: int) -> int:
    return Reach(ways, place, roll, blockers, passable, halts)._search_squares()
