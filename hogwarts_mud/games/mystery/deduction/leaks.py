"""How much a hunch is expected to tell the rivals, in bits."""

from collections.abc import Sequence

import numpy as np

from hogwarts_mud.games.mystery.deduction.belief import Rival, belief
from hogwarts_mud.games.mystery.deduction.deals import Floats, Masks
from hogwarts_mud.games.mystery.deduction.information import PILE_WORTH
from hogwarts_mud.games.mystery.deduction.sheets import if_single, union
from hogwarts_mud.games.mystery.view import MysteryView


def leaked(view: MysteryView, room: str, hunches: Sequence[tuple[str, ...]]) -> Floats:
    """What each hunch's answers would tell all the rivals. One's own card in it clouds them."""
    cards, professor = view.cards, view.cards.professors[room]
    named = np.array([[cards.mask((professor, *each))] for each in hunches], np.int32)
    answers = np.array([seat != view.seat for seat in view.hats])[:, None, None]
    told = np.zeros(len(hunches))
    for rival in belief(view).rivals.values():
        may_hold = rival.may_hold[:, None]
        shows = rival.hands[:, None] & named != 0
        placed = union(if_single(may_hold & named) * (answers & shows))
        in_play = union(may_hold & ~(named * (answers & ~shows)))
        found = named & ~in_play * (not view.deck_size)
        told += (_learned(rival, placed, found) * rival.deduces).mean(axis=1)
    return told


def _learned(rival: Rival, placed: Masks, found: Masks) -> Floats:
    """The bits from placing some cards in hands, and finding others to be under the trapdoor."""
    before = rival.piles[:, None]
    after = np.where(before & found, before & found, before & ~placed)
    cut = np.bitwise_count(before).clip(1) / np.bitwise_count(after).clip(1)
    return np.tensordot(PILE_WORTH, np.log2(cut), 1)
