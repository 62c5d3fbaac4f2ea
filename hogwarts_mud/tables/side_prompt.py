"""How one person at a table stands with side questions. None of it is stored."""

from dataclasses import dataclass
from typing import NamedTuple

from hogwarts_mud.engine.arbiter import Pending
from hogwarts_mud.engine.text import Offer

_SECONDS_TO_READ = 1  # nobody is answering a question that closed sooner


class Shown(NamedTuple):
    pending: Pending
    offer: Offer
    since: float


class Missed(NamedTuple):
    """A side question that closed while they may have been typing an answer to it."""

    offer: Offer
    at: float


@dataclass(slots=True)
class SidePrompt:
    shown: Shown | None = None
    settled: int = 0  # the last side question that they answered or skipped
    missed: Missed | None = None  # until their next line
    ignored: int = 0  # how many in a row have closed with no word from them

    def settle(self, side_id: int) -> None:
        self.shown, self.settled, self.missed, self.ignored = None, side_id, None, 0

    def close(self, now: float) -> None:
        if self.shown and now - self.shown.since >= _SECONDS_TO_READ:
            self.missed = Missed(self.shown.offer, now)
            self.ignored += 1
        self.shown = None
