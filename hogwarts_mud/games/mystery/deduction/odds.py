"""Where each card is, over all the deals that agree with what one seat has seen."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from hogwarts_mud.games.mystery import events as e
from hogwarts_mud.games.mystery.deduction.counting import Holder, groups_for, shares
from hogwarts_mud.games.mystery.deduction.evidence import Evidence
from hogwarts_mud.games.mystery.deduction.lattice import points_in
from hogwarts_mud.games.mystery.view import MysteryView

HIDDEN, DECK = 0, 1  # columns; a seat's is DECK + seat
MOST_POINTS, MOST_ORDERS = 1 << 19, 1 << 15


@dataclass(frozen=True)
class Odds:
    where: NDArray[np.float64]  # a row for each card
    likeliest: int  # a solution
    chance: float  # that it is the one
    solutions: int  # still possible
    exact: bool


def odds(view: MysteryView) -> Odds:
    """Works out a seat's odds. Past the limit on work, the oldest answers are left out."""
    clues, complete = view.clues, True
    while True:
        evidence = Evidence(view, clues)
        ordered = evidence.holders()
        holders = tuple(h.in_any_order() if h.work() > MOST_ORDERS else h for h in ordered)
        groups = groups_for(holders, view.cards.every)
        answers = [at for at, event in enumerate(clues) if isinstance(event, e.Answered)]
        if points_in(groups) <= MOST_POINTS or not answers:
            exact = complete and holders == ordered and not evidence.redealt
            return _counted(holders, tuple(groups), len(view.cards.hints), exact)
        oldest = set(answers[: len(answers) // 8 + 1])
        clues, complete = [event for at, event in enumerate(clues) if at not in oldest], False


@lru_cache(maxsize=256)
def _counted(holders: tuple[Holder, ...], groups: tuple[int, ...], cards: int, exact: bool) -> Odds:
    found = shares(holders, groups)
    where = np.array([[share.cards.get(card, 0.0) for share in found] for card in range(cards)])
    sets, each, alike, _ = found[HIDDEN]
    best = each.argmax()
    return Odds(where, int(sets[best]), float(each[best]), int(alike.sum()), exact)
