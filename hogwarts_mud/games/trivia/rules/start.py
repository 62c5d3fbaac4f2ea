"""Setting up: the decks, the Sorting, and who goes first."""

from collections.abc import Mapping
from typing import Any

from hogwarts_mud.engine.chance import Chance
from hogwarts_mud.engine.decision import Steps
from hogwarts_mud.engine.events import EVERYONE, NOBODY
from hogwarts_mud.engine.record import BIRTHDAYS
from hogwarts_mud.games.trivia import events as e
from hogwarts_mud.games.trivia.board import DIE
from hogwarts_mud.games.trivia.cards import COPIES_OF_A_CHARM
from hogwarts_mud.games.trivia.rules.state import State

_MOST_IN_A_HOUSE = 2


def shuffle_decks(state: State, chance: Chance) -> e.DecksShuffled:
    decks = (list(state.cards.charms) * COPIES_OF_A_CHARM, state.cards.spells, state.cards.curses)
    charms, spells, curses = (tuple(chance.shuffled(deck)) for deck in decks)
    return e.DecksShuffled(charms, spells, curses, audience=NOBODY)


def set_up(state: State, terms: Mapping[str, Any], chance: Chance) -> Steps:
    yield e.TermsAgreed(tuple(terms["targets"]), terms["final"], audience=EVERYONE)
    yield shuffle_decks(state, chance)

    houses: list[str] = []
    for _ in state.seats:
        hat = [house for house in state.board.houses if houses.count(house) < _MOST_IN_A_HOUSE]
        houses.append(chance.pick(hat))
    yield e.Sorted(tuple(houses), audience=EVERYONE)

    nearness = dict(enumerate(terms[BIRTHDAYS], 1))
    tied = list(state.seats)
    while len(tied) > 1:
        rolls = {seat: chance.pick(DIE) for seat in tied}
        tied = [seat for seat in tied if rolls[seat] == max(rolls.values())]
        by_birthday = len(tied) > 1 and all(nearness[seat] is not None for seat in tied)
        if by_birthday:
            nearest = min(nearness[seat] for seat in tied)
            tied = [seat for seat in tied if nearness[seat] == nearest]
        first = tied[0] if len(tied) == 1 else None
        yield e.RolledForFirst(tuple(rolls.items()), first, by_birthday, audience=EVERYONE)
