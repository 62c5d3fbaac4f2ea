"""Players who leave, drop, fall silent or are expelled, and what becomes of their seats."""

import pytest

from tests.support.playing import accuse_wrongly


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
    assert bob.objects("game_over") == [
        {"type": "game_over", "id": 1, "winner": "Cy", "winners": ["Cy"]}
    ]
    await ann.send("say well played")
    assert "well played" in outsider.news()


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


async def test_leaving_is_remembered_even_while_the_game_starts_and_over_a_restart(hogwarts):
    ann, bob = await hogwarts.connect("Ann"), await hogwarts.connect("Bob")
    await ann.send("host mystery pace=untimed")
    await bob.send("join 1")
    ann.feed("start\n")
    await bob.send("leave")
    await hogwarts.restart()
    assert await hogwarts.finish(await hogwarts.resume(ann))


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
