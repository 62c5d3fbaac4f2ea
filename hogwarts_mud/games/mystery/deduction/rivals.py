"""How soon the others will win, from how much each is likely to know and where their hat is."""

from collections.abc import Collection

import numpy as np

from hogwarts_mud.engine.events import Seat
from hogwarts_mud.games.mystery.board import GREAT_HALL, TRAPDOOR
from hogwarts_mud.games.mystery.deduction.belief import belief, bits
from hogwarts_mud.games.mystery.deduction.deals import Floats, Masks
from hogwarts_mud.games.mystery.deduction.travel import HORIZON, to_trapdoor, travel
from hogwarts_mud.games.mystery.view import MysteryView

_TURNS = np.arange(1, HORIZON + 1)
# The log odds of winning on a given turn, from `features`, for one who goes by the cards seen and
# for one who deduces. benchmarks/fit-rivals gives them.
WEIGHTS = np.array(
    [
        [
            [-2.51, 0.57, -0.33, 0.32, 0.34, 0.1, -0.28, 0.52, -0.02, 0.02],
            [1.91, -0.88, -1.42, -0.24, -1.39, -1.06, 1.16, 0.72, 0.29, -2.89],
            [0.43, -1.3, 0.74, 0.38, -0.38, 0.1, -0.07, 0.81, 0.56, 0.02],
            [2.16, -1.43, 0.02, -0.23, 0.76, 0.53, 1.46, 2.33, 0.19, -0.1],
        ],
        [
            [-1.37, 1.2, -0.63, 2.01, 0.13, -0.12, -0.11, -0.01, -3.93, -0.19],
            [1.74, -1.43, 0.57, -2.23, -0.58, -0.16, 0.48, 0.76, 0.1, -1.26],
            [1.3, -0.09, 0.16, -0.41, -0.22, 0.2, 0.1, -0.67, 1.78, 0.07],
            [2.33, -0.55, -1.06, -2.42, 0.17, 0.65, 1.45, 1.27, -0.5, 1.89],
        ],
    ]
)


def features(view: MysteryView, piles: Masks, place: str) -> tuple[Floats, Floats]:
    """What predicts a win: the traits of each guess at a sheet, and the timing of each turn."""
    rooms = view.cards.professors
    left = np.log2(np.bitwise_count(piles).clip(1), dtype=float)
    faculty, others = left[0], left[1:]
    by_way_of = [travel(view, place, room) + travel(view, room, TRAPDOOR) for room in rooms]
    detour = bits(piles[0], len(rooms)) @ by_way_of / 2**faculty
    away = np.where(faculty, detour, travel(view, place, TRAPDOOR))
    unsure, ones = others.any(axis=0), np.ones_like(away)
    traits = [ones, faculty > 0, faculty, unsure, others.max(axis=0), others.mean(axis=0)]
    traits += [unsure * faculty, away / 5, ones / len(view.hats), ones * view.deck_size / 10]
    spare = _TURNS - (away + faculty + unsure)[:, None]
    arrived = np.log(to_trapdoor(view, place).cumsum() + 1e-3) / 5
    timing = [np.ones_like(spare), 1 / (1 + spare.clip(0) / 2), -np.log1p(-spare.clip(max=0))]
    timing.append(arrived[_TURNS - left.any(axis=0)[:, None]])  # a last visit takes a turn
    return np.array(traits).T, np.array(timing).transpose(1, 2, 0)


class RivalForecast:
    def __init__(self, view: MysteryView) -> None:
        self._view, self._rivals = view, belief(view).rivals
        self._kept: dict[tuple[Seat, str], Floats] = {}

    def not_won(self, seat: Seat, place: str = "") -> Floats:
        """The chance that a rival has not won after none of their turns, one, two, and so on.

        It takes it that nobody else wins first, and that their hat is at `place` if one is given.
        """
        if (key := (seat, place or self._view.hats[seat])) not in self._kept:
            rival = self._rivals[seat]
            piles = rival.piles * (rival.heading < 0.5)  # a gambler has nothing more to ask
            traits, timing = features(self._view, piles, key[1])
            slopes = WEIGHTS[rival.deduces.astype(int)] @ traits[..., None]
            fails = 1 / (1 + np.exp((timing @ slopes)[..., 0]))
            self._kept[key] = np.r_[1, fails.cumprod(axis=1).mean(axis=0)]
        return self._kept[key]

    def time_left(self, bumped: Collection[Seat] = ()) -> Floats:
        """The chance that no rival has won, round by round."""
        chances = np.ones(HORIZON + 1)
        for seat in self._rivals:
            chances *= self.not_won(seat, GREAT_HALL if seat in bumped else "")
        return chances

    def danger(self, seat: Seat, turns: int) -> float:
        return float(1 - self.not_won(seat)[turns])
