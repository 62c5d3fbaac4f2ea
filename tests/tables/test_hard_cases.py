"""Things that go wrong in the middle of a game."""

from unittest.mock import patch

import pytest

from hogwarts_mud.games.mystery.rules import _Turn
from tests.support.client import first_label


@pytest.fixture
async def pair(hogwarts):
    """Ann and Bob at table 1, with two bots."""
    ann, bob = await hogwarts.connect("Ann"), await hogwarts.connect("Bob")
    await hogwarts.table(ann, bob, bots=2)
    return ann, bob


async def accuse_wrongly(hogwarts, client, *others):
    """Heads for the trapdoor from the start, and names a card from its own hand."""

    def can_accuse():
        return client.decision and any(
            each.startswith("accuse") for each in client.decision.options
        )

    while not can_accuse():
        await hogwarts.until_asked("move", client, *others)
        if not can_accuse() and '"error"' in await client.send("move trapdoor"):
            await client.auto()
    own = client.events("card_received")[0]["card"]
    await client.send(f"accuse {own} draco leviosa ron")
    assert client.events("trapdoor_opened")


@pytest.mark.parametrize("owed", ["move", "show"])
async def test_the_game_goes_on_when_a_player_leaves(hogwarts, pair, owed):
    ann, bob = pair
    await hogwarts.until_asked(owed, ann, bob)
    await ann.send("leave")
    assert "A bot stands in for Ann." in bob.news()
    over = await hogwarts.finish(bob)
    assert over["winner"]


@pytest.mark.parametrize("owed", ["move", "show"])
async def test_the_game_goes_on_when_a_player_drops(hogwarts, pair, owed):
    ann, bob = pair
    await hogwarts.until_asked(owed, ann, bob)
    await ann.drop()
    before = len(bob.events())
    await hogwarts.clock.advance(19)
    assert len(bob.events()) == before
    await hogwarts.clock.advance(1)
    assert len(bob.events()) > before
    assert await hogwarts.finish(bob)


async def test_the_game_goes_on_after_a_wrong_accusation_and_the_expelled_are_not_heard(hogwarts):
    ann, bob, cy = [await hogwarts.connect(name) for name in ("Ann", "Bob", "Cy")]
    outsider, spectator = await hogwarts.connect("Di"), await hogwarts.connect(only_watches=True)
    await hogwarts.table(ann, bob, cy)
    await spectator.send("watch 1")
    await accuse_wrongly(hogwarts, ann, bob, cy)
    await accuse_wrongly(hogwarts, bob, cy)
    await ann.send("say SPOILER one", "leave", "say SPOILER two")
    for typed in ("tell cy SPOILER", "tell di SPOILER", "name SPOILER"):
        await ann.refusal(typed)
    assert b"SPOILER one" in bob.output
    for other in (cy, outsider, spectator):
        assert b"SPOILER" not in other.output
        assert not other.events("trapdoor_opened")

    await hogwarts.finish(cy)
    assert bob.objects("game_over") == [{"type": "game_over", "id": 1, "winner": "Cy"}]
    await ann.send("say well played")
    assert "well played" in outsider.news()


@pytest.mark.parametrize("crash", [False, True])
async def test_a_restart_in_the_middle_of_a_hunch_changes_nothing(hogwarts, crash):
    ann = await hogwarts.connect("Ann")
    await hogwarts.table(ann, bots=3)
    await hogwarts.until_asked("show", ann)
    records = hogwarts.records()
    await hogwarts.restart(crash)

    await hogwarts.clock.advance(600)
    back = await hogwarts.resume(ann)
    assert await back.name() == "Ann"
    assert back.events() == ann.events()
    assert back.objects("decision") == ann.objects("decision")[-1:]
    assert hogwarts.records() == records
    assert await hogwarts.finish(back)


async def test_spectators_and_players_out_of_turn_are_refused(hogwarts, pair):
    await hogwarts.until_asked("move", *pair)
    watchers = [await hogwarts.connect(), await hogwarts.connect(only_watches=True)]
    records = hogwarts.records()
    for watcher in watchers:
        await watcher.send("watch ann")
        await watcher.refusal("hand")
    for client in (pair[1], *watchers):
        legal = pair[0].objects("decision")[-1]["options"][0]
        for typed in (legal, "2", "auto", "draw", "yes", "start", "addbot", "join 1"):
            await client.refusal(typed)
    for typed in ("say hi", "tell ann hi", "name Eve", "play mystery", "go library", "resume x"):
        assert "not act or talk" in (await watchers[1].refusal(typed))["text"]
    assert hogwarts.records() == records


async def test_a_second_connection_gets_the_public_view_only(hogwarts, pair):
    ann, bob = pair
    await hogwarts.until_asked("show", ann, bob)
    await ann.auto()
    again = await hogwarts.connect()
    await again.send("watch ann")
    assert [event["seq"] for event in again.events()] == list(range(1, len(again.events()) + 1))
    assert not again.events("card_received", "card_shown", "card_seen", "cards_hidden")
    for client in (ann, again):
        told = await client.send("replay 1")
        assert "shows a card" in told
        assert not any(secret in told for secret in ("It is ", " gets ", "Hidden", "seed was"))
    await hogwarts.finish(ann, bob)
    assert "Hidden under the trapdoor" in await again.send("replay 1")


async def test_a_number_typed_ahead_is_not_taken_for_the_next_decision(hogwarts):
    ann, bob = await hogwarts.connect("Ann", "pipe"), await hogwarts.connect("Bob")
    await hogwarts.table(ann, bob, bots=2)
    await hogwarts.play_until([ann, bob], lambda: first_label(ann).startswith("enter"))
    records = len(hogwarts.records())
    await ann.press("1\n1\n")
    assert ann.objects("error")[-1]["reason"] == "stale"
    assert len(hogwarts.records()) == records + 1


async def test_a_command_typed_ahead_is_not_taken_for_another_kind(hogwarts, pair):
    ann, _ = pair
    asked = await hogwarts.until_asked("visit", *pair)
    for typed in (
        "move potions",
        "show snape",
        "pass",
        "@999 leave",
        f"@{asked.id - 1} draw",
        "@x draw",
    ):
        await ann.refusal(typed)
    await ann.send(f"@{asked.id} draw")
    assert 1 in [event["seat"] for event in ann.events("hint_drawn")]
    assert ann.objects("error")[-2]["reason"] == "stale"


async def test_after_a_timeout_they_are_told_and_the_first_bare_number_is_refused(hogwarts):
    ann = await hogwarts.connect()
    await hogwarts.table(ann, bots=1)
    asked = await hogwarts.until_asked("move", ann)
    assert asked.seconds == 120
    await hogwarts.clock.advance(119.9)
    assert ann.decision is asked
    await hogwarts.clock.advance(0.1)
    assert ann.objects("decision_closed") == [{"type": "decision_closed", "id": asked.id}]
    assert "Your time ran out" in ann.news()
    assert ann.decision.id > asked.id
    assert (await ann.refusal("1"))["reason"] == "stale"
    assert '"event"' in await ann.send("1")


async def test_a_bot_stands_in_after_two_timeouts_until_they_type(hogwarts):
    ann = await hogwarts.connect("Ann")
    await hogwarts.table(ann, bots=1, pace="fast")
    await hogwarts.play_until([], lambda: "A bot stands in for Ann." in ann.news())
    assert len(ann.objects("decision_closed")) == 2
    asked = len(ann.objects("decision"))
    await hogwarts.clock.advance(5)
    assert len(ann.objects("decision")) == asked
    await ann.send("back")
    await hogwarts.play_until([], lambda: ann.decision)
    assert len(ann.objects("decision_closed")) == 2


async def test_a_yes_does_not_outlive_its_decision(hogwarts):
    ann = await hogwarts.connect(output="pipe")
    await hogwarts.table(ann, bots=1)
    await hogwarts.until_asked("move", ann)
    assert "Type `yes` or `no`" in await ann.send("move trapdoor")
    await hogwarts.clock.advance(120)
    assert "has closed" in await ann.send("yes")


async def test_autoshow_waits_as_long_as_a_bot(hogwarts):
    ann = await hogwarts.connect()
    await hogwarts.table(ann, bots=2, pace="slow")
    asked = await hogwarts.until_asked("show", ann)
    await ann.send("set autoshow on")
    await hogwarts.clock.advance(1.9)
    assert ann.decision is asked
    await hogwarts.clock.advance(0.1)
    assert ann.events("card_shown")[-1]["seat"] == 1
    assert "time ran out" not in ann.news()


async def test_a_silent_connection_gives_up_its_seat_and_name_to_its_owner(hogwarts, pair):
    ann, bob = pair
    asked = await hogwarts.until_asked("move", ann, bob)
    await hogwarts.clock.advance(50)
    back = await hogwarts.connect()
    await back.send(f"resume {ann.resume.upper()}")
    assert (await back.name(), back.decision.id, back.decision.seconds) == ("Ann", asked.id, 70)
    assert ann.status == 0


@pytest.mark.parametrize(("pace", "seconds"), [("instant", 1800), ("untimed", 7 * 86400)])
async def test_an_empty_table_pauses_and_is_then_abandoned(hogwarts, pace, seconds):
    timers = len(hogwarts.clock.timers)
    ann = await hogwarts.connect()
    await hogwarts.table(ann, bots=2, pace=pace)
    await ann.drop()
    records = hogwarts.records()
    await hogwarts.clock.advance(seconds - 1)
    assert hogwarts.records() == records
    await hogwarts.clock.advance(1)
    assert hogwarts.games("status") == ["abandoned"]
    assert (await hogwarts.tables(), len(hogwarts.clock.timers)) == ({}, timers)


async def test_an_untimed_seat_has_no_clock_and_no_stand_in(hogwarts):
    ann, bob = await hogwarts.connect(), await hogwarts.connect()
    await hogwarts.table(ann, bob, pace="untimed")
    assert (await hogwarts.until_asked("move", ann, bob)).seconds is None
    await ann.drop()
    before = bob.events()
    await hogwarts.clock.advance(30 * 86400)
    assert bob.events() == before


async def test_nobody_is_told_of_a_move_that_was_not_saved(hogwarts, pair):
    ann, bob = pair
    await hogwarts.until_asked("visit", ann, bob)
    before = ann.events(), bob.events()
    hogwarts.disk.fail()
    assert "could not be saved" in await ann.send("draw")
    assert (ann.events(), bob.events()) == before
    hogwarts.disk.mend()
    await ann.send("draw")
    await hogwarts.finish(ann, bob)
    assert hogwarts.replay("Ann") == ann.events()


@pytest.mark.parametrize("actor", ["person", "bot"])
async def test_a_bug_in_the_rules_stops_one_table_and_no_other(hogwarts, pair, caplog, actor):
    cy = await hogwarts.connect()
    await hogwarts.table(cy, bots=1, pace="fast")
    await hogwarts.until_asked("move", cy)
    if actor == "bot":
        await hogwarts.play_until([cy], lambda: not cy.decision)
    with patch.object(_Turn, "carry_out", side_effect=ZeroDivisionError):
        await hogwarts.finish(cy)
    assert "A fault in the server has stopped this game" in cy.output.decode()
    assert "ZeroDivisionError" in caplog.text
    assert hogwarts.games("status") == ["running", "abandoned"]
    assert await hogwarts.finish(*pair)
    await cy.send("play mystery")
    assert cy.table == 3


async def test_leaving_is_remembered_even_while_the_game_starts_and_over_a_restart(hogwarts):
    ann, bob = await hogwarts.connect("Ann"), await hogwarts.connect("Bob")
    await ann.send("host mystery pace=untimed")
    await bob.send("join 1")
    ann.feed("start\n")
    await bob.send("leave")
    await hogwarts.restart()
    assert await hogwarts.finish(await hogwarts.resume(ann))


async def test_handing_a_seat_to_a_bot_and_back_does_not_reset_the_clock(hogwarts):
    ann, bob = await hogwarts.connect(), await hogwarts.connect()
    await hogwarts.table(ann, bob, pace="fast")
    await hogwarts.until_asked("move", ann, bob)
    await hogwarts.clock.advance(25)
    await ann.send("leave", f"resume {ann.resume}")
    assert ann.decision.seconds == 5


@pytest.mark.parametrize(("how", "goes_on"), [("quit", False), ("leave", True)])
async def test_a_spectator_keeps_a_game_going_only_if_its_players_left_it(hogwarts, how, goes_on):
    ann, spectator = await hogwarts.connect(), await hogwarts.connect(only_watches=True)
    await ann.send("play mystery pace=instant", how)
    await spectator.send("watch 1")
    await hogwarts.clock.advance(600)
    assert bool(spectator.objects("game_over")) == goes_on


async def test_a_seat_can_be_taken_over_before_the_game_starts(hogwarts):
    ann, back = await hogwarts.connect("Ann"), await hogwarts.connect()
    await ann.send("host mystery")
    await back.send(f"resume {ann.resume}", "addbot", "start")
    assert back.objects("lineup")[0]["names"] == ["Ann", "Oak"]


async def test_a_game_that_cannot_be_saved_leaves_nobody_seated(hogwarts):
    ann = await hogwarts.connect()
    hogwarts.disk.fail()
    assert "could not be saved" in await ann.send("play mystery")
    assert (await ann.whereabouts(), await hogwarts.tables()) == ("in the Entrance Hall", {})
