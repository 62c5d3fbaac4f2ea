"""One session's lines, run in order, at the allowed rate and within its budget."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from hogwarts_mud.app.app import App
from hogwarts_mud.app.moves import Elsewhere
from hogwarts_mud.commands import dispatch, stacking
from hogwarts_mud.commands.call import Call
from hogwarts_mud.commands.dispatch import TypedLine
from hogwarts_mud.commands.password_masking import is_about_a_password, leads_to_a_password
from hogwarts_mud.runtime.budgets import Budget
from hogwarts_mud.runtime.meter import Meter
from hogwarts_mud.runtime.rate_limits import TokenBucket
from hogwarts_mud.runtime.tasks import Tasks
from hogwarts_mud.session.journeys import Journeys
from hogwarts_mud.session.outbox import Outbox
from hogwarts_mud.settings.config import Limits
from hogwarts_mud.text.clean import clean
from hogwarts_mud.text.refusals import Illegal
from hogwarts_mud.visits.visit import Visit

_CHARACTERS_A_COMMAND = 100  # a longer line counts as more than one


def too_long(limits: Limits) -> str:
    return f"A line has at most {limits.line_length} characters: not run."


@dataclass
class Unrun:
    """A queue, as plain data for another process."""

    lines: list[TypedLine | None]
    stacked: int
    last: str
    last_was_done: bool
    is_first: bool
    password_may_follow: bool
    drops_a_line: bool
    journeys: Journeys = field(default_factory=Journeys)


class LineQueue:
    def __init__(
        self,
        app: App,
        visit: Visit,
        budget: Budget,
        outbox: Outbox,
        on_idle: Callable[[], None],
        move: Callable[[str], None],
    ) -> None:
        """`move` takes the session to the node that its next line needs."""
        self._budget, self._outbox, self._move = budget, outbox, move
        self._journeys = Journeys()
        self._app, self._visit, self._on_idle = app, visit, on_idle
        self._limits = app.settings.limits
        self._allowance = TokenBucket(self._limits.commands_per_second, app.clock)
        self._queue: list[TypedLine | None] = []  # short, and an empty deque takes 760 bytes
        self._waiting = 0  # characters
        self._begun: float | None = None
        self._last = ""  # the line that `!` repeats
        self._stacked = 0  # how many at the head of the queue came from a line of several
        self._tasks = Tasks()
        self.busy = self.running = self._refusing = self._password_may_follow = False
        self.last_was_done = self._is_first = True
        self._is_held = self._is_stopped = self.drops_a_line = False
        self._on_screen: Callable[[], int | None] = partial(dispatch.decision_on_screen, app, visit)

    @property
    def masked(self) -> bool:
        """Whether what is typed now may be a password, even one pasted ahead of its prompt."""
        is_asked_for = self._visit.password_prompt is not None
        return is_asked_for or self._password_may_follow or self.drops_a_line

    async def hold(self) -> None:
        """Starts no more lines, and waits for any that is running."""
        self._is_held = True
        await self._tasks.finished()

    def hand_over(self) -> None:
        """Nothing more is run here, or said of what was."""
        self._is_held = self._is_stopped = True
        self._on_idle = lambda: None

    def saved(self) -> Unrun:
        flags = self.last_was_done, self._is_first, self._password_may_follow, self.drops_a_line
        return Unrun(self._queue, self._stacked, self._last, *flags, self._journeys)

    def restore(self, saved: Unrun) -> None:
        now = self._app.clock.now()
        self._queue = [each and each._replace(arrived=now, begun=None) for each in saved.lines]
        self._waiting = sum(len(each.text) for each in self._queue if each)
        self._stacked, self._last, self._is_first = saved.stacked, saved.last, saved.is_first
        self.last_was_done, self.drops_a_line = saved.last_was_done, saved.drops_a_line
        self._password_may_follow, self._journeys = saved.password_may_follow, saved.journeys

    def note_loss(self, in_a_password: bool) -> None:
        """What was being typed has been lost. The rest of a password is hidden, and not run."""
        self.last_was_done = self._is_first = False
        self.drops_a_line = in_a_password and self._visit.password_prompt is None

    @contextmanager
    def typed_earlier(self, decision: int | None) -> Iterator[None]:
        """Surrounds the adding of lines that were typed when that decision was on the screen."""
        usual, self._on_screen = self._on_screen, lambda: decision
        try:
            yield
        finally:
            self._on_screen = usual

    def first(self, job: Callable[[], Awaitable[None]]) -> None:
        """Runs the job, for which all lines wait."""

        async def run() -> None:
            try:
                await job()
            finally:
                await self._run_lines()

        self.busy = True
        self._tasks.spawn(run())

    def wait_for_first(self) -> None:
        """Starts no line until `first` is called."""
        self.busy = True

    def prepare(self, work: Coroutine[Any, Any, None]) -> None:
        """Runs work that comes before `first`. Holding and stopping wait for it."""
        self._tasks.spawn(work)

    def settle_in_first(self) -> None:
        """Has the rest of an arrival run as a line would, so that it can be on another node."""
        self._put_back(TypedLine("", None, False, False, self._app.clock.now(), None, True))

    def begin(self) -> None:
        """Notes that the next line's first key has come."""
        self._begun = self._app.clock.now()

    def add(self, text: str | None) -> None:
        """Queues a line. None stands for one that was too long."""
        if self.drops_a_line:
            self.drops_a_line = False
            self._visit.guard_next_line()
            self.refuse("That may have been part of a password, so it was not run. Begin again.")
            return
        if len(self._queue) >= self._limits.queued_lines:
            self.refuse_flood(f"{len(self._queue)} lines are waiting, so later ones are dropped.")
            return
        if self._waiting + len(text or "") > (most := self._limits.paste_characters):
            self.refuse_flood(f"A paste has at most {most:,} characters, so the rest is dropped.")
            return
        self._waiting += len(text or "")
        how = self._on_screen(), self.masked, self._is_first, self._app.clock.now(), self._begun
        self._queue.append(None if text is None else TypedLine(text, *how))
        self._is_first, self._begun = False, None
        self._password_may_follow = self.masked or leads_to_a_password(text or "")
        self.work()

    def work(self) -> None:
        if not self.busy:
            self.busy = True
            self._carry_on()

    def stop(self, then: Callable[[], None]) -> None:
        """Drops the waiting lines, and calls `then` once any that is running has finished."""

        async def finish() -> None:
            await running.finished()
            then()

        self._queue.clear()
        self._is_stopped = True
        running, self._tasks = self._tasks, Tasks()
        self._tasks.spawn(finish())

    def refuse(self, why: str) -> None:
        self._app.visits.send(self._visit, dispatch.refusal_message(Illegal(why)))

    def refuse_flood(self, why: str) -> None:
        """Refuses once for a whole flood, or refusing would be a flood of its own."""
        if not self._refusing:
            self._refusing = True
            self.refuse(why)

    def _carry_on(self) -> None:
        self._tasks.spawn(self._run_lines())

    async def _run_lines(self) -> None:
        await self._outbox.emptied()
        while self._queue:
            if self._is_held:
                return
            if seconds := max(self._allowance.wait(), self._budget.wait()):
                self._app.clock.call_later(seconds, self._carry_on)
                return
            if not await self._run(self._queue.pop(0)):
                return
            self._journeys.end()
            await asyncio.sleep(0)  # let the others in between one line and the next
            await self._outbox.emptied()
        self.busy = self._refusing = self._password_may_follow = False
        self._on_idle()

    async def _run(self, typed: TypedLine | None) -> bool:
        """Returns False if the line is to be run again, on another node or in a moment."""
        length = len(typed.text) if typed else 0
        self._waiting -= length
        self._allowance.spend(1 + length // _CHARACTERS_A_COMMAND)
        try:
            if typed is None:
                raise Illegal(too_long(self._limits))
            typed = self._first_command(typed)
        except Illegal as refusal:
            self.refuse(str(refusal))
            self.last_was_done = False
            return True
        meter, self.running = Meter(self._app.clock.thread_time), True
        way = None
        try:
            self.last_was_done = await meter.run(dispatch.run_line(self._app, self._visit, typed))
        except Elsewhere as elsewhere:
            way, self.last_was_done = elsewhere, False
        self.running = False
        self._budget.charge(meter.seconds)
        if way and not self._is_stopped and self._set_out(typed, way):
            return False
        if self._stacked and not self.last_was_done:
            self._drop_stacked()
        return True

    def _set_out(self, typed: TypedLine, way: Elsewhere) -> bool:
        """Puts the line back, and moves or waits. Returns False if it is refused."""
        try:
            node = self._journeys.next_step(way, self._app.clock.now())
        except Illegal as refusal:
            self.refuse(str(refusal))
            return False
        if way.settles_in:  # the line may have been a password
            self.settle_in_first()
        else:
            self._put_back(typed._replace(text=way.line or typed.text))
        if node is None:
            self._app.moves.lookups.when_worth_asking(way.table, self._carry_on)
        elif not self._is_held:  # or else it is being handed over, with the line
            self._move(node)
        return True

    def _put_back(self, typed: TypedLine) -> None:
        """It counts as stacked, so that it is not split again, nor noted for `!`."""
        self._queue.insert(0, typed)
        self._stacked, self._waiting = self._stacked + 1, self._waiting + len(typed.text)

    def _drop_stacked(self) -> None:
        """They relied on the one that was refused: `join 9;say my plan` is not for the room."""
        self._waiting -= sum(len(each.text) for each in self._queue[: self._stacked] if each)
        del self._queue[: self._stacked]
        self._stacked = 0
        self._app.visits.notify(self._visit, "The rest of that line was not run.")

    def _first_command(self, typed: TypedLine) -> TypedLine:
        """Puts any others in the line at the head of the queue, to be charged as lines."""
        if self._stacked:
            self._stacked -= 1
            return typed
        text = clean(typed.text).strip()
        text = self._last or text if text == "!" else text
        call = Call(self._app, self._visit, masked=typed.masked, typed=text)
        if not (text and stacking.may_stack(call)):
            self._last = ""
            return typed
        first, *others = stacking.commands_in(call)
        self._last = "" if is_about_a_password(text) else text
        self._queue[:0] = [typed._replace(text=each, is_first=False) for each in others]
        self._stacked, self._waiting = len(others), self._waiting + sum(map(len, others))
        return typed._replace(text=first, is_first=typed.is_first and not others)
