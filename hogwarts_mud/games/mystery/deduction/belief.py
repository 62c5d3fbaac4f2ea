"""What is likely, as against what `odds` says is certain: a reading of the table, summed up."""

from dataclasses import dataclass, replace
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from hogwarts_mud.engine.events import Seat, TurnBegan
from hogwarts_mud.games.mystery import events as e
from hogwarts_mud.games.mystery.bits import members
from hogwarts_mud.games.mystery.cards import FACULTY
from hogwarts_mud.games.mystery.deduction import habits
from hogwarts_mud.games.mystery.deduction.deals import Floats, Masks, resampled
from hogwarts_mud.games.mystery.deduction.lattice import grouped
from hogwarts_mud.games.mystery.deduction.odds import HIDDEN, Odds, odds
from hogwarts_mud.games.mystery.deduction.reading import Reading
from hogwarts_mud.games.mystery.view import MysteryView

_DEALS, _EARLY_DEALS = 1500, 600  # while the deck lasts there is little to read
_TOO_FEW, _MORE = 30, 4  # a sample worth fewer deals is taken again, so many times as large
_GUESSES = 64  # at each rival's sheet
_MOST = 1 - 1e-6  # for what is not certain
_ENOUGH = 10  # deals for each solution, to trust their count as much as the cards' own chances


class Rival(NamedTuple):
    """Equally likely guesses at what a rival knows."""

    piles: Masks  # a row for each pile: the cards that they have not ruled out
    deduces: Floats  # 1 or 0
    heading: Floats  # the chance that their last move was for the trapdoor
    hands: Masks  # a row for each seat in play
    may_hold: Masks  # and what the rival thinks that each may hold


@dataclass(frozen=True)
class Belief:
    """Being from a sample, it may give 0 to what is possible. People are shown `likely`."""

    where: Floats  # as in `Odds`
    likeliest: int  # a solution
    chance: float  # that it is the one
    rivals: dict[Seat, Rival]
    worth: float  # of the sample, as a number of equally likely deals


_latest: WeakKeyDictionary[MysteryView, tuple[int, Belief]] = WeakKeyDictionary()


def belief(view: MysteryView) -> Belief:
    """The belief of a seat that is still in play, which is kept until its view has news."""
    news = len(view.walks) + sum(not isinstance(event, TurnBegan) for event in view.clues)
    if (kept := _latest.get(view)) is None or kept[0] != news:
        count = _EARLY_DEALS if view.deck_size else _DEALS
        if (reading := Reading(view, count)).worth < _TOO_FEW:
            reading = Reading(view, count * _MORE)
        kept = _latest[view] = news, _summed_up(view, reading)
    return kept[1]


def likely(view: MysteryView) -> Odds:
    """The exact odds, moved toward the belief. A chance is 0 or 1 only where they have it so."""
    exact = odds(view)
    if view.seat not in view.hats or not (view.walks or view.hunches):
        return exact
    believed, possible = belief(view), exact.where > 0
    trust = believed.worth / (believed.worth + 1)
    where = trust * believed.where * possible + (1 - trust) * exact.where
    where /= where.sum(axis=1, keepdims=True)
    where = np.where(possible.sum(axis=1, keepdims=True) == 1, possible, where.clip(max=_MOST))
    named = list(members(believed.likeliest))
    if exact.solutions == 1 or not possible[named, HIDDEN].all():
        return replace(exact, where=where)
    chance = min(believed.chance, float(where[named, HIDDEN].min()), _MOST)
    return replace(exact, where=where, likeliest=believed.likeliest, chance=chance)


def _summed_up(view: MysteryView, reading: Reading) -> Belief:
    hands = (reading.sheets.hands.get(seat, reading.deck * 0) for seat in view.seats)
    places = np.array([reading.hidden, reading.deck, *hands])
    where = (reading.weights @ bits(places, len(view.cards.hints))).T
    for group in _alike(view, reading):
        rows = list(members(group))
        where[rows] = where[rows].mean(axis=0)
    return Belief(
        where,
        *_likeliest(reading, where[:, HIDDEN]),
        {seat: _guesses(reading, seat) for seat in reading.rivals},
        reading.worth,
    )


def bits(sets: Masks, count: int) -> Floats:
    """Each set as a row of so many ones and zeros."""
    octets = sets.astype("<i4")[..., None].view(np.uint8)
    unpacked = np.unpackbits(octets, bitorder="little").reshape(*sets.shape, -1)
    return unpacked[..., :count].astype(float)


def _alike(view: MysteryView, reading: Reading) -> list[int]:
    """Groups of cards that nothing tells apart, whose chances differ only by the sample's luck."""
    cards, splitters = view.cards, [*view.cards.pile_masks.values(), *view.seen_in_hand.values()]
    splitters += [cards.mask(c.cards) for c in view.clues if isinstance(c, e.HunchMade | e.Accused)]
    splitters += [cards.bit(card) for card in cards.piles[FACULTY] if view.walks]
    splitters += [slot for holder in reading.holders for slot in holder.slots]
    return [group for group in grouped(cards.every, splitters) if group & group - 1]


def _likeliest(reading: Reading, hidden: Floats) -> tuple[int, float]:
    """The best solution. While few deals have any one, the piles are taken to be independent."""
    solutions, which = np.unique(reading.hidden, return_inverse=True)
    counted = np.bincount(which, reading.weights)
    apart = np.exp(bits(solutions, len(hidden)) @ np.log(hidden + 1e-12))
    deals = apart.max() * reading.worth  # that the best solution should have
    chances = (deals * counted + _ENOUGH * apart) / (deals + _ENOUGH) * (counted > 1e-9)
    best = chances.argmax()
    return int(solutions[best]), min(float(chances[best]), 1)


def _guesses(reading: Reading, seat: Seat) -> Rival:
    picks = resampled(reading.habits[seat].ravel(), _GUESSES, np.random.default_rng(seat))
    habit, deal = np.divmod(picks, len(reading.weights))
    piles = reading.sheets.open(seat)[habits.SHEET[habit], :, deal].T
    hands = np.array([hand[deal] for hand in reading.sheets.hands.values()])
    may_hold, heading = reading.sheets.may_hold[seat][:, deal], reading.heading[seat][habit, deal]
    return Rival(piles, habits.DEDUCES[habit, 0], heading, hands, may_hold)
