"""Every move of the Ghost at once. One route found settles many squares, which saves searches."""

from collections.abc import Iterator
from itertools import combinations

from hogwarts_mud.engine.events import Seat
from hogwarts_mud.games.mystery.bits import members
from hogwarts_mud.games.mystery.layout import Layout
from hogwarts_mud.games.mystery.moves import GhostMoves
from hogwarts_mud.games.mystery.routes import Query, branch_ends, find_route


def ghost_moves(ghost: GhostMoves) -> Iterator[tuple[tuple[Seat, ...], int]]:
    """Each set of hats that some route bumps, and the squares where such routes end."""
    for count in range(len(ghost.bumpable) + 1):
        for bumped in combinations(ghost.bumpable, count):
            if ends := _ends(ghost, bumped) if ghost.bumpable else ghost.squares:
                yield bumped, ends


def _ends(ghost: GhostMoves, bumped: tuple[Seat, ...]) -> int:
    layout, origin = ghost.layout, ghost.board.bit(ghost.place)
    hit = sum(ghost.bumpable[seat] for seat in bumped)
    free = ghost.near & ~(sum(ghost.bumpable.values()) & ~hit)
    found = 0
    for end in members(_near_enough(layout, origin, hit, free, ghost.roll) & ghost.squares):
        if found & (goal := 1 << end):
            continue
        query = Query(origin, layout.exits(ghost.place), free, goal, ghost.roll, True, hit & ~goal)
        if route := find_route(layout, query):
            found |= goal | branch_ends(layout, route, free, hit)
        elif ghost.allows_bumping(end, bumped):  # by a route that ends early
            found |= goal
    return found


def _near_enough(layout: Layout, start: int, via: int, free: int, steps: int) -> int:
    """The squares within so many steps by way of all of `via`, were backtracking allowed."""
    within = layout.within(start, free | start, steps)
    found = 0 if via else within[-1]
    for square in members(via & within[-1]):
        bit, taken = 1 << square, sum(not near >> square & 1 for near in within)
        found |= _near_enough(layout, bit, via & ~bit, free & ~start, steps - taken)
    return found
