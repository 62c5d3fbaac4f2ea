"""What no client can see. These tests alone in this folder know how the castle is built."""

import asyncio
import gc
import weakref

import pytest

from hogwarts_mud.runtime.low_priority import LowPriorityQueue
from tests.support.castle import PASSWORD
from tests.support.clock import FakeClock, settle


async def test_work_at_low_priority_goes_on_after_a_fault_and_countdowns_come_last():
    low_priority, done = LowPriorityQueue(FakeClock()), []
    low_priority.add(lambda: done.append("tick"), last=True)
    for job in (lambda: done.append(1), lambda: 1 / 0, lambda: done.append(2)):
        low_priority.add(job)
    await settle()
    assert done == [1, 2, "tick"]


async def test_on_a_busy_server_low_priority_work_still_gets_its_share():
    clock, done = FakeClock(), []
    low_priority = LowPriorityQueue(clock)

    def job():
        clock.time += 1
        done.append(clock.time)

    for _ in range(100):
        low_priority.add(job)
    clock.time += 40
    await asyncio.sleep(0)
    assert len(done) == 10
    await settle()


async def test_countdowns_thin_out_on_a_busy_loop_but_do_not_stop():
    clock, done = FakeClock(), []
    low_priority = LowPriorityQueue(clock)
    for _ in range(20):
        low_priority.add(lambda: done.append(clock.time), last=True)
    for _ in range(9):
        clock.time += 0.008
        await asyncio.sleep(0)
    assert done == pytest.approx([0.024, 0.048, 0.072])
    await settle()
    assert len(done) == 20


async def test_a_spectator_who_is_behind_is_caught_up_before_anything_else(hogwarts):
    ann, bob, eve = [await hogwarts.connect(name) for name in ("Ann", "Bob", "Eve")]
    await hogwarts.table(ann, bob)
    await eve.send("watch 1")
    put_off = []
    hogwarts.app.low_priority.add = lambda job, last=False: put_off.append(job)
    told = len(eve.events())
    await (ann if ann.decision else bob).auto()
    await ann.send("say there")
    assert len(eve.events()) == told
    for job in put_off:
        job()
    assert len(eve.events()) == len(hogwarts.replay("public")) > told
    assert eve.objects()[-1]["text"] == "Ann says: there"


async def test_a_finished_game_is_freed_without_the_garbage_collector(hogwarts):
    ann = await hogwarts.connect("Ann", "screen")
    for game in ("mystery", "trivia"):
        gc.disable()
        try:
            table = hogwarts.app.tables.get(await hogwarts.table(ann, bots=1, game=game))
            match = table.match
            held = list(map(weakref.ref, (table, match._arbiter, match.witnesses[1].view)))
            for _ in range(2):
                await ann.auto()
            await hogwarts.admin(f"end {ann.table}")
            del table, match
            await ann.send("leave")
            await hogwarts.clock.advance(2)
            await hogwarts.admin("audit")  # so that the journal's thread lets go of its last job
            assert [each() for each in held] == [None] * 3
        finally:
            gc.enable()


async def test_coming_back_reads_no_other_table(hogwarts):
    ann, bob = await hogwarts.connect("Ann"), await hogwarts.connect("Bob")
    own, other = [hogwarts.app.tables.get(await hogwarts.table(c, bots=1)) for c in (ann, bob)]
    code = ann.resume
    await ann.send("register Ann", "password1", "password1")
    await ann.drop()

    back = await hogwarts.connect()
    state, other.state = other.state, None  # so that reading it would be a fault
    assert "No open table" in (await back.refusal("resume abcdefghjk"))["text"]
    assert hogwarts.app.seating.seat_with(code)[0] is own
    await back.send("login Ann", "password1")
    other.state = state
    assert (back.table, len(back.objects("error"))) == (own.id, 1)


async def test_a_login_that_is_turned_away_in_a_rush_is_no_wrong_guess(castles, monkeypatch):
    hogwarts = await castles(guesses_per_account=1)
    await (await hogwarts.register()).drop()
    with monkeypatch.context() as rush:
        rush.setattr("hogwarts_mud.accounts.passwords._MOST_WAITING", 0)
        assert "Many people" in await (await hogwarts.connect()).send(f"login Harry {PASSWORD}")
    await hogwarts.login()
