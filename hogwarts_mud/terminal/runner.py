"""One session's lines, run in order, at the allowed rate and within its budget."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from hogwarts_mud.castle.castle import Castle
from hogwarts_mud.castle.people import Person
from hogwarts_mud.commands import dispatch
from hogwarts_mud.commands.veil import leads_to_a_password
from hogwarts_mud.runtime.budgets import Budget
from hogwarts_mud.runtime.meter import Meter
from hogwarts_mud.runtime.rate_limits import TokenBucket
from hogwarts_mud.runtime.tasks import Tasks
from hogwarts_mud.terminal.outbox import Outbox
from hogwarts_mud.text.refusals import Illegal

_CHARACTERS_A_COMMAND = 100  # a longer line counts as more than one


class _Typed(NamedTuple):
    text: str | None  # None for a line that was too long
    on_screen: int | None
    veiled: bool


class Runner:
    def __init__(
        self,
        castle: Castle,
        person: Person,
        budget: Budget,
        outbox: Outbox,
        on_idle: Callable[[], None],
    ) -> None:
        self._budget, self._outbox = budget, outbox
        self._castle, self._person, self._on_idle = castle, person, on_idle
        self._limits = castle.settings.limits
        self._allowance = TokenBucket(self._limits.commands_per_second, castle.clock)
        self._queue: list[_Typed] = []  # short, and an empty deque takes 760 bytes
        self._waiting = 0  # characters
        self._tasks = Tasks()
        self.busy = self.running = self._refusing = self._password_may_follow = False
        self.last_was_done = True

    @property
    def veiled(self) -> bool:
        """What is typed now may be a password, though it was pasted ahead of its prompt."""
        return self._password_may_follow or self._person.secret is not None

    def first(self, job: Callable[[], Awaitable[None]]) -> None:
        """Lines wait until this is done."""

        async def run() -> None:
            try:
                await job()
            finally:
                await self._run_lines()

        self.busy = True
        self._tasks.spawn(run())

    def add(self, text: str | None) -> None:
        if len(self._queue) >= self._limits.queued_lines:
            self.refuse_once(f"{len(self._queue)} lines are waiting, so later ones are dropped.")
            return
        if self._waiting + len(text or "") > (most := self._limits.paste_characters):
            self.refuse_once(f"A paste has at most {most:,} characters, so the rest is dropped.")
            return
        self._waiting += len(text or "")
        on_screen = dispatch.decision_on_screen(self._castle, self._person)
        self._queue.append(_Typed(text, on_screen, self.veiled))
        self._password_may_follow = self.veiled or leads_to_a_password(text or "")
        self.work()

    def work(self) -> None:
        if not self.busy:
            self.busy = True
            self._carry_on()

    def stop(self, then: Callable[[], None]) -> None:
        """Not at once: a command may be half done, or the castle writing to everyone."""

        async def finish() -> None:
            await running.finished()
            then()

        self._queue.clear()
        running, self._tasks = self._tasks, Tasks()
        self._tasks.spawn(finish())

    def refuse_long_line(self) -> None:
        limit = self._limits.line_length
        dispatch.refuse(self._person, Illegal(f"A line has at most {limit} characters: not run."))

    def refuse_once(self, why: str) -> None:
        """One refusal for a whole flood, or refusing would be a flood of its own."""
        if not self._refusing:
            self._refusing = True
            dispatch.refuse(self._person, Illegal(why))

    def _carry_on(self) -> None:
        self._tasks.spawn(self._run_lines())

    async def _run_lines(self) -> None:
        await self._outbox.emptied()
        while self._queue:
            if seconds := max(self._allowance.wait(), self._budget.wait()):
                self._castle.clock.call_later(seconds, self._carry_on)
                return
            await self._run(self._queue.pop(0))
            await asyncio.sleep(0)  # let the others in between one line and the next
            await self._outbox.emptied()
        self.busy = self._refusing = self._password_may_follow = False
        self._on_idle()

    async def _run(self, typed: _Typed) -> None:
        text, on_screen, veiled = typed
        self._waiting -= len(text or "")
        self._allowance.spend(1 + len(text or "") // _CHARACTERS_A_COMMAND)
        if text is None:
            self.refuse_long_line()
            self.last_was_done = False
            return
        meter, self.running = Meter(self._castle.clock.thread_time), True
        line = dispatch.run_line(self._castle, self._person, text, on_screen, veiled)
        self.last_was_done = await meter.run(line)
        self.running = False
        self._budget.charge(meter.seconds)
