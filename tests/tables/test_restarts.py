"""All that a table knows outlasts a restart, and no wait runs while the server is down."""

import re

import pyte
import pytest

from tests.support.castle import PASSWORD
from tests.support.playing import DAY, MINUTE, told

either_way = pytest.mark.parametrize("crash", [False, True], ids=["shutdown", "crash"])


@pytest.fixture
async def pair(hogwarts):
    return await hogwarts.register("Ann"), await hogwarts.register("Bob")


async def all_go(*clients):
    for client in clients:
        await client.drop()


@either_way
async def test_a_paused_game_waits_its_seven_days_over_a_restart(hogwarts, pair, crash):
    await hogwarts.table(*pair, pace="normal")
    for each in pair:
        await each.send("pause")
    await all_go(*pair)
    await hogwarts.restart(crash)
    await hogwarts.clock.advance(7 * DAY - MINUTE)
    assert hogwarts.games("status") == ["running"]
    await hogwarts.clock.advance(2 * MINUTE)
    assert hogwarts.games("status") == ["abandoned"]


async def test_a_paused_game_is_still_paused_when_its_players_are_back(hogwarts, pair):
    await hogwarts.table(*pair, pace="normal")
    for each in pair:
        await each.send("pause")
    await hogwarts.restart()
    ann, bob = await hogwarts.login("Ann"), await hogwarts.login("Bob")
    records = hogwarts.records()
    await hogwarts.clock.advance(10 * MINUTE)
    assert (ann.decision, bob.decision, hogwarts.records()) == (None, None, records)
    await bob.send("unpause")
    assert ann.decision or bob.decision


@pytest.mark.parametrize(("pace", "wait"), [("normal", 30 * MINUTE), ("untimed", 7 * DAY)])
async def test_a_wait_goes_on_from_where_it_was_however_long_the_server_is_down(
    hogwarts, pair, pace, wait
):
    await hogwarts.table(*pair, pace=pace)
    await all_go(*pair)
    for _ in range(2):
        await hogwarts.clock.advance(wait / 3)
        await hogwarts.restart(down=30 * DAY)
    await hogwarts.clock.advance(wait / 3 - MINUTE)
    assert hogwarts.games("status") == ["running"]
    await hogwarts.clock.advance(2 * MINUTE)
    assert hogwarts.games("status") == ["abandoned"]


async def test_a_crash_forgets_little_of_a_wait_and_never_shortens_it(hogwarts, pair):
    await hogwarts.table(*pair, pace="normal")
    await all_go(*pair)
    await hogwarts.clock.advance(20 * MINUTE)
    await hogwarts.restart(crash=True, down=DAY)
    await hogwarts.clock.advance(9 * MINUTE)
    assert hogwarts.games("status") == ["running"]
    await hogwarts.clock.advance(7 * MINUTE)
    assert hogwarts.games("status") == ["abandoned"]


@either_way
async def test_a_stand_in_plays_on_after_a_restart(hogwarts, pair, crash):
    ann, bob = pair
    await hogwarts.table(ann, bob)
    await bob.drop()
    await hogwarts.clock.advance(20)
    assert "A bot stands in for Bob." in told(ann)
    await hogwarts.restart(crash)
    ann = await hogwarts.login("Ann")
    for _ in range(8):  # with no time passing
        assert ann.decision
        await ann.auto()


@either_way
async def test_a_gathering_table_is_as_it_was_and_its_people_come_back_to_it(hogwarts, crash):
    ann, bob = await hogwarts.register("Ann"), await hogwarts.connect("Bob")
    await ann.send("host trivia pace=slow final=off", "addbot easy", "adjust ann charms=3")
    await bob.send("join 1 team=Owls")
    before = await hogwarts.tables()
    await hogwarts.restart(crash, down=DAY)
    assert await hogwarts.tables() == before
    ann = await hogwarts.login("Ann")
    assert "Bob is not here" in (await ann.refusal("start"))["text"]
    bob = await hogwarts.resume(bob)
    await ann.send("start")
    assert bob.objects("lineup")[-1]["names"] == ["Ann", "Oak", "Owls"]
    assert bob.events("terms_agreed")[0]["targets"] == [3, 6, 6]


async def test_a_gathering_table_does_not_wait_for_ever_after_a_restart(hogwarts, pair):
    ann, bob = pair
    await ann.send("host mystery")
    await bob.send("join 1")
    await (await hogwarts.connect()).send("host trivia")
    await hogwarts.restart()
    bob = await hogwarts.login("Bob")
    await hogwarts.clock.advance(3 * MINUTE)
    assert "Ann has not come back" in told(bob)
    await bob.send("addbot", "start", "pause")
    await hogwarts.clock.advance(30 * MINUTE)
    assert (list(await hogwarts.tables()), hogwarts.games("players")) == ([1], [["Bob", "Oak"]])


@either_way
async def test_invitations_outlast_a_restart_and_pass_to_nobody_else(hogwarts, pair, crash):
    (ann, _), cy = pair, await hogwarts.connect("Cy")
    await ann.send("host mystery private", "invite bob", "invite cy")
    way_in = re.search(r"invites you.*(join [\w ]+)", told(cy))[1]
    await hogwarts.restart(crash)
    for stranger in [await hogwarts.connect() for _ in range(4)]:
        assert "private" in (await stranger.refusal("join 1"))["text"]
    assert "You sit down at table 1" in await (await hogwarts.login("Bob")).ask("join 1")
    assert "You sit down at table 1" in await (await hogwarts.connect()).ask(way_in)


async def test_an_account_that_was_sent_away_stays_so_after_a_restart(hogwarts, pair):
    ann, bob = pair
    await ann.send("host mystery")
    await bob.send("join 1")
    await ann.send("kick bob")
    await hogwarts.restart()
    assert "sent you away" in (await (await hogwarts.login("Bob")).refusal("join 1"))["text"]


async def test_a_tables_number_is_never_given_again(hogwarts):
    ann = await hogwarts.connect()
    await ann.send("host mystery", "leave", "host mystery", "leave")
    await hogwarts.restart(crash=True)
    assert "You open table 3" in await (await hogwarts.connect()).ask("host trivia")


async def test_strangers_guesses_after_a_restart_do_not_lock_the_owner_out(hogwarts):
    await hogwarts.register("Ann", address="192.0.2.1")
    await hogwarts.restart()
    stranger = await hogwarts.connect(address="192.0.2.66")
    await stranger.send(*["login Ann a wrong guess"] * 5)
    assert "Too many" in await stranger.ask(f"login Ann {PASSWORD}")
    owner = await hogwarts.connect(address="192.0.2.1")
    assert "Welcome back" in await owner.ask(f"login Ann {PASSWORD}")


@pytest.mark.parametrize("output", ["screen", "plain"])
@pytest.mark.parametrize("lines", [["play mystery"], ["host mystery"]], ids=["game", "gathering"])
async def test_the_farewell_has_the_way_back_whole_on_one_row(hogwarts, output, lines):
    ann = await hogwarts.connect(output=output)
    await ann.send(*lines)
    await hogwarts.stop()
    window = pyte.Screen(80, 24)
    pyte.Stream(window).feed(ann.news())
    assert any(f"resume {ann.resume}" in row for row in window.display), window.display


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


async def test_a_tables_adjustments_outlast_a_restart(hogwarts):
    await (await hogwarts.connect()).send("play trivia bots=1 charms=2,3 final=off")
    await hogwarts.restart()
    assert "charms=2,3, final=off" in await (await hogwarts.connect()).send("tables")


async def test_after_a_restart_a_clock_waits_for_its_player(hogwarts):
    ann, bob = await hogwarts.connect("Ann"), await hogwarts.connect("Bob")
    await hogwarts.table(ann, bob, pace="fast")
    await hogwarts.until_asked("move", bob, ann)
    await hogwarts.restart()
    back = await hogwarts.resume(ann)
    await hogwarts.clock.advance(179)
    assert back.events() == ann.events()
    await hogwarts.clock.advance(2)
    assert len(back.events()) > len(ann.events())
