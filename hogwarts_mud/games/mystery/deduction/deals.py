"""A sample of the deals that agree with the evidence.

All the deals are dealt together, a card at a time. After each card the promising ones are copied
in place of the others, so that few are wasted on breaking a clue.
"""

from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from hogwarts_mud.games.mystery.bits import members
from hogwarts_mud.games.mystery.deduction.counting import Holder

Masks: TypeAlias = NDArray[np.int32]  # a set of cards for each deal
Floats: TypeAlias = NDArray[np.float64]
_MOST_CLUES = 63  # the bits of an int64; those that name most cards are left out
_TINY = 1e-12  # in place of 0, so that some deal is left even if none of the sample fits
_SHUNNED = 0.2  # how much less often a holder is dealt a card that they seem to lack


class Wanted(NamedTuple):
    """What to deal one holder."""

    holder: Holder
    sizes: Collection[int] = ()  # at which the hand is wanted, besides the last
    shunned: int = 0  # cards that they seem to lack, on which few deals need be spent


class Deals(NamedTuple):
    hands: list[dict[int, Masks]]  # for each holder, its first so many cards
    weights: Floats  # which make up for the shunning


class _Stage(NamedTuple):
    """A run of a holder's slots, within which the order does not matter."""

    holder: int
    end: int
    size: int
    cards: int


def sample(wanted: Sequence[Wanted], count: int, random: np.random.Generator) -> Deals:
    stages = [stage for at, each in enumerate(wanted) for stage in _stages(at, each)]
    held = _dealt(wanted, stages, count, random)
    hands = [{0: np.zeros(count, np.int32)} for _ in wanted]
    for stage, cards in zip(stages, held, strict=True):
        hands[stage.holder][stage.end] = hands[stage.holder][stage.end - stage.size] | cards
    weights = np.ones(count)
    for (holder, _, shunned), by_size in zip(wanted, hands, strict=True):
        hand = by_size[len(holder.slots)]
        weights /= _SHUNNED ** np.bitwise_count(hand & shunned)
        for cards in holder.never:
            weights[hand == cards] *= _TINY
    return Deals(hands, weights)


def _stages(at: int, wanted: Wanted) -> list[_Stage]:
    slots = wanted.holder.slots
    ends = {0, len(slots), *wanted.sizes, *(size for size, _ in wanted.holder.clues)}
    ends |= {size for size in range(1, len(slots)) if slots[size - 1] != slots[size]}
    return [_Stage(at, end, end - start, slots[start]) for start, end in pairwise(sorted(ends))]


def _dealt(
    wanted: Sequence[Wanted], stages: Sequence[_Stage], count: int, random: np.random.Generator
) -> Masks:
    """The cards of each stage, in each deal."""
    clues = sorted(
        ((at, *clue) for at, each in enumerate(wanted) for clue in each.holder.clues),
        key=lambda clue: clue[2].bit_count(),
    )[:_MOST_CLUES]
    cards = _in_order([cards for _, _, cards in clues], stages)
    bits = np.array(cards)[:, None]
    shares = _shares(bits, wanted, stages)
    to_come = np.cumsum(np.r_[shares, np.zeros((1, len(stages)))][::-1], axis=0)[::-1] + _TINY
    dwindling = np.log(to_come[1:] / to_come[:-1])
    meets = np.zeros(shares.shape, np.int64)
    due = [0] * len(cards)  # the clues for which each card is the last chance
    for number, (at, size, among) in enumerate(clues):
        within = np.array([stage.holder == at and stage.end <= size for stage in stages])
        meets |= ((bits & among != 0) & within) << number
        due[max((n for n, card in enumerate(cards) if card & among), default=0)] |= 1 << number

    sizes = np.array([stage.size for stage in stages], np.uint8)[:, None]
    held, met = np.zeros((len(stages), 1), np.int32), np.zeros(1, np.int64)
    for at, card in enumerate(cards):
        room = (sizes - np.bitwise_count(held)).astype(float)
        places = np.flatnonzero(shares[at])
        chances = room[places] * (shares[at, places] / to_come[at + 1, places])[:, None]
        if not chances.any():
            places, chances = np.arange(len(stages)), room
        # A deal is promising if the cards to come are likely to fill the room that it has left.
        promise = dwindling[at] @ room
        chances *= np.exp((promise - promise[chances.any(axis=0)].max()).clip(max=0))
        would_meet = met | meets[at, places, None]
        if due[at]:
            chances *= (would_meet & due[at] == due[at]) + _TINY
        is_forced = chances.size == 1 and at < len(cards) - 1
        picks = resampled(chances.ravel(), 1 if is_forced else count, random)
        place, parent = np.divmod(picks, held.shape[1])
        held, met = held.take(parent, axis=1), would_meet.take(picks)
        held[places[place], np.arange(len(picks))] |= card
    return held


def _in_order(clues: Sequence[int], stages: Sequence[_Stage]) -> list[int]:
    """Each card as a bit: those with one place first, and then those that settle a clue soonest."""
    seen = several = 0
    for stage in stages:
        seen, several = seen | stage.cards, several | seen & stage.cards
    order, left = list(members(seen & ~several)), several
    while left:
        cards = min(filter(None, (clue & left for clue in clues)), key=int.bit_count, default=left)
        order += members(cards)
        left &= ~cards
    return [1 << card for card in order]


def _shares(bits: NDArray[np.int64], wanted: Sequence[Wanted], stages: Sequence[_Stage]) -> Floats:
    """Roughly each card's chance of being in each stage, by Sinkhorn's scaling.

    Scaling a row or a column favours no whole deal over another.
    """
    allowed = bits & [stage.cards for stage in stages] != 0
    shunned = bits & [wanted[stage.holder].shunned for stage in stages] != 0
    shares: Floats = allowed * np.where(shunned, _SHUNNED, 1)
    sizes = np.array([stage.size for stage in stages])
    for _ in range(6):
        shares *= sizes / shares.sum(axis=0)
        shares /= shares.sum(axis=1, keepdims=True)
    return shares


def resampled(weights: Floats, count: int, random: np.random.Generator) -> NDArray[np.intp]:
    """So many indexes, evenly spaced by weight."""
    totals = np.cumsum(weights)
    ends = (totals * (count / totals[-1]) + random.uniform(1e-6, 1 - 1e-6)).astype(np.intp)
    return np.cumsum(np.bincount(ends, minlength=count)[:count])
