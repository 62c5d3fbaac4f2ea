"""Measuring the processor time of one command, on the event loop and in other threads."""

from collections.abc import Callable, Coroutine, Generator
from contextvars import ContextVar
from functools import partial
from types import coroutine
from typing import Any, TypeVar

T = TypeVar("T")


class Meter:
    def __init__(self, thread_time: Callable[[], float]) -> None:
        self._thread_time = thread_time
        self.seconds = 0.0

    def call(self, work: Callable[[], T]) -> T:
        began = self._thread_time()
        try:
            return work()
        finally:
            self.seconds += self._thread_time() - began

    async def run(self, work: Coroutine[Any, Any, T]) -> T:
        """Counts the coroutine's own steps and its `metered` jobs, but not its waiting."""
        token = _RUNNING.set(self)
        try:
            return await self._step_through(work)
        finally:
            _RUNNING.reset(token)

    @coroutine
    def _step_through(self, work: Coroutine[Any, Any, T]) -> Generator[Any, Any, T]:
        step = partial(work.send, None)
        while True:
            try:
                future = self.call(step)
            except StopIteration as done:
                result: T = done.value
                return result
            try:
                step = partial(work.send, (yield future))
            except BaseException as error:
                step = partial(work.throw, error)


_RUNNING: ContextVar[Meter | None] = ContextVar("meter", default=None)


def metered(job: Callable[[], T]) -> Callable[[], T]:
    """The job, to be run in another thread and counted for the command that is running now."""
    meter = _RUNNING.get()
    return partial(meter.call, job) if meter else job
