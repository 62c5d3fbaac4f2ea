"""How long it takes to get to a room."""

from functools import lru_cache
from itertools import product

import numpy as np

from hogwarts_mud.games.mystery.board import GREAT_HALL, TRAPDOOR
from hogwarts_mud.games.mystery.deduction.deals import Floats
from hogwarts_mud.games.mystery.events import DIE
from hogwarts_mud.games.mystery.layout import Layout, layout
from hogwarts_mud.games.mystery.view import MysteryView

HORIZON = 20  # turns
_SETBACK = 0.25  # the chance each turn of being sent back downstairs, by a card or the Ghost
_STEPS_A_TURN = 6.7  # the mean roll
_SHUT_STEPS = 13  # two turns, until a green card opens the way


def steps(ways: Layout, place: str, room: str) -> int:
    """The steps into a room, and some more if the way is shut."""
    if (found := ways.distance(place, room)) is not None:
        return found
    opened = layout(ways.board, frozenset(ways.board.passages))
    return _SHUT_STEPS + (opened.distance(place, room) or 0)


def travel(view: MysteryView, place: str, room: str) -> float:
    """The turns that it takes to get into a room."""
    return max(steps(view.layout, place, room) / _STEPS_A_TURN + 0.5, 1)


def to_trapdoor(view: MysteryView, place: str) -> Floats:
    """The chance of getting there in no turns, in one, in two, and so on."""
    away, back = (steps(view.layout, each, TRAPDOOR) for each in (place, GREAT_HALL))
    return _arrivals(away, back)


@lru_cache(maxsize=1024)
def _arrivals(away: int, back: int) -> Floats:
    rolls = np.bincount([sum(dice) for dice in product(DIE, DIE)]) / len(DIE) ** 2
    left, arrivals = np.zeros(max(away, back) + 1), np.zeros(HORIZON + 1)  # `left` is by steps
    left[away] = 1
    for turn in range(1, HORIZON + 1):
        on_the_way = left.sum()
        left *= 1 - _SETBACK
        left[back] += _SETBACK * on_the_way
        left = np.convolve(left, rolls[::-1])[len(rolls) - 1 :]
        left[0] = 0
        arrivals[turn] = on_the_way - left.sum()
    return arrivals
