"""Work that nobody waits on is put off, but never for ever."""

import asyncio

import pytest

from hogwarts_mud.runtime.low_priority import LowPriorityQueue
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
