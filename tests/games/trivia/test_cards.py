"""Every card's effect, and when a card is played."""

from typing import get_args

import pytest

from hogwarts_mud.engine.events import PUBLIC
from hogwarts_mud.engine.voice import Voice
from hogwarts_mud.games.trivia import events as e
from hogwarts_mud.games.trivia.asks import cast
from hogwarts_mud.games.trivia.cards import Effect
from hogwarts_mud.text.refusals import Ambiguous, Illegal
from tests.games.trivia.rig import CARDS, Rig
from tests.support.world import NAMES

BOTS = ["easy"] * 3


def standing(game):
    view = game.view()
    return {
        seat: (
            view.place(seat),
            len(view.charms[seat]),
            view.spell_counts[seat],
            view.turns_to_miss[seat],
        )
        for seat in view.seats
    }


def changes(before, after):
    return {seat: now for seat, now in after.items() if now != before[seat]}


# Seat 1 is on r9 and seat 2 on r30, with a charm each. Then: place, charms, spells, turns lost.
SPELLS = {
    "switch bob": {1: ("r30", 1, 0, 0), 2: ("r9", 1, 1, 0)},
    "leviosa bob": {1: ("r9", 2, 0, 0), 2: ("r30", 0, 1, 0)},
    "post": {1: ("r9", 2, 0, 0)},
    "nimbus": {1: ("r14", 1, 0, 0)},
    "passage": {1: ("hall", 1, 0, 0)},
    "leg-locker bob": {2: ("r30", 1, 1, 1)},
    "stairs bob": {2: ("r25", 1, 1, 0)},
    "bludger bob": {2: ("r30", 0, 1, 0)},
    "snape bob": {2: ("dungeon", 1, 1, 0)},
    "errand bob": {2: ("forbidden-forest", 1, 1, 0)},
    "dragon bob": {2: ("hospital-wing", 1, 1, 0)},
    "duel bob": {2: ("trophy-room", 1, 1, 0)},
    "inspection": {2: ("r30", 0, 1, 0)},
    "cloak bob": {1: ("r9", 1, 1, 0), 2: ("r30", 1, 0, 0)},
    "alohomora": {},
    "peeves bob": {},
}
# Seat 1 is on r12, and the hat selects seat 2's house.
CURSES = {
    "dungeon": {1: ("dungeon", 1, 1, 0)},
    "forest": {1: ("forbidden-forest", 1, 1, 0)},
    "hospital": {1: ("hospital-wing", 1, 1, 0)},
    "trophies": {1: ("trophy-room", 1, 1, 0)},
    "lost": {1: ("r12", 0, 1, 0)},
    "delay": {1: ("r12", 1, 1, 1)},
    "retreat": {1: ("r9", 1, 1, 0)},
    "rout": {1: ("r6", 1, 1, 0)},
    "forgotten": {1: ("r12", 1, 0, 0)},
    "locked-out": {},
    "points": {2: ("ravenclaw", 0, 0, 0)},
    "turned-out": {2: ("r15", 1, 0, 0)},
}
BACKFIRES = {"melted": ("r5", 0, 0, 0), "step": ("r5", 1, 0, 1), "wrong-way": ("r2", 1, 0, 0)}
ONE_EACH = {1: ["owl"], 2: ["wand"]}


def test_every_card_and_effect_is_covered_here():
    spells = {typed.split()[0] for typed in SPELLS} | {*BACKFIRES, "snitch", "hermione", "counter"}
    assert spells == {card.kind for card in CARDS.spells.values()}
    assert {*CURSES, "gated"} == {card.kind for card in CARDS.curses.values()}
    cards = [*CARDS.spells.values(), *CARDS.curses.values()]
    assert {card.effect for card in cards} == set(get_args(Effect))


@pytest.mark.parametrize(("typed", "result"), SPELLS.items())
def test_a_spell_does_what_it_says_goes_under_the_deck_and_leaves_the_roll(typed, result):
    kind = typed.split()[0]
    hands = {1: [kind], 2: ["snitch"]}
    game = Rig("r9", "r30", "hall", hands=hands, charms=ONE_EACH, hat=["ravenclaw"])
    before = standing(game) | {1: ("r9", 1, 0, 0)}
    game.type(1, f"cast {typed}")
    if 2 in game.asked:
        game.type(2, "pass")
    assert changes(before, standing(game)) == result
    assert bool(game.happened(e.Unaffected)) == (not result)
    assert (game.state.spell_deck[-1], game.asked) == (f"{kind}-1", {1: "roll"})


@pytest.mark.parametrize(("kind", "result"), CURSES.items())
def test_a_curse_is_played_at_once_and_goes_under_the_deck(kind, result):
    how = {"hands": {1: ["counter"]}, "charms": ONE_EACH, "hat": ["ravenclaw"], "levels": BOTS}
    game = Rig("r9", "ravenclaw", "hall", dice=[3], curses=[kind], **how).type(1, "roll")
    before = standing(game)
    assert changes(before, standing(game.type(1, "answer bill"))) == result
    assert (game.state.curse_deck[-1], game.view().turn) == (f"{kind}-1", 2)


@pytest.mark.parametrize(("kind", "result"), BACKFIRES.items())
def test_a_spell_that_harms_its_holder_is_played_at_once(kind, result):
    game = Rig("r1", "r30", dice=[4], spells=[kind], charms=ONE_EACH).type(1, "roll")
    assert standing(game)[1] == result
    assert game.happened(e.SpellBackfired)[0].seen_by(PUBLIC)
    assert game.asked == {1: "answer"}


def test_a_lost_turn_is_missed_once():
    how = {"curses": ["gated", *["lost"] * 3], "hat": ["ravenclaw"], "levels": BOTS[:2]}
    game = Rig("r9", "r33", **how).idle(1)
    assert ([event.seat for event in game.happened(e.TurnMissed)], game.asked) == ([2], {1: "roll"})
    assert game.idle(1).asked == {2: "roll"}


def test_the_snitch_gives_a_second_roll_which_takes_no_key_if_no_spell_is_held():
    game = Rig("r9", "r33", dice=[3, 3], hands={1: ["snitch"]}).type(1, "cast snitch", "roll")
    game.type(1, "answer charlie", "answer charlie")
    assert (game.place(1), len(game.charms(1)), game.asked) == ("r15", 4, {2: "roll"})


def test_a_lost_charm_goes_under_the_deck():
    game = Rig("r9", "r30", hands={1: ["bludger"]}, charms=ONE_EACH).type(1, "cast bludger")
    assert game.state.charm_deck[-1] == "wand"


def test_spells_are_secret_but_their_number_is_not():
    game = Rig("r1", "r30", dice=[3], spells=["cloak"]).type(1, "roll")
    assert (game.view(2).spell_counts[1], game.hand(1), game.hand(2)) == (1, ["cloak"], [])
    assert not any("cloak" in str(event) for v in (2, PUBLIC) for event in game.witnesses[v].events)


@pytest.mark.parametrize("place", ["r9", "dungeon", "gryffindor"])
def test_any_number_of_spells_may_come_before_the_roll_from_anywhere(place):
    game = Rig(place, "r30", hands={1: ["post", "post", "hermione"]}).type(1, *["cast post"] * 2)
    assert (len(game.charms(1)), game.asked) == (2, {1: "roll"})
    with pytest.raises(Illegal, match="another's turn"):
        game.type(1, "cast hermione")


def test_a_spell_waits_for_a_later_roll():
    game = Rig("r1", "r30", dice=[4]).type(1, "roll")
    with pytest.raises(Illegal):
        game.type(1, "cast post")


def test_a_spell_needs_its_aim_and_a_wasted_one_is_queried():
    game = Rig("r9", "r30", "hall", hands={1: ["leviosa"]}, charms=ONE_EACH)
    with pytest.raises(Ambiguous, match="Bob or Cy"):
        game.read(1, "cast leviosa")
    assert not game.read(1, "cast wingardium leviosa at bob").warning
    assert "do nothing" in game.read(1, "cast levi cy").warning


@pytest.mark.parametrize("typed", ["cast leviosa on", "cast leviosa on On", "cast leviosa at on"])
def test_a_spell_can_be_aimed_at_a_player_whose_name_is_a_joining_word(typed, monkeypatch):
    game = Rig("r9", "r30", "hall", hands={1: ["leviosa"]}, charms=ONE_EACH)
    at_bob = game.read(1, "cast leviosa at bob")
    monkeypatch.setitem(NAMES, 2, "On")
    assert game.read(1, typed) == at_bob


@pytest.mark.parametrize(("house", "losers"), [("gryffindor", [1, 4]), ("slytherin", [])])
def test_select_a_house_may_hit_your_own_or_nobody(house, losers):
    charms = {seat: ["owl"] for seat in (1, 2, 3, 4)}
    game = Rig(*["hall"] * 4, hands={1: ["inspection", "counter"]}, charms=charms, hat=[house])
    game.type(1, "cast inspection")
    assert [event.seat for event in game.happened(e.CharmLost)] == losers


def test_a_counter_spell_cancels_a_spell_and_both_cards_are_spent():
    game = Rig("r9", "r30", hands={1: ["snape", "counter"], 2: ["counter"]}).type(1, "cast snape")
    game.type(2, "counter")
    assert (game.place(2), game.hand(2), game.asked) == ("r30", [], {1: "roll"})
    assert list(game.state.spell_deck)[-2:] == ["snape-1", "counter-2"]


def test_it_shields_its_holder_alone_from_a_curse_that_another_set_off():
    how = {"hands": {5: ["counter"]}, "charms": {5: ["owl"], 6: ["owl"]}, "levels": ["easy"] * 6}
    game = Rig("r9", *["hall"] * 5, dice=[3], curses=["points"], hat=["slytherin"], **how)
    game.type(1, "roll", "answer bill").type(5, "pass", "counter")
    assert (game.charms(5), game.charms(6)) == (["owl"], [])


def test_it_does_not_stop_a_hermione():
    game = Rig("r9", "r30", dice=[3], hands={1: ["counter"], 2: ["hermione"]}).type(1, "roll")
    assert game.type(2, "hermione").asked == {1: "answer"}


@pytest.mark.parametrize("held", ["counter", "nimbus", None])
def test_every_target_with_any_spell_gets_the_same_window(held):
    game = Rig("r9", "r30", hands={1: ["snape"], 2: [held] if held else []}).type(1, "cast snape")
    if held:
        assert (game.asked, game.arbiter.pending[2].in_window) == ({2: "counter"}, True)
        assert ("counter" in [option.command for option in game.offer(2).options]) == (
            held == "counter"
        )
        game.wait()
    assert game.place(2) == "dungeon"


def test_a_player_may_have_a_spells_name():
    game = Rig("r9", "r30", "hall", hands={1: ["leviosa", "hermione", "snape"]}, charms=ONE_EACH)
    game.voice = lambda seat: Voice(seat, {1: "Ann", 2: "Hermione", 3: "Snape"})
    assert game.read(1, "cast leviosa Hermione").action.args == ("leviosa-1", "2")
    assert game.read(1, "cast tell snape snape").action.args == ("snape-1", "3")
    assert game.read(1, game.offer(1).options[-1].command).action.args[0] == "snape-1"


@pytest.mark.parametrize(("second", "is_asked"), [("easy", False), (None, True)])
def test_a_person_without_the_card_is_asked_only_if_another_person_could_tell(second, is_asked):
    hands, levels = {1: ["leg-locker"], 3: ["post"]}, ["easy", second, None]
    rig = Rig("r2", "r20", "r30", dice=[3], hands=hands, levels=levels)
    rig.submit(1, cast(rig.view(1).hand[0], 3))
    assert (rig.asked.get(3) == "counter") == is_asked
    (rig.wait() if is_asked else rig).type(1, "roll")
    assert (rig.asked.get(3) == "hermione") == is_asked and rig.asked[1] == "answer"
