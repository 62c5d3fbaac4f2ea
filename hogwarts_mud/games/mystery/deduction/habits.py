"""The kinds of player that a rival may be, and how likely each is to make a given choice.

Every habit allows every legal choice, so none can rule a deal out.
"""

from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from hogwarts_mud.games.mystery.board import TRAPDOOR
from hogwarts_mud.games.mystery.cards import Cards
from hogwarts_mud.games.mystery.deduction.deals import Floats, Masks
from hogwarts_mud.games.mystery.deduction.travel import steps
from hogwarts_mud.games.mystery.view import Walk


class Habit(NamedTuple):
    prior: float
    deduces: bool  # or else goes by the cards seen
    bluffs: float  # the chance of naming their own card of a pile, if they have one
    hides: float  # the same, once they have solved that pile
    slips: float  # the chance of naming any card at all
    wanders: float  # of heading for any room at all
    gambles: float  # the pull of the trapdoor while they are unsure, beside a useful room's
    repeats: float  # the chance of showing a card that the asker has seen, if they can
    first: float  # of showing the first on offer, and not any


HABITS = {
    "ticks": Habit(0.23, False, 0.0, 0.0, 0.01, 0.04, 0.0, 0.0, 0.0),
    "deduces": Habit(0.33, True, 0.0, 0.0, 0.01, 0.04, 0.0, 0.99, 0.99),
    "bluffs": Habit(0.22, True, 0.17, 0.17, 0.01, 0.04, 0.0, 0.99, 0.99),
    "schemes": Habit(0.1, True, 0.3, 0.85, 0.05, 0.2, 0.3, 0.95, 0.0),
    "muddles": Habit(0.1, True, 0.1, 0.3, 0.2, 0.3, 0.05, 0.6, 0.3),
    "guesses": Habit(0.02, False, 0.0, 0.0, 1.0, 1.0, 0.0, 0.0, 0.0),
}
# Each trait as a column, with a row for each habit.
PRIOR, DEDUCES, _BLUFFS, _HIDES, _SLIPS, _WANDERS, _GAMBLES, _REPEATS, FIRST = np.array(
    list(HABITS.values())
).T[:, :, None]
SHEET = DEDUCES[:, 0].astype(int)  # which of a seat's two sheets each habit goes by

_PILE = 5  # cards, but for the faculty
_FACULTY_SETS = np.arange(256)[:, None] >> np.arange(8) & 1
# A room's pull: beside one whose professor is in doubt, for each step away, and out of reach.
_OWN_PROFESSOR, _RULED_OUT, _A_STEP, _OUT_OF_REACH = 0.05, 0.006, 0.55, 0.003
_ASTRAY = 0.3  # how well a move fits a goal, for each step that it wastes


def _naming_table() -> Floats:
    """By habit; then by how many of the pile are open and are held, and if the card is either."""
    cases = product(range(_PILE + 1), range(_PILE + 1), (0, 1), (0, 1))
    opens, owns, is_open, is_own = np.array(list(cases)).T
    bluff = np.where(opens == 1, _HIDES, _BLUFFS) * (owns > 0)
    meant = (1 - bluff) * is_open / opens.clip(1) + bluff * is_own / owns.clip(1)
    table: Floats = (1 - _SLIPS) * meant + _SLIPS / _PILE
    return table


_NAMING = _naming_table()


def naming(cards: Cards, named: int, hand: Masks, sheets: Masks) -> Floats:
    """The chance of a hunch's culprit, spell and victim, by habit and deal."""
    piles = np.array(list(cards.pile_masks.values())[1:], np.int32)[:, None]
    own, opens = hand & piles, sheets[:, 1:]
    counts = np.bitwise_count(opens) * np.uint8(_PILE + 1) + np.bitwise_count(own)
    cases = counts * np.uint8(4) + (opens & named != 0) * np.uint8(2) + (own & named != 0)
    cases = cases.astype(np.intp)
    chances = [table.take(cases[at]) for table, at in zip(_NAMING, SHEET, strict=True)]
    return np.array([culprit * spell * victim for culprit, spell, victim in chances])


def showing(card: int, matches: Masks, seen: Masks) -> Floats:
    """The chance of showing that card of those that match, to one who has been shown `seen`."""

    def among(cards: Masks) -> Floats:
        at_random = (cards & card != 0) / np.bitwise_count(cards)
        chance: Floats = FIRST * (cards & -cards == card) + (1 - FIRST) * at_random
        return chance

    matches = matches | card  # which it is, but for a deal that breaks a clue
    again = np.where(matches & seen, matches & seen, matches)
    chances: Floats = _REPEATS * among(again) + (1 - _REPEATS) * among(matches)
    return chances


def walking(cards: Cards, walk: Walk, hand: Masks, sheets: Masks) -> tuple[Floats, Floats]:
    """The chance of a move, and that it was for the trapdoor, by habit and deal."""
    pulls, trapdoor_fit, any_fit = _goals(cards, walk._replace(after=0, seat=0))
    solved = sheets & (sheets - 1) == 0
    faculty, asks_on = sheets[:, 0], ~solved[:, 1:].all(axis=1)
    doubtful = faculty * ~solved[:, 0]
    quiet = (hand & 255 | faculty) & ~doubtful  # professors whom nobody else can show
    pull, fit = (
        each.take(doubtful)
        + asks_on * (_OWN_PROFESSOR * each.take(quiet) + _RULED_OUT * each.take(255 ^ doubtful))
        for each in pulls
    )
    is_sure = solved.all(axis=1)
    accuses = np.maximum(is_sure[SHEET], _GAMBLES / (1 + _GAMBLES))
    for_trapdoor = (1 - _WANDERS) * trapdoor_fit * accuses
    for_a_room = (1 - _WANDERS) * (fit / (pull + 1e-30))[SHEET] * (1 - accuses)
    chance = for_trapdoor + for_a_room + _WANDERS * any_fit
    return chance, for_trapdoor / chance


@lru_cache(maxsize=1024)
def _goals(cards: Cards, walk: Walk) -> tuple[Floats, float, float]:
    """For each set of professors, their rooms' pull, and the part of it that the move fits.

    Then how well it fits the trapdoor, and a goal taken at random.
    """
    board, rooms = walk.layout.board, (*cards.professors, TRAPDOOR)
    before, after = (
        np.array([steps(walk.layout, place, room) for room in rooms])
        for place in (walk.start, walk.end)
    )
    shut = np.array([board.rooms[room].doorsteps == board.bit(walk.ghost) for room in rooms])
    in_reach = (before <= walk.roll) & ~shut
    if walk.end in rooms:
        fits = np.array([float(room == walk.end) for room in rooms])
    else:
        fits = _ASTRAY ** ((before - after).max() - (before - after)) * ~in_reach
    pulls = _A_STEP**before * np.where(in_reach, 1, _OUT_OF_REACH)
    pulls *= [room != walk.start for room in rooms]
    by_set = np.array([pulls, pulls * fits])[:, :-1] @ _FACULTY_SETS.T
    return by_set, fits[-1], max(fits.mean(), 1 / len(rooms))
