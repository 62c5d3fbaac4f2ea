"""Threads for work that is too slow for the event loop."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from itertools import count
from queue import PriorityQueue
from typing import Any, TypeVar

from hogwarts_mud.runtime.meter import metered
from hogwarts_mud.runtime.priority import MOVES
from hogwarts_mud.runtime.slices import Sliced

T = TypeVar("T")


class Worker:
    """One thread. The job that has had least of its time goes next, so short ones never queue."""

    def __init__(self, name: str, starts_at_once: bool = True) -> None:
        """Later slices give way to moves, and so does the first unless it `starts_at_once`."""
        self._starts_at_once = starts_at_once
        self._thread = ThreadPoolExecutor(1, name)
        self._jobs: PriorityQueue[tuple[float, int, Callable[[], None], Future[Any]]] = (
            PriorityQueue()
        )
        self._order = count()

    async def call(self, work: Callable[[], T]) -> T:
        """Runs work that is short enough to be one slice."""

        def whole() -> Sliced[T]:
            yield from ()
            return work()

        return await self.run(whole())

    async def run(self, slices: Sliced[T]) -> T:
        result: Future[T] = Future()
        result.set_running_or_notify_cancel()
        self._add(0, metered(partial(next, slices)), result)
        return await asyncio.wrap_future(result)

    def _add(self, used: float, step: Callable[[], None], result: Future[Any]) -> None:
        self._jobs.put((used, next(self._order), step, result))
        self._thread.submit(self._run_a_slice)

    def _run_a_slice(self) -> None:
        used, _, step, result = self._jobs.get()
        if used or not self._starts_at_once:
            MOVES.wait_for_claims()
        began = time.perf_counter()
        try:
            step()
        except StopIteration as done:
            result.set_result(done.value)
        except Exception as error:
            result.set_exception(error)
        else:
            self._add(used + time.perf_counter() - began, step, result)


FOR_BOTS = Worker("bots", starts_at_once=False)  # their own, so that no advice holds up a game
FOR_PEOPLE = Worker("advice")
