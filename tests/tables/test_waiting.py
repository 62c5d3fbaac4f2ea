"""Who a game waits for, for how long, and what is said when it has not waited."""

import pytest

from tests.support.playing import DAY, HOUR, MINUTE, accuse_rightly, outcome, told
from tests.support.world import SETTINGS

PACE = SETTINGS.paces.normal


async def waiting_for_ann(hogwarts, pace="untimed"):
    """She is the host."""
    ann, bob = await hogwarts.register("Ann"), await hogwarts.register("Bob")
    await hogwarts.table(ann, bob, pace=pace)
    await hogwarts.until_asked("move", ann, bob)
    return ann, bob


@pytest.mark.parametrize("verb", ["kick", "standin"])
async def test_after_a_day_any_player_can_call_a_stand_in_for_a_host_who_has_gone(hogwarts, verb):
    ann, bob = await waiting_for_ann(hogwarts)
    await ann.send("away")
    await hogwarts.clock.advance(DAY - MINUTE)
    await bob.refusal(f"{verb} ann")
    await hogwarts.clock.advance(MINUTE)
    assert "A bot stands in for Ann." in await bob.ask(f"{verb} ann")
    assert "After 24 hours with no move, `standin Ann`" in told(bob)
    await accuse_rightly(hogwarts, bob)
    assert outcome(bob)["winner"] == "Bob"


async def test_one_who_is_here_but_never_moves_gets_a_stand_in_and_can_take_the_seat_back(hogwarts):
    ann, bob = await waiting_for_ann(hogwarts)
    await hogwarts.clock.advance(DAY)
    assert "A bot stands in for Ann." in await bob.ask("standin ann")
    await ann.send("back")
    await hogwarts.until_asked("move", bob, ann)
    await hogwarts.until_asked("move", ann, bob)
    assert "24 hours for a move" in (await bob.refusal("standin ann"))["text"]


async def test_the_day_for_a_move_is_counted_while_the_server_runs(hogwarts):
    await waiting_for_ann(hogwarts)
    await hogwarts.clock.advance(20 * HOUR)
    await hogwarts.restart(down=3 * DAY)
    bob = await hogwarts.login("Bob")
    assert "4.0 of them are left" in (await bob.refusal("standin ann"))["text"]
    await hogwarts.clock.advance(4 * HOUR)
    assert "A bot stands in for Ann." in await bob.ask("standin ann")


async def test_a_pause_that_all_agreed_to_uses_none_of_the_day_for_a_move(hogwarts):
    ann, bob = await waiting_for_ann(hogwarts)
    await hogwarts.clock.advance(DAY - MINUTE)
    for each in (ann, bob):
        await each.send("pause")
    await hogwarts.clock.advance(2 * DAY)
    assert "is paused" in (await bob.refusal("standin ann"))["text"]
    await bob.send("unpause")
    assert "0.1 of them are left" in (await bob.refusal("standin ann"))["text"]


async def test_pausing_while_the_other_is_away_gains_no_time_for_a_move(hogwarts):
    ann, bob = await waiting_for_ann(hogwarts)
    await bob.send("away")
    assert "The game is paused" in await ann.ask("pause")
    await hogwarts.clock.advance(DAY)
    assert "A bot stands in for Ann." in await bob.ask("resume", "unpause", "standin ann")


async def test_a_stand_in_is_called_only_by_a_player_and_for_one_who_is_waited_for(hogwarts):
    ann, _ = await waiting_for_ann(hogwarts)
    spectator = await hogwarts.connect()
    await spectator.send("watch 1")
    await hogwarts.clock.advance(2 * DAY)
    assert "not waiting for Bob" in (await ann.refusal("standin bob"))["text"]
    for typed in ("standin ann", "kick ann"):
        await spectator.refusal(typed)
    assert ann.decision


async def in_a_window(hogwarts, kind, *people, pace, bots=0):
    """Returns the person who is asked."""

    def asked():
        assert not outcome(people[0])
        return next((each for each in people if each.decision and each.decision.kind == kind), None)

    await hogwarts.table(*people, bots=bots, game="trivia", pace=pace)
    return await hogwarts.play_until(people, asked)


@pytest.mark.parametrize("kind", ["counter", "hermione"])
async def test_alone_with_bots_and_no_clock_a_window_waits(castles, kind):
    hogwarts = await castles(seed=8)  # in which the person holds each card when it is of use
    ann = await in_a_window(hogwarts, kind, await hogwarts.connect(), pace="untimed", bots=3)
    asked = ann.decision
    await hogwarts.clock.advance(HOUR)
    assert ann.decision == asked
    assert asked.seconds is None
    events = len(ann.events())
    await ann.send("pass")
    await hogwarts.clock.advance(MINUTE)
    assert len(ann.events()) > events


@pytest.mark.parametrize("pace", ["untimed", "normal"])
async def test_among_people_a_window_closes_and_says_so(hogwarts, pace):
    people = [await hogwarts.connect(name) for name in ("Ann", "Bob")]
    late = await in_a_window(hogwarts, "hermione", *people, pace=pace)
    await hogwarts.clock.advance(late.decision.seconds)
    assert "Your time ran out, so you passed." in told(late)


async def test_an_auto_that_comes_just_after_the_clock_does_not_play_the_next_decision(hogwarts):
    ann = await hogwarts.connect()
    await hogwarts.table(ann, bots=1)
    late = await hogwarts.until_asked("move", ann)
    await hogwarts.clock.advance(PACE.decision_seconds)
    asked, records = ann.decision, hogwarts.records()
    assert asked.id != late.id
    await ann.send("auto")
    assert hogwarts.records() == records
    assert ann.objects("error")[-1]["reason"] == "stale"
    await ann.send("auto")
    assert hogwarts.records() != records


async def test_an_auto_that_names_its_decision_is_taken_after_a_timeout(hogwarts):
    ann = await hogwarts.connect()
    await hogwarts.table(ann, bots=1)
    await hogwarts.until_asked("move", ann)
    await hogwarts.clock.advance(PACE.decision_seconds)
    await ann.auto()
    assert not ann.objects("error")


@pytest.mark.parametrize("whose", ["own", "other's"])
async def test_one_who_is_back_within_the_turn_has_missed_none(hogwarts, whose):
    ann, bob = await waiting_for_ann(hogwarts, "normal")
    await (ann if whose == "own" else bob).drop()
    back = await hogwarts.login("Ann" if whose == "own" else "Bob")
    assert "You missed no turn." in told(back)


async def test_ones_own_turn_is_not_missed_while_it_still_waits(hogwarts):
    ann, bob = await waiting_for_ann(hogwarts, "normal")
    await bob.drop()
    while ann.events("turn_began")[-1]["seat"] == 1:
        await ann.auto()
    back = await hogwarts.login("Bob")
    assert (back.decision.kind, "You missed no turn." in told(back)) == ("move", True), told(back)


async def test_a_turn_that_a_stand_in_finished_is_counted_as_missed(hogwarts):
    ann, bob = await waiting_for_ann(hogwarts, "normal")
    await ann.drop()
    await hogwarts.until_asked("move", bob)
    back = await hogwarts.login("Ann")
    assert "You missed 1 turn, and 1 of yours was played for you." in told(back)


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


async def test_an_untimed_seat_has_no_clock_and_no_stand_in(hogwarts):
    ann, bob = await hogwarts.connect(), await hogwarts.connect()
    await hogwarts.table(ann, bob, pace="untimed")
    assert (await hogwarts.until_asked("move", ann, bob)).seconds is None
    await ann.drop()
    before = bob.events()
    await hogwarts.clock.advance(30 * 86400)
    assert bob.events() == before


async def test_handing_a_seat_to_a_bot_and_back_does_not_reset_the_clock(hogwarts):
    ann, bob = await hogwarts.connect(), await hogwarts.connect()
    await hogwarts.table(ann, bob, pace="fast")
    await hogwarts.until_asked("move", ann, bob)
    await hogwarts.clock.advance(25)
    await ann.send("leave", f"resume {ann.resume}")
    assert ann.decision.seconds == 5


async def test_a_pause_needs_every_player_and_any_one_can_end_it(hogwarts, people):
    ann, bob, *_ = people
    await hogwarts.table(ann, bob, bots=1, pace="normal")
    await hogwarts.until_asked("move", ann, bob)
    await bob.send("pause")
    assert (ann.decision.kind, "paused" in (await hogwarts.tables())[1]) == ("move", False)
    await ann.send("pause")
    events = len(ann.events())
    await hogwarts.clock.advance(3600)
    assert "paused" in (await ann.refusal("auto"))["text"]
    await bob.send("unpause")
    assert (len(ann.events()), ann.decision.kind, ann.decision.seconds) == (events, "move", 120)


async def test_an_untimed_game_waits_days_while_its_players_come_and_go(hogwarts):
    ann, bob = [await hogwarts.register(name) for name in ("Ann", "Bob")]
    await hogwarts.table(ann, bob, pace="untimed")
    asked = await hogwarts.until_asked("move", ann, bob)
    assert "your turn: `resume 1`" in await ann.send("away", "tables")
    await ann.send("play trivia pace=untimed")
    await bob.drop()
    await ann.drop()
    await hogwarts.clock.advance(6 * 86400)
    ann = await hogwarts.login("Ann")
    assert (ann.table, b"also have a seat at table 1" in ann.output) == (2, True)
    await ann.send("away", "resume 1")
    assert ann.decision.id == asked.id
