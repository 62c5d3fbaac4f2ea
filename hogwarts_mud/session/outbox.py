"""One session's messages, in order. A backlog goes a slice at a time, to hold nobody up."""

import asyncio
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace

from hogwarts_mud.protocol import messages as m
from hogwarts_mud.runtime.budgets import Budget
from hogwarts_mud.runtime.clock import Clock
from hogwarts_mud.runtime.low_priority import LowPriorityQueue

_SLICE_MESSAGES, _SLICE_SECONDS = 40, 0.001
_LONG_REPLY, _PART = 150, 20  # lines


def in_parts(message: m.Message) -> m.Message:
    """A long text as a backlog of parts, and any other message as it is."""
    if not isinstance(message, m.Text) or len(message.lines) <= _LONG_REPLY:
        return message
    starts = enumerate(range(0, len(message.lines), _PART), 1)
    return m.Backlog(
        replace(message, lines=message.lines[at : at + _PART], part=part) for part, at in starts
    )


class Outbox:
    def __init__(
        self,
        deliver: Callable[[m.Message, bool], None],
        budget: Budget,
        low_priority: LowPriorityQueue,
        clock: Clock,
    ) -> None:
        """`deliver` is also told whether the message is of a backlog that the session asked for."""
        self._deliver, self._budget = deliver, budget
        self._low_priority, self._clock = low_priority, clock
        self._waiting: deque[tuple[Iterator[m.Message], bool]] | None = None  # seldom needed
        self._emptied: asyncio.Future[None] | None = None

    @property
    def is_empty(self) -> bool:
        return self._waiting is None

    def add(self, message: m.Message) -> None:
        if self._waiting is not None:
            backlog = message if isinstance(message, m.Backlog) else m.Backlog([message], False)
            self._waiting.append((iter(backlog.messages), backlog.asked_for))
        elif isinstance(message, m.Backlog):
            self._waiting = deque([(iter(message.messages), message.asked_for)])
            self._low_priority.add(self._send_a_slice)
        else:
            self._deliver(message, False)

    async def emptied(self) -> None:
        if self._waiting is not None:
            self._emptied = asyncio.get_running_loop().create_future()
            await self._emptied

    def flush(self) -> None:
        """Sends all that is waiting, at once."""
        while self._waiting:
            self._send_a_slice()

    def clear(self) -> None:
        emptied, self._emptied, self._waiting = self._emptied, None, None
        if emptied and not emptied.done():
            emptied.set_result(None)

    def _send_a_slice(self) -> None:
        began, charged = self._clock.thread_time(), False
        until = self._clock.now() + _SLICE_SECONDS
        try:
            for _ in range(_SLICE_MESSAGES):
                if not self._waiting or self._clock.now() > until:
                    break
                messages, asked_for = self._waiting[0]
                charged |= asked_for
                if (message := next(messages, None)) is None:
                    self._waiting.popleft()
                else:
                    self._deliver(message, asked_for)
        finally:
            if charged:
                self._budget.charge(self._clock.thread_time() - began)
            if self._waiting:
                self._low_priority.add(self._send_a_slice)
            else:
                self.clear()
