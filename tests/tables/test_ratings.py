"""Which games are rated, for whom, and what cannot be farmed."""

import re

import pytest

from tests.support.castle import PASSWORD
from tests.support.playing import (
    DAY,
    accuse_rightly,
    accuse_wrongly,
    dawdle,
    outcome,
    points,
    questions,
    quiz_until,
    rating,
    start_in_teams,
    told,
    win,
)

START = 1000


@pytest.fixture
async def hogwarts(castles, known_world):
    return await castles(world=known_world)


@pytest.fixture
async def pair(hogwarts):
    return await hogwarts.register("Ann"), await hogwarts.register("Bob")


def is_rated(client):
    return client.objects("table")[-1]["rated"]


async def play_a_while(hogwarts, *clients):
    """Long enough for each to have really played. Nobody scores."""
    await quiz_until(hogwarts, lambda: len(clients[0].events("answered")) > 8, None, *clients)


async def test_a_game_played_out_on_the_standard_terms_is_rated(hogwarts, pair):
    ann, bob = pair
    await hogwarts.table(ann, bob, game="trivia")
    await play_a_while(hogwarts, ann, bob)
    assert await win(hogwarts, ann, bob) == "Ann"
    assert await rating(ann) > START > await rating(bob)
    assert (await points(ann), await points(bob)) == (17, 2)


@pytest.mark.parametrize("verb", ["register", "login"])
async def test_a_loss_cannot_be_passed_to_another_account_by_the_seats_code(hogwarts, pair, verb):
    ann, bob = pair
    if verb == "login":
        await (await hogwarts.register("Scapegoat")).drop()
    await hogwarts.table(ann, bob, game="trivia")
    await play_a_while(hogwarts, ann, bob)
    await ann.drop()
    guest = await hogwarts.resume(ann)
    await guest.send(f"{verb} Scapegoat {PASSWORD}")
    assert await win(hogwarts, bob, guest) == "Bob"
    assert await rating(bob, "Scapegoat") is None
    assert await rating(bob, "Ann") < START


@pytest.mark.parametrize("verb", ["register", "login"])
async def test_signing_in_during_a_game_does_not_make_it_rated(hogwarts, verb):
    if verb == "login":
        await (await hogwarts.register("Ann")).drop()
    guest, bob = await hogwarts.connect(), await hogwarts.register("Bob")
    await hogwarts.table(guest, bob, game="trivia")
    await play_a_while(hogwarts, guest, bob)
    said = await guest.ask(f"{verb} Ann {PASSWORD}")
    assert await win(hogwarts, guest, bob) == "Ann"
    assert (await rating(guest), await rating(bob), await points(guest)) == (None, None, 0)
    assert "will not count" in said


async def test_everyone_is_shown_before_the_start_whether_it_is_rated(hogwarts):
    ann, guest = await hogwarts.register("Ann"), await hogwarts.connect()
    await ann.send("host trivia")
    await guest.send("join 1")
    for client, typed, rated, news in [
        (guest, f"register Bob {PASSWORD}", True, "is rated, for Ann and Bob"),
        (ann, "adjust bob charms=9", False, "charms=9 is not one of the standard terms"),
        (ann, "adjust charms=6", True, "is rated, for Ann and Bob"),
    ]:
        assert (is_rated(ann), is_rated(guest)) == (not rated, not rated)
        ann.news(), guest.news()
        client.feed(f"{typed}\n")
        await hogwarts.clock.advance(0)
        assert (news in ann.news(), news in guest.news()) == (True, True)
        assert (is_rated(ann), is_rated(guest)) == (rated, rated)
        assert ("rated" in (await hogwarts.tables())[1]) == rated
    await guest.send("leave")
    assert not is_rated(ann)


@pytest.mark.parametrize(
    ("options", "changes"),
    [
        ("", ["adjust ann charms=1", "adjust bob charms=10"]),
        ("charms=2", []),
        ("final=off", []),
        ("pack=quiz", []),
    ],
    ids=["handicap", "short", "no final", "pack"],
)
async def test_a_game_on_other_terms_is_not_rated(hogwarts, pair, options, changes):
    ann, bob = pair
    hogwarts.add_pack("quiz", questions(3))
    await ann.send(f"host trivia pace=instant {options}")
    await bob.send("join 1")
    await ann.send(*changes, "start")
    await play_a_while(hogwarts, ann, bob)
    assert await win(hogwarts, ann, bob) == "Ann"
    assert (await rating(ann), await rating(bob)) == (None, None)
    assert "is not one of the standard terms" in told(bob)


async def test_two_against_one_is_not_rated(hogwarts, pair):
    ann, bob = pair
    await ann.send("host trivia")
    await bob.send("join 1")
    await (await hogwarts.connect()).send("join 1 team=ann")
    await ann.send("start")
    assert ("teams are of different sizes" in told(bob), is_rated(bob)) == (True, False)


async def test_walkovers_earn_nothing(hogwarts, pair):
    ann, bob = pair
    for _ in range(4):
        await hogwarts.table(ann, bob, game="trivia")
        await bob.send("leave")
        await win(hogwarts, ann)
    assert (await points(ann), await rating(ann)) == (0, None)
    assert ("walkover" in told(ann), await rating(bob) < START) == (True, True)


async def test_leaving_a_game_that_one_has_played_does_not_rob_the_winner(hogwarts, pair):
    ann, bob = pair
    await hogwarts.table(ann, bob, game="trivia")
    await quiz_until(hogwarts, lambda: len(ann.events("answered")) > 24, None, ann, bob)
    await bob.send("leave")
    assert await win(hogwarts, ann) == "Ann"
    assert await rating(ann) > START > await rating(bob)


async def test_two_accounts_have_three_rated_games_a_day_even_over_a_restart(hogwarts, pair):
    (ann, bob), ratings = pair, []
    for number in range(5):
        if number >= 3:
            await hogwarts.restart(down=DAY * (number - 3))
            ann, bob = await hogwarts.login("Ann"), await hogwarts.login("Bob")
        await hogwarts.table(ann, bob, game="trivia")
        await win(hogwarts, ann, bob)
        ratings.append(await rating(bob))
    assert ratings[0] != ratings[1] != ratings[2] == ratings[3] != ratings[4]


async def test_an_account_earns_at_most_a_hundred_points_a_day(hogwarts):
    ann = await hogwarts.register("Ann")

    async def quick_win():
        await ann.send("play trivia bots=1 level=easy pace=instant charms=1,10 final=off")
        await win(hogwarts, ann)

    for _ in range(10):
        await quick_win()
    assert await points(ann) == 100
    await hogwarts.clock.advance(DAY)
    await quick_win()
    assert await points(ann) == 112


async def test_a_win_mostly_by_auto_earns_no_rating_and_no_place_on_the_leaderboard(hogwarts, pair):
    ann, bob = pair
    await hogwarts.table(ann, bob)
    while len(ann.events("turn_began")) < 60:
        await (ann.auto() if ann.decision else dawdle(bob))
    assert not ann.events("accused")
    await accuse_rightly(hogwarts, ann, bob)
    assert outcome(ann)["winner"] == "Ann"
    assert (await rating(ann, game="mystery"), await points(ann, game="mystery")) == (None, 0)
    assert "Ann" not in await ann.ask("leaderboard mystery")
    assert "a bot or the clock made most" in told(ann)


async def test_a_win_by_a_stand_in_earns_no_points(hogwarts, pair):
    ann, bob = pair
    await hogwarts.table(ann, bob, game="mystery help=deductions")
    await ann.drop()
    await hogwarts.clock.advance(20)
    while not outcome(bob):
        await dawdle(bob)
    assert outcome(bob)["winner"] == "Ann"
    assert await points(bob, "Ann", "mystery") == 0


async def test_a_loss_by_auto_still_counts(hogwarts, pair):
    await hogwarts.table(*pair)
    await accuse_rightly(hogwarts, *pair)
    assert await rating(pair[0], "Bob", "mystery") < START


async def test_the_help_states_the_rules(hogwarts):
    said = await (await hogwarts.connect()).ask("help ratings")
    assert re.search(r"settled at its start.*3\s+rated games.*loss always counts", said, re.S)


async def test_a_losing_team_gains_nothing_when_one_of_it_leaves(castles, known_world):
    hogwarts = await castles(world=known_world)
    ann, bob, cyd, dee = [await hogwarts.register(name) for name in ("Ann", "Bob", "Cyd", "Dee")]
    await start_in_teams([ann, bob], [cyd, dee])
    await quiz_until(hogwarts, lambda: len(ann.events("answered")) > 14, None, ann, cyd)
    await dee.send("leave")
    await win(hogwarts, ann, cyd)
    assert await rating(cyd) == await rating(dee) < 1000 < await rating(ann)


async def test_a_team_with_a_guest_is_not_rated_against_one_without(hogwarts):
    ann, bob, cyd = [await hogwarts.register(name) for name in ("Ann", "Bob", "Cyd")]
    await start_in_teams([ann, bob], [cyd, await hogwarts.connect("Gus")])
    assert not ann.objects("table")[-1]["rated"]
    assert "different numbers of accounts" in told(ann)


async def test_losing_together_to_a_bot_raises_no_rating(castles, known_world):
    hogwarts = await castles(world=known_world)
    ann, bob = await hogwarts.register("Ann"), await hogwarts.register("Bob")
    await hogwarts.table(ann, bob, bots=1, game="trivia")
    assert (await quiz_until(hogwarts, lambda: outcome(ann), None, ann, bob))["winner"] == "Oak"
    assert [await rating(each) for each in (ann, bob)] == [1000, 1000]


async def test_a_loser_who_played_and_then_leaves_does_not_cancel_the_win(castles, known_world):
    hogwarts = await castles(world=known_world)
    ann, bob = await hogwarts.register("Ann"), await hogwarts.register("Bob")
    await hogwarts.table(ann, bob, game="trivia")
    await quiz_until(hogwarts, lambda: len(ann.events("answered")) > 8, None, ann, bob)
    await bob.send("leave")
    await quiz_until(hogwarts, lambda: len(ann.events("answered")) > 24, None, ann)
    assert (await win(hogwarts, ann), await points(ann)) == ("Ann", 17)


async def test_a_guest_who_registers_during_a_game_can_still_be_kicked(hogwarts):
    ann, gus = await hogwarts.register("Ann"), await hogwarts.connect("Gus")
    await hogwarts.table(ann, gus, pace="untimed")
    await gus.send(f"register Gus {PASSWORD}")
    assert "Gus is out of the game" in await ann.ask("kick Gus")


async def test_leaving_once_expelled_is_finishing(hogwarts, pair):
    ann, bob = pair
    await hogwarts.table(ann, bob)
    while not (bob.decision and any("accuse" in each for each in bob.decision.options)):
        if not (bob.decision and bob.decision.kind == "move"):
            await dawdle(bob if bob.decision else ann)
        elif '"error"' in await bob.send("move trapdoor"):
            await dawdle(bob)
    await accuse_wrongly(hogwarts, bob, ann)
    await bob.send("leave")
    await accuse_rightly(hogwarts, ann)
    assert await points(bob, game="mystery") == 2
    assert "stands in" not in told(ann)


async def test_bots_play_to_the_end_for_one_who_left_once_expelled(hogwarts):
    ann = await hogwarts.register("Ann")
    await hogwarts.table(ann, bots=3, pace="normal")
    while not (ann.decision and any("accuse" in each for each in ann.decision.options)):
        if not ann.decision:
            await hogwarts.clock.advance(1)
        elif ann.decision.kind != "move" or '"error"' in await ann.send("move trapdoor"):
            await dawdle(ann)
    await accuse_wrongly(hogwarts, ann)
    await ann.send("leave")
    assert hogwarts.games("status") == ["running"]
    await hogwarts.clock.advance(1700)
    assert hogwarts.games("status") == ["finished"]


@pytest.mark.parametrize("going", ["leave", "quit"])
async def test_a_stand_ins_win_is_said_to_be_one(hogwarts, pair, going):
    ann, bob = pair
    await hogwarts.table(ann, bob, game="mystery help=deductions")
    await bob.send(going)
    await hogwarts.clock.advance(20)
    while not outcome(ann):
        await dawdle(ann)
    assert outcome(ann)["winner"] == "Bob"
    assert "That win was a stand-in's, playing for Bob." in told(ann)
