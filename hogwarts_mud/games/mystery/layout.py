"""The ways across an empty board while a given set of passages is open."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from hogwarts_mud.games.mystery.bits import members
from hogwarts_mud.games.mystery.board import CREST, Board


class Layout:
    def __init__(self, board: Board, opened: frozenset[str]) -> None:
        self.board = board
        passages = board.passages.values()
        self.gaps = sum(p.squares for p in passages if p.kind == "broken" and p.id not in opened)
        self.squares = board.squares & ~self.gaps
        self.steps = [walk & self.squares for walk in board.walks]
        for passage in passages:
            if passage.kind == "secret" and passage.id in opened:
                for end in members(passage.squares):
                    self.steps[end] |= passage.squares & ~(1 << end)

        # Steps grouped by how far they shift a bit, so that a whole set of squares steps at once.
        shifts: dict[int, int] = defaultdict(int)
        for square in members(self.squares):
            for step in members(self.steps[square]):
                if step > square:
                    shifts[step - square] |= 1 << square
        self._shifts = list(shifts.items())

        self._exits = {room.id: room.doorsteps for room in board.rooms.values()}
        self._exits[CREST] = 0
        for cell in members(board.crest):
            self._exits[CREST] |= self.steps[cell]
        self._distances: dict[str, dict[str, int | None]] = defaultdict(dict)
        self.rings_around = {  # each room's doorsteps
            room.id: list(self.rings(room.doorsteps, self.squares)) for room in board.rooms.values()
        }

    def exits(self, place: str) -> int:
        """The squares one step from a place."""
        return self._exits[place] if place in self._exits else self.steps[self.board.index[place]]

    def beside(self, squares: int) -> int:
        """The squares one step from any of these."""
        found = 0
        for shift, lower_ends in self._shifts:
            found |= (squares & lower_ends) << shift | (squares >> shift) & lower_ends
        return found

    def rings(self, start: int, free: int) -> Iterator[int]:
        """The squares 0, 1, 2... steps from `start` by the shortest way over `free` squares."""
        ring = start & free
        while ring:
            yield ring
            free &= ~ring
            ring = self.beside(ring) & free

    def within(self, start: int, free: int, most: int) -> list[int]:
        """Item n is the squares at most n steps from `start`, for n up to `most`."""
        ring = reached = start & free
        found, shifts = [reached], self._shifts
        while ring and len(found) <= most:  # `rings` and `beside`, inlined for speed
            spread = reached
            for shift, lower_ends in shifts:
                spread |= (ring & lower_ends) << shift | (ring >> shift) & lower_ends
            spread &= free
            ring, reached = spread ^ reached, spread
            found.append(reached)
        return found[: most + 1] + [reached] * (most + 1 - len(found))

    def distance(self, place: str, room: str) -> int | None:
        """Steps into a room on an empty board, or None while no way is open."""
        if place not in (known := self._distances[room]):
            known[place] = self._count_steps(place, room)
        return known[place]

    def _count_steps(self, place: str, room: str) -> int | None:
        start, leaving = (self.board.bit(place), 0)
        if not start:
            start, leaving = (self.exits(place), 1)
        for steps, ring in enumerate(self.rings_around[room], 1):
            if ring & start:
                return steps + leaving
        return None


@lru_cache(maxsize=256)
def layout(board: Board, opened: frozenset[str]) -> Layout:
    return Layout(board, opened)
