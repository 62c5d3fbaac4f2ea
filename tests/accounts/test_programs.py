"""Accounts that are marked as programs: the label, the ratings, and what they are left out of."""

import asyncio
import json
import re

import pytest

from tests.support.castle import PASSWORD
from tests.support.playing import points, quiz_until, rating, win

MIXED = "not rated: people and programs are not rated against each other"


@pytest.fixture
async def hogwarts(castles, known_world):
    return await castles(world=known_world)


async def program(hogwarts, name="Robo"):
    client = await hogwarts.register(name)
    assert "is marked as a program" in await client.ask("program on", PASSWORD)
    return client


async def beat(hogwarts, winner, loser):
    """At the table that they have started. Both really play."""
    await quiz_until(hogwarts, lambda: len(winner.events("answered")) > 8, None, winner, loser)
    await win(hogwarts, winner, loser)


async def test_the_owner_confirms_and_only_an_operator_undoes_it(hogwarts):
    assert "needs an account" in await (await hogwarts.connect()).ask("program on")
    robo = await hogwarts.register("Robo")
    assert "help programs" in await robo.ask("program")
    assert "seat at table 1" in await robo.ask("host trivia", "program on")
    await robo.send("leave", "program on", "not the password")
    assert "[program]" not in await robo.ask("profile")
    await robo.send("program on", PASSWORD, "export")
    assert robo.objects("export")[0]["data"]["program"] is True
    assert "Only an operator" in await robo.ask("program off")
    assert ": program" in await hogwarts.admin("accounts list")

    await hogwarts.admin("accounts rename Robo Cog")
    assert "Cog [program]" in await robo.ask("who")
    await hogwarts.admin("accounts program Cog off")
    assert "[program]" not in await robo.ask("who", "profile")
    assert "accounts program Cog off" in await hogwarts.admin("audit")
    await hogwarts.admin("accounts delete Cog --yes")
    assert "Cog" not in await hogwarts.admin("audit")


async def test_it_is_labelled_in_the_castle_and_nobody_else_can_be(hogwarts):
    robo, ann = await program(hogwarts), await hogwarts.register("Ann")
    for asked in ("who", "look", "look Robo", "profile Robo"):
        assert "Robo [program]" in await ann.ask(asked)
    for said in ("say hi", "emote waves", "chat hi", "tell Ann hi", "owl Ann hi"):
        await robo.send(said)
        await ann.send(*["owls"] * said.startswith("owl"))
        heard = [each for each in ann.objects("text") if each.get("topic") == "said"][-1]
        assert "Robo [program]" in heard["text"]
        assert (heard["data"]["speaker"], heard["data"]["program"]) == ("Robo", True)
    for fake in ("emote [program] waves", "emote [ Pr0gram ] waves", "join 1 team=A[program]"):
        await ann.refusal(fake)
    assert "Owls (Robo [program])" in await robo.ask("host trivia team=Owls", "tables")
    assert "with Owls [program]" in await ann.ask("join 1")


async def test_a_game_with_people_is_labelled_and_not_rated(hogwarts, tmp_path):
    robo, ann = await program(hogwarts), await hogwarts.register("Ann")
    await robo.send("host trivia pace=instant")
    assert "with Robo [program]" in await ann.ask("set state on", "tables")
    assert MIXED in await ann.ask("join 1")
    await robo.send("start")
    assert [ann.objects(each)[-1]["programs"] for each in ("lineup", "state")] == [[1], [1]]
    await beat(hogwarts, robo, ann)
    assert "1st  Robo [program]: 0 house points" in await ann.ask("result")
    assert (await rating(robo), await rating(ann), await points(ann)) == (None, None, 2)
    for asked in ("history", "replay 1 text", "leaderboard trivia programs"):
        assert "Robo [program]" in await ann.ask(asked)
    assert "Robo" not in await ann.ask("leaderboard")
    hogwarts.run("export", 1, file := tmp_path / "game.json")
    assert [each.get("program") for each in json.loads(file.read_text())["players"]] == [True, None]
    assert "Robo [program] and Ann" in hogwarts.run("replay", file).stdout


async def test_a_rating_won_among_programs_is_never_shown_among_people(hogwarts):
    robo, cog = await program(hogwarts), await program(hogwarts, "Cog")
    await hogwarts.table(robo, cog, game="trivia")
    await beat(hogwarts, robo, cog)
    assert await rating(robo) > 1000 > await rating(cog)
    assert (await robo.ask("cup")).count(": 0 points") == 4
    await hogwarts.admin("accounts program Robo off")
    assert "Robo" not in await cog.ask("leaderboard", "leaderboard programs")
    assert await rating(robo) is None


async def test_marking_in_mid_game_labels_the_seat_and_moves_no_rating(hogwarts):
    robo, ann = await hogwarts.register("Robo"), await hogwarts.register("Ann")
    await hogwarts.table(robo, ann, game="trivia")
    await hogwarts.stop()
    for told in ("now marked as a program", "a program already"):
        done = await asyncio.to_thread(hogwarts.run, "accounts", "program", "Robo", "on")
        assert told in done.output
    await hogwarts.restart()
    code = ann.objects("table")[0]["resume"]
    robo = await hogwarts.connect()
    assert "Welcome back, Robo [program]" in await robo.ask(f"login Robo {PASSWORD}")
    assert "a person's seat" in await (await program(hogwarts, "Cog")).ask(f"resume {code}")
    ann = await hogwarts.login("Ann")
    assert ann.objects("lineup")[-1]["programs"] == [1]
    await beat(hogwarts, robo, ann)
    assert (await rating(robo), await rating(ann)) == (None, None)


async def test_one_who_has_left_a_game_cannot_slip_out_of_its_result(hogwarts):
    robo, ann = await hogwarts.register("Robo"), await hogwarts.register("Ann")
    await hogwarts.table(robo, ann, await hogwarts.register("Bob"), game="trivia")
    await robo.send("leave", "yes")
    assert "seat at table 1" in await robo.ask("program on")


async def test_a_curious_child_is_told_the_way_out_or_is_refused(hogwarts):
    kid = await hogwarts.register("Kid", output="plain")
    assert "press Enter" in await kid.ask("program on")
    assert "nothing was changed" in await kid.ask("")
    await hogwarts.admin("safetalk Kid on")
    assert "only an operator" in await kid.ask("program on")


async def test_a_waiting_table_is_rated_again_after_an_operators_change(hogwarts):
    robo, ann = await program(hogwarts), await hogwarts.register("Ann")
    await robo.send("host trivia")
    assert MIXED in await ann.ask("join 1")
    for change, told in [("Ann on", "is rated"), ("Ann off", MIXED), ("Robo off", "is rated")]:
        await hogwarts.admin(f"accounts program {change}")
        assert told in ann.news()


async def test_it_goes_on_with_a_puzzle_that_it_began_as_a_guest(hogwarts):
    await (await program(hogwarts)).send("quit")
    robo = await hogwarts.connect()
    await robo.send("daily quiz", "leave", f"login Robo {PASSWORD}", "daily quiz")
    assert robo.objects("lineup")[-1]["programs"] == [1]
    exported = json.loads(await hogwarts.admin("accounts export Robo"))
    assert [each["as_program"] for each in exported["games"]] == [1]


@pytest.mark.parametrize("game", ["trivia", "mystery"])
async def test_the_panels_label_it_and_shorten_the_label_to_fit(hogwarts, game):
    robo = await program(hogwarts, "Robotington")
    ann = await hogwarts.connect("Ann", output="screen")
    await hogwarts.table(robo, ann, bots=3, game=game)
    assert re.search(r"▲1 Rob\w*\[p\]", ann.screen)
    await ann.resize(160, 50)
    wanted = {
        "trivia": [", for Robotington [program] ─", "Robot[p]"],  # the question, and the piece
        "mystery": ["Robotington [program]'s hunch: "],
    }
    await hogwarts.play_until([robo, ann], lambda: all(x in ann.screen for x in wanted[game]))
