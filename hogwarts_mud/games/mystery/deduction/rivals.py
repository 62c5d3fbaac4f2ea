"""How soon the others will win, judged by what the whole table has seen them do."""

from collections.abc import Collection
from math import log

import numpy as np

from hogwarts_mud.engine.events import Seat
from hogwarts_mud.games.mystery import events as e
from hogwarts_mud.games.mystery.board import GREAT_HALL, TRAPDOOR
from hogwarts_mud.games.mystery.cards import FACULTY
from hogwarts_mud.games.mystery.layout import layout
from hogwarts_mud.games.mystery.view import MysteryView

HORIZON = 16  # turns
_STEPS_A_TURN = 6.7  # the mean roll
_SHUT_TURNS = 2.0  # until a green card opens the way
# The log odds of winning on a given turn, from `features`. benchmarks/fit-rivals gives them.
_WEIGHTS = np.r_[
    [1.07, 0.28],
    [-3.57, -0.36, -0.92, 0.19, 0.07, -0.6, -0.22, -2.1, 1.29, 1.01],
    [1.54, 0.15, 0.66, -0.69, -0.27, 1.51, 1.47, -0.93, -0.6, -5.53],
]


def travel(view: MysteryView, place: str, room: str) -> float:
    """The turns that it takes to get into a room."""
    steps, wait = view.layout.distance(place, room), 0.0
    if steps is None:
        steps = layout(view.board, frozenset(view.board.passages)).distance(place, room)
        wait = _SHUT_TURNS
    return wait + max((steps or 0) / _STEPS_A_TURN + 0.5, 1)


def is_heading_for_trapdoor(view: MysteryView, seat: Seat) -> bool:
    """Whether their last move was toward the trapdoor, and into no classroom."""
    start, end = view.last_moves.get(seat, (GREAT_HALL, GREAT_HALL))
    nearer = travel(view, start, TRAPDOOR) - travel(view, end, TRAPDOOR)
    return not view.deck_size and end not in view.board.rooms and nearer > 0.25


def features(view: MysteryView, seat: Seat, place: str) -> list[list[float]]:
    """The features that predict a win: a row for each of the seat's coming turns."""
    hunches = [hunch for hunch in view.hunches if hunch.asker == seat]
    peeks = sum(isinstance(event, e.Peeked) and event.seat == seat for event in view.clues)
    shown = [sum(hunch.showed.values()) for hunch in hunches]
    seen = min(view.hand_sizes[seat] + sum(shown) + peeks / 2, 26) / 10
    faculty = view.checklist.open(FACULTY)
    asked = faculty & view.cards.mask(hunch.cards[0] for hunch in hunches)
    tried = asked.bit_count() / faculty.bit_count()
    latest = shown[-1] if shown else 3
    heading = float(is_heading_for_trapdoor(view, seat))
    upstairs = heading * bool(view.board.bit(place) & view.board.upstairs)
    away, rows = travel(view, place, TRAPDOOR), []
    fixed = [1, seen, tried, latest, float(not latest), heading, upstairs, 1 / len(view.hats)]
    fixed += [min(view.round, 25) / 10, view.deck_size / 10]
    for turn in range(1, HORIZON + 1):
        spare = turn - away
        fading = 1 / (1 + max(spare, 0) / 2)
        rows.append([min(spare, 0), log(turn), *fixed, *(fading * sign for sign in fixed)])
    return rows


class RivalForecast:
    def __init__(self, view: MysteryView) -> None:
        assert view.seat
        self._view = view
        self._not_won = {
            seat: self._not_won_from(seat, view.hats[seat]) for seat in view.left_of(view.seat)
        }

    def _not_won_from(self, seat: Seat, place: str) -> np.ndarray:
        """The chance that the seat has not won after none of its turns, one, two, and so on."""
        wins = 1 / (1 + np.exp(-np.array(features(self._view, seat, place)) @ _WEIGHTS))
        return np.cumprod([1, *(1 - wins)])

    def time_left(self, bumped: Collection[Seat] = ()) -> np.ndarray:
        """The chance that nobody has won, round by round."""
        chances = np.ones(HORIZON + 1)
        for seat, not_won in self._not_won.items():
            chances *= self._not_won_from(seat, GREAT_HALL) if seat in bumped else not_won
        return chances

    def danger(self, seat: Seat, turns: int) -> float:
        return float(1 - self._not_won[seat][turns])
