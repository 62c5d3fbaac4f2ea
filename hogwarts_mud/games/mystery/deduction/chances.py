"""Each player's chance of winning after each round, from every sheet and every hat's place."""

from collections.abc import Mapping, Sequence

import numpy as np

from hogwarts_mud.engine.events import Seat
from hogwarts_mud.games.mystery.cards import PILES
from hogwarts_mud.games.mystery.deduction.deals import Floats
from hogwarts_mud.games.mystery.deduction.rivals import WEIGHTS, features
from hogwarts_mud.games.mystery.deduction.travel import to_trapdoor
from hogwarts_mud.games.mystery.view import MysteryView

_DEDUCES = 0.75  # the chance, before they have played
_SLIP = 0.2  # how much less often one who deduces names a card that the answers have ruled out
_LEAST = 0.02  # for either habit, since a player may change


class Pace:
    """How soon one seat would win, going by the cards seen or by deduction as their play shows."""

    def __init__(self, view: MysteryView) -> None:
        self._view, self._habits = view, np.array([1 - _DEDUCES, _DEDUCES])
        self.not_won: list[Floats] = []  # from each round on: after no turns, one, two, and so on

    def note_hunch(self, named: Sequence[str]) -> None:
        view = self._view
        if view.cards.mask(named) & view.checklist.out & ~view.seen_only.out:
            self._habits[1] *= _SLIP

    def note_round(self) -> None:
        view = self._view
        assert view.place
        sheets = view.seen_only, view.checklist
        piles = [[sheet.open(pile) for sheet in sheets] for pile in PILES]
        traits, timing = features(view, np.array(piles, np.int32), view.place)
        fails = 1 / (1 + np.exp((timing @ (WEIGHTS @ traits[..., None]))[..., 0]))
        # One who has solved it has only to get there.
        on_the_way = (1 - to_trapdoor(view, view.place).cumsum()).clip(1e-9)
        fails[[bool(sheet.solved) for sheet in sheets]] = on_the_way[1:] / on_the_way[:-1]
        habits = (self._habits / self._habits.sum()).clip(_LEAST)
        self.not_won.append(np.r_[1, habits @ fails.cumprod(axis=1) / habits.sum()])
        self._habits = habits * fails[:, 0]  # if there is another round, they did not win in this


def race(not_won: Mapping[Seat, Floats]) -> dict[Seat, int]:
    """Who wins first, in whole percents that make 100. The seats are in the order of play."""
    if not not_won:
        return {}
    curves = np.array(list(not_won.values())).clip(1e-9)
    fails = (curves[:, 1:] / curves[:, :-1]).T  # a row for each round
    wins = -np.diff(fails.cumprod(), prepend=1).reshape(fails.shape).sum(axis=0) + 1e-9
    shares = wins / wins.sum() * (100 - len(wins)) + 1  # nobody in play is without hope
    percents = shares.astype(int)
    percents[np.argsort(percents - shares, kind="stable")[: 100 - percents.sum()]] += 1
    return dict(zip(not_won, percents.tolist(), strict=True))
