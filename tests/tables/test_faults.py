"""A failed write or a bug in the rules tells nobody anything false, and stops no other table."""

from unittest.mock import patch

import pytest

from hogwarts_mud.games.mystery.game import Mystery
from hogwarts_mud.games.mystery.rules import _Turn
from tests.support.playing import points, win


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


@pytest.mark.parametrize("landing", [False, True])
async def test_a_move_is_asked_for_again_only_if_it_was_not_saved(hogwarts, pair, landing):
    ann, bob = pair
    await hogwarts.until_asked("visit", ann, bob)
    asked = ann.decision.id
    hogwarts.disk.fail(1, landing)
    assert "If you are asked again" in await ann.send("draw")
    await hogwarts.clock.advance(10)
    assert [each["id"] for each in ann.objects("decision")].count(asked) == (1 if landing else 2)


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


async def test_a_game_that_cannot_be_saved_leaves_nobody_seated(hogwarts):
    ann = await hogwarts.connect()
    hogwarts.disk.fail()
    assert "could not be saved" in await ann.send("play mystery")
    assert (await ann.whereabouts(), await hogwarts.tables()) == ("in the Entrance Hall", {})


async def test_a_full_disk_stops_play_and_the_clock_and_play_goes_on_when_it_clears(hogwarts):
    ann = await hogwarts.connect("Ann")
    await hogwarts.table(ann, bots=3)
    hogwarts.disk.fill()
    await hogwarts.play_until([ann], lambda: b"cannot save just now" in ann.output)
    await hogwarts.clock.advance(1000)
    assert ann.events() == hogwarts.replay("Ann")
    assert b"time ran out" not in ann.output
    hogwarts.disk.mend()
    await hogwarts.clock.advance(3)
    assert b"saved again" in ann.output
    await hogwarts.finish(ann)
    assert hogwarts.run("verify", 1).exit_code == 0


async def test_a_write_that_was_reported_failed_but_landed_is_taken_up(hogwarts):
    ann = await hogwarts.connect("Ann")
    await hogwarts.table(ann, bots=1)
    await hogwarts.until_asked("move", ann)
    records = len(hogwarts.records())
    hogwarts.disk.fail(landing=True)
    await ann.first_option()
    assert len(hogwarts.records()) > records
    hogwarts.disk.mend()
    await hogwarts.clock.advance(3)
    await hogwarts.finish(ann)
    assert hogwarts.run("verify", 1).exit_code == 0


async def test_a_bug_in_a_games_state_stops_the_table_and_strands_nobody(hogwarts, pair, caplog):
    ann, bob = pair
    with patch.object(Mystery, "state", side_effect=ZeroDivisionError):
        await ann.send("set state on")
        await bob.drop()
    assert "A fault in the server has stopped this game" in ann.output.decode()
    assert "ZeroDivisionError" in caplog.text
    assert "Bob" not in await ann.ask("who")


async def test_a_winning_move_that_landed_all_the_same_tells_of_its_points(castles, known_world):
    hogwarts = await castles(world=known_world)
    ann = await hogwarts.register("Ann")
    await hogwarts.table(ann, bots=1, game="trivia")
    append = hogwarts.app.store.append

    async def append_and_fail_at_the_end(write):
        hogwarts.disk.fail(int(bool(write.record.ending)), landing=True)
        return await append(write)

    with patch.object(hogwarts.app.store, "append", append_and_fail_at_the_end):
        assert await win(hogwarts, ann) == "Ann"
    (result,) = (each["data"] for each in ann.objects("text") if each.get("topic") == "result")
    assert result["points"] == await points(ann) > 0
