from itertools import pairwise
from random import Random

import pytest

from hogwarts_mud.engine.decision import Action
from hogwarts_mud.games.simulate import play_out, simulate, summary
from tests.support.rig import CREST, SOLUTION, Rig
from tests.support.world import MYSTERY, events_of, opening


def choice(rig, level="normal"):
    return MYSTERY.bot(level, rig.view(rig.asked), rig.ask, Random(1))


@pytest.mark.parametrize("level", ["easy", "normal"])
def test_bots_draw_while_they_can_use_the_ghost_and_accuse_only_rightly(level):
    bumps = 0
    for number in range(15):
        events = events_of(play_out(MYSTERY, [level] * 4, opening(4, number)))
        assert [event.right for event in events if event.kind == "accused"] == [True]
        deck = 1
        for before, event in pairwise(events):
            deck = getattr(event, "deck", deck)
            assert not (deck and event.kind == "hunch_made" and before.kind == "hat_moved")
        bumps += sum(event.kind == "bumped" for event in events)
    assert bumps


def test_normal_beats_easy():
    levels = ["normal", "easy", "easy", "easy"]
    result = summary(list(simulate(MYSTERY, levels, 40, seed=1, rounds=150)), levels)
    assert result["unfinished"] == 0
    assert result["wins"]["normal"] >= 30


def test_only_normal_concludes_from_had_none():
    rig = Rig(["history", "crest"], ghost="o4", deck=0)
    rig.roll(2, 3).type("hunch george sleeping norris")
    rig.roll(2, 3, seat=2).type("ghost t4")
    rig.roll(2, 3, seat=2).type("ghost v4")
    rig.roll(6, 5)
    assert choice(rig) == Action("accuse", SOLUTION)
    assert choice(rig, "easy").verb != "accuse"


@pytest.mark.parametrize("level", MYSTERY.levels)
def test_a_bot_moves_a_ghost_that_bars_its_way(level):
    rig = Rig(["g4", "crest"], ghost="h4", opened=["blue-key"]).roll(CREST, 2)
    assert rig.ask.hat_can_move
    assert choice(rig, level).verb == "ghost"


def test_a_bot_with_no_classroom_in_reach_bumps_a_rival_near_the_trapdoor():
    rig = Rig(["v8", "r4"], ghost="p4", deck=0).roll(CREST, 2)
    assert choice(rig) == Action("ghost", ("r4", "2"))
