"""Counting down to a shutdown, and what people are told of it."""

import asyncio
from dataclasses import dataclass, replace

from hogwarts_mud.protocol.messages import Text
from hogwarts_mud.runtime.clock import Clock, Timer
from hogwarts_mud.runtime.portable import Moment
from hogwarts_mud.runtime.signal import Signal
from hogwarts_mud.text.refusals import Illegal
from hogwarts_mud.text.style import TITLE, Span, counted, line
from hogwarts_mud.visits.directory import Visits
from hogwarts_mud.visits.visit import Visit

_REMINDERS = (3600, 900, 300, 60, 30, 10)  # seconds before the end
_LEAST_GAP = 1.2  # times a reminder's seconds, so that none follows on the heels of the last


@dataclass(frozen=True)
class Countdown:
    at: Moment
    why: str = ""
    back_after: int | None = None  # seconds


@dataclass
class ShutdownOrder:
    seconds: float | None  # None cancels it
    why: str = ""
    back_after: int | None = None


def in_words(seconds: float) -> str:
    """Rounded, as in `5 minutes`."""
    for unit, length in (("day", 86400), ("hour", 3600), ("minute", 60)):
        if round(seconds) == length or seconds >= 2 * length:
            return counted(round(seconds / length), unit)
    return counted(max(round(seconds), 1), "second")


class Shutdown:
    def __init__(self, visits: Visits, clock: Clock) -> None:
        self._visits, self._clock = visits, clock
        self._plan: Countdown | None = None
        self._timer: Timer | None = None
        self._is_signalled = False
        self.ordered: Signal[ShutdownOrder] = Signal()
        self.due = asyncio.Event()  # whoever runs the server waits for it, and then closes the app

    @property
    def seconds_left(self) -> float | None:
        return self._plan.at - self._clock.now() if self._plan else None

    @property
    def countdown(self) -> Countdown | None:
        """An operator's. A signal's is for this process alone."""
        return None if self._is_signalled else self._plan

    @property
    def order(self) -> ShutdownOrder | None:
        """What would have another node keep an operator's countdown."""
        plan = self.countdown
        return ShutdownOrder(self.seconds_left, plan.why, plan.back_after) if plan else None

    def carry_on(self, countdown: Countdown) -> None:
        self._follow(countdown)

    def check_can_change(self) -> None:
        if self._is_signalled or self.due.is_set():
            raise Illegal("The server has been told to stop, and that cannot be changed from here.")

    def begin(self, seconds: int, why: str, back_after: int | None) -> None:
        """Starts an operator's countdown, in place of any other."""
        # A farewell would take a backtick for the start of a command.
        self._order(ShutdownOrder(seconds, why.replace("`", "'"), back_after))

    def cancel(self) -> None:
        self._order(ShutdownOrder(None))

    def _order(self, order: ShutdownOrder) -> None:
        self.check_can_change()
        self.ordered.emit(order)
        self.obey(order)

    def obey(self, order: ShutdownOrder) -> None:
        if self._is_signalled or self.due.is_set():
            return
        if order.seconds is not None:
            self._follow(Countdown(self._clock.now() + order.seconds, order.why, order.back_after))
            return
        self.close()
        self._plan = None
        news = line(Span("The castle is staying open after all.", TITLE))
        for visit in self._visits.here():
            self._visits.send(visit, Text([news], topic="shutdown", data={"seconds": None}))

    def take_signal(self, seconds: float) -> None:
        """Stops within that time; or at once, at a second signal or with nobody to warn."""
        is_anyone_here = self._visits.here(self._visits)
        at = self._clock.now() + (seconds if is_anyone_here and not self._is_signalled else 0)
        self._is_signalled = True
        if self._plan is None or at < self._plan.at:
            self._follow(replace(self._plan, at=at) if self._plan else Countdown(at))

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()

    def warn(self, visit: Visit) -> None:
        """Tells the visit of any countdown."""
        if (left := self.seconds_left) is None or left <= 0:
            return
        kept = "" if visit.must_log_in else " Games are kept."
        words = f"{self._details_for(visit)}{kept}"
        news = line(Span(f"The castle closes in {in_words(left)}. ", TITLE), words)
        data = {"seconds": round(left), "words": words}
        self._visits.send(visit, Text([news], topic="shutdown", data=data))

    def farewell_for(self, visit: Visit) -> str:
        return f"The castle is closing. {self._details_for(visit)}"

    def _details_for(self, visit: Visit) -> str:
        """One who has not been let in hears nothing that an operator typed."""
        plan = self._plan if self._plan and not visit.must_log_in else Countdown(0)
        when = f"after about {in_words(plan.back_after)}" if plan.back_after else "soon"
        stop = "" if plan.why.endswith((".", "!", "?")) else "."
        return f"{f'Why: {plan.why}{stop} ' if plan.why else ''}It will be back {when}."

    def _follow(self, plan: Countdown) -> None:
        self.close()
        self._plan, left = plan, plan.at - self._clock.now()
        if left <= 0:
            self.due.set()
            return
        for visit in self._visits.here():
            self.warn(visit)
        reminder = next((each for each in _REMINDERS if each * _LEAST_GAP <= left), 0)
        then = (lambda: self._follow(plan)) if reminder else self.due.set
        self._timer = self._clock.call_later(left - reminder, then)
