"""How a table, and each person at it, stands with side questions. It is not stored."""

from dataclasses import dataclass
from typing import NamedTuple

from hogwarts_mud.engine.arbiter import Pending
from hogwarts_mud.engine.events import Seat
from hogwarts_mud.engine.text import Offer
from hogwarts_mud.runtime.portable import Moment

_SECONDS_TO_READ = 1  # nobody is answering a question that closed sooner


@dataclass(slots=True)
class SideWait:
    """The wait for answers to the latest side question. Nothing but a pause moves its deadline."""

    id: int = 0
    answerer: Seat | None = None  # whose move ends it; unknown if that was held over a restart
    deadline: Moment | None = None
    paused_at: Moment | None = None
    is_over: bool = False

    def note_pause(self, is_paused: bool, now: float) -> None:
        if self.paused_at is not None and self.deadline is not None:
            self.deadline += now - self.paused_at
        self.paused_at = now if is_paused else None


class Shown(NamedTuple):
    pending: Pending
    offer: Offer
    since: float


class Missed(NamedTuple):
    """A side question that closed while they may have been typing an answer to it."""

    offer: Offer
    at: Moment


@dataclass(slots=True)
class SidePrompt:
    shown: Shown | None = None
    settled: int = 0  # the last side question that they answered or skipped
    missed: Missed | None = None  # until their next line
    ignored: int = 0  # how many in a row have closed with no word from them

    @property
    def is_idle(self) -> bool:
        return not (self.shown or self.missed)

    def settle(self, side_id: int) -> None:
        self.shown, self.settled, self.missed, self.ignored = None, side_id, None, 0

    def close(self, now: float) -> None:
        if self.shown and now - self.shown.since >= _SECONDS_TO_READ:
            self.missed = Missed(self.shown.offer, now)
            self.ignored += 1
        self.shown = None

    def take_missed(self) -> Missed | None:
        missed, self.missed = self.missed, None
        return missed

    def note_too_slow(self) -> None:
        """They were late with an answer, and so were not ignoring the question."""
        self.ignored = 0
