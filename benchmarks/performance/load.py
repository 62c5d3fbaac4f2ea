"""Work that arrives at a fixed rate, and what it cost.

Every latency runs from when the work was due, so a stall counts against all that it delays.
"""

import asyncio
import math
import os
import re
import time
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import cycle
from pathlib import Path
from statistics import median_low
from typing import TypeAlias, TypeVar

from endurance.harness import TIMEOUT_SECONDS, RunFailed

from performance.terminal import Terminal

T = TypeVar("T")
_AT_ONCE = 16  # while setting up


class Latencies:
    """In milliseconds. All that was sent must be answered, so none can drop out of the count."""

    def __init__(self) -> None:
        self.values: list[float] = []
        self.sent = 0

    def timer(self, due: float, answers: int = 1) -> Callable[[float], None]:
        """To be called with the time of each answer. The last one counts."""
        self.sent += 1

        def answered(at: float) -> None:
            nonlocal answers
            if not (answers := answers - 1):
                self.values.append((at - due) * 1000)

        return answered

    async def complete(self) -> None:
        await wait_until(lambda: len(self.values) == self.sent, "some input was never answered")

    def figures(self, name: str) -> dict[str, float]:
        ranked, shares = sorted(self.values), {"p50": 0.5, "p99": 0.99, "worst": 1}
        return {f"{name} {k}": ranked[math.ceil(v * len(ranked)) - 1] for k, v in shares.items()}


Work: TypeAlias = Awaitable[Latencies]


async def wait_until(condition: Callable[[], bool], otherwise: str) -> None:
    limit = time.monotonic() + TIMEOUT_SECONDS
    while not condition():
        if time.monotonic() > limit:
            raise RunFailed(otherwise)
        await asyncio.sleep(0.01)


async def at_rate(rate: float, count: int, send: Callable[[float], object]) -> None:
    began = time.monotonic()
    for number in range(count):
        due = began + number / rate
        while (early := due - time.monotonic()) > 0:
            await asyncio.sleep(max(early, 0.001))  # the loop's timers count whole milliseconds
        send(due)


async def for_each(items: Iterable[T], step: Callable[[T], Awaitable[object]]) -> None:
    left = iter(items)

    async def work() -> None:
        for item in left:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                await step(item)

    async with asyncio.TaskGroup() as group:
        for _ in range(_AT_ONCE):
            group.create_task(work())


async def keys(terminals: Sequence[Terminal], rate: float, seconds: float) -> Latencies:
    latencies, turns = Latencies(), cycle(terminals)
    await at_rate(rate, math.ceil(rate * seconds), lambda t: next(turns).press(latencies.timer(t)))
    await latencies.complete()
    return latencies


async def looks(terminals: Sequence[Terminal], marker: bytes, rate: float) -> Latencies:
    latencies, turns = Latencies(), iter(terminals)

    def look(due: float) -> None:
        terminal = next(turns)
        terminal.expect(marker, latencies.timer(due))
        terminal.enter("look")

    await at_rate(rate, len(terminals), look)
    await latencies.complete()
    return latencies


async def says(groups: Sequence[Sequence[Terminal]], rate: float, count: int) -> Latencies:
    latencies = Latencies()

    def say(due: float) -> None:
        turn, number = divmod(latencies.sent, len(groups))
        group, word = groups[number], f"number{latencies.sent}x"
        heard = latencies.timer(due, len(group))
        for hearer in group:
            hearer.expect(word.encode(), heard)
        group[turn % len(group)].enter(f"say anyone for a game of {word}")

    await at_rate(rate, count, say)
    await latencies.complete()
    return latencies


def stolen_seconds() -> float:
    """Since boot, over all cores: the time that a virtual machine's host kept it waiting."""
    return int(Path("/proc/stat").read_text().split()[8]) / os.sysconf("SC_CLK_TCK")


class Meter:
    """The CPU and the memory of a server's processes, with all of their threads."""

    def __init__(
        self,
        pids: Sequence[int],
        parts: Mapping[str, "Meter"] | None = None,
        database: "Meter | None" = None,
    ) -> None:
        """The `database` counts towards CPU, as SQLite does. Each part is also given apart."""
        self._pids, self._database = pids, database
        self._parts = {**(parts or {}), **({"database": database} if database else {})}
        self.idle = 0.0  # of a core

    def seconds(self) -> float:
        # Linux's id for another process's CPU clock, which counts nanoseconds and not ticks.
        own = sum(time.clock_gettime(~pid << 3 | 2) for pid in self._pids)
        return own + (self._database.seconds() if self._database else 0)

    def megabytes(self, field: str = "VmRSS") -> float:
        pages = (Path(f"/proc/{pid}/status").read_text() for pid in self._pids)
        return sum(int(re.findall(rf"{field}:\s+(\d+)", page)[0]) for page in pages) * 1024 / 1e6

    async def share(self, work: Awaitable[T]) -> tuple[T, float, float]:
        """The work's result, the share of a core that was used meanwhile, and for how long."""
        began, before = time.monotonic(), self.seconds()
        result = await work
        took = time.monotonic() - began
        return result, (self.seconds() - before) / took, took

    async def rest(self, seconds: float) -> None:
        """The median second, or one collection of garbage could make all later work look cheap."""
        whole = math.ceil(seconds)
        parts = asyncio.gather(*(each.rest(seconds) for each in self._parts.values()))
        shares = [(await self.share(asyncio.sleep(seconds / whole)))[1] for _ in range(whole)]
        self.idle = median_low(shares)
        await parts

    async def cost(self, name: str, work: Work) -> dict[str, float]:
        """Milliseconds of CPU for each piece of the work, above what the last `rest` used."""
        before = {part: meter.seconds() for part, meter in self._parts.items()}
        latencies, share, took = await self.share(work)
        cpu = (share - self.idle) * took * 1000 / latencies.sent
        figures = latencies.figures(name) | {f"{name} cpu": cpu}
        for part, meter in self._parts.items():
            used = meter.seconds() - before[part] - meter.idle * took
            figures[f"{name} cpu {part}"] = used * 1000 / latencies.sent
        return figures


class DatabaseMeter(Meter):
    """PostgreSQL's processes, which come and go. One that ends keeps what it was seen to use."""

    def __init__(self, pids: Callable[[], Sequence[int]]) -> None:
        super().__init__(())
        self._list, self._used = pids, dict[int, float]()

    def seconds(self) -> float:
        for pid in self._list():
            with suppress(OSError):
                self._used[pid] = Meter([pid]).seconds()
        return sum(self._used.values())
