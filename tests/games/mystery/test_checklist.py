from itertools import chain
from random import Random

import pytest

from hogwarts_mud.engine.events import PUBLIC
from hogwarts_mud.engine.witness import Witness
from hogwarts_mud.games.mystery.state import State
from hogwarts_mud.text.style import plain
from tests.games.test_conformance import random_game
from tests.support.rig import SOLUTION, Rig
from tests.support.world import MYSTERY, events_of, opening

CARDS = MYSTERY.cards


def trapped_rig(**options):
    """Seat 1 can hunch with Snape every turn, and seat 2 can walk in to draw."""
    return Rig(["potions", "o6", "crest"], ghost="f6", **options)


def ask(rig, hunch):
    rig.roll(2, 3).type(f"hunch {hunch}")
    while rig.kind:
        rig.type(rig.offer.options[0].command)


def test_had_none_is_forgotten_when_that_player_draws():
    rig = trapped_rig()
    ask(rig, "draco leviosa ron")
    sheet = rig.view(1).checklist
    assert not sheet.may_hold[2] & CARDS.bit("draco")
    assert sheet.answers == 0
    rig.roll(2, 3, seat=2).type("move transfiguration", "draw")
    assert sheet.may_hold[2] & CARDS.bit("draco")
    assert not sheet.may_hold[3] & CARDS.bit("draco")


def test_with_the_deck_empty_a_card_that_nobody_has_is_the_answer():
    rig = trapped_rig(deck=0, hands={1: ["draco"]})
    ask(rig, "george sleeping norris")
    assert CARDS.ids(rig.view(1).checklist.answers) == list(SOLUTION[1:])
    assert rig.view(1).seen_only.answers == 0
    assert rig.view(2).checklist.answers == 0  # the asker might hold them


def test_an_onlooker_works_out_which_card_was_shown():
    rig = trapped_rig(hands={2: ["leviosa"], 3: ["draco", "ron"]})
    rig.roll(2, 3).type("hunch draco leviosa ron", "show leviosa", "show draco")
    sheet = rig.view(3).checklist
    assert not sheet.out & CARDS.bit("leviosa")  # it might have been Snape
    rig.roll(2, 3).type("hunch fred locomotor harry")
    assert sheet.holds[2] == CARDS.bit("leviosa")


def test_notes_give_the_checklist_and_only_the_cards_that_this_seat_saw():
    rig = trapped_rig(hands={2: ["leviosa"]})
    ask(rig, "draco leviosa ron")

    def notes(seat):
        return "\n".join(
            map(plain, MYSTERY.text.report(rig.view(seat), None, rig.voice(seat), "notes"))
        )

    assert "Ruled out: Leviosa (Bob)" in notes(1)
    assert "You named Snape, Draco, Leviosa, Ron; Bob showed Leviosa; Cy had none." in notes(1)
    assert "Ann named Snape, Draco, Leviosa, Ron; Bob showed a card; you had none." in notes(3)


@pytest.mark.parametrize("seats", range(2, 7))
def test_no_mark_is_ever_false(seats):
    """Random play has early hunches, peeks and wrong accusations, which bots avoid."""
    expulsions = 0
    for number in range(12):
        records = random_game(MYSTERY, opening(seats, number, rounds=40), Random(number))
        state = State(MYSTERY.board, CARDS, seats)
        witnesses = [Witness(MYSTERY, seats, viewer) for viewer in (PUBLIC, *state.seats)]
        for record in records:
            for event in record.events:
                state.apply(event)
            for witness in witnesses:
                witness.observe(record.events)
                sheet = witness.view.checklist
                assert not sheet.out & CARDS.mask(state.trapdoor)
                for seat, hand in state.hands.items():
                    assert not sheet.holds[seat] & ~CARDS.mask(hand)
                    assert not CARDS.mask(hand) & ~sheet.may_hold[seat]
            every = [*state.trapdoor, *state.hint_deck, *chain(*state.hands.values())]
            assert not state.hats or sorted(every) == sorted(CARDS.hints), "cards are conserved"
        expulsions += sum(event.kind == "expelled" for event in events_of(records))
    assert expulsions
