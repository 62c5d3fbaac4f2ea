"""Leaving the castle to another process, and taking it over from one that has stopped or died."""

import asyncio
import logging
from collections.abc import Collection, Coroutine, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, Protocol

from hogwarts_mud.moderation.recent_talk import SavedTalk
from hogwarts_mud.runtime.clock import Timer
from hogwarts_mud.runtime.portable import dump, load
from hogwarts_mud.runtime.rate_limits import Attempt, Throttle
from hogwarts_mud.runtime.tasks import Tasks
from hogwarts_mud.tables.unstored import Unstored
from hogwarts_mud.upkeep.shutdown import Countdown
from hogwarts_mud.upkeep.visitors import Counted

if TYPE_CHECKING:
    from hogwarts_mud.app.app import App

log = logging.getLogger(__name__)
_SECONDS_TO_FINISH = 1  # for the lines that are running
_SECONDS_TO_RETURN = 10  # after which the tables go on, whoever is back
_IDS_A_SECOND = 1_000_000  # more visits than can come, so no two processes give the same id
_LATEST_ACTS, _ACTS_ON_NAMES = 100, ("accounts delete", "accounts rename")


class Movable(Protocol):
    """A connection whose session can go on in another process."""

    async def hold(self) -> None: ...

    def hand_over(self) -> None: ...


@dataclass
class _Left:
    """What belongs to no one connection, and is not stored."""

    version: Literal[1]
    tables: dict[int, Unstored]
    attempts: dict[str, list[Attempt]]
    talk: SavedTalk
    counted: Counted
    countdown: Countdown | None
    wanderers_steps: int
    timestamp: float = 0


class Handover:
    def __init__(self, app: "App") -> None:
        self._app, self._tasks = app, Tasks()
        self._over = asyncio.Event()
        self._over.set()
        self._timer: Timer | None = None
        self._left: _Left | None = None
        self._returning: list[asyncio.Task[bool]] = []

    @property
    def is_over(self) -> bool:
        return self._over.is_set()

    async def over(self) -> None:
        """Waits until everyone who was connected is back, and the tables go on."""
        await self._over.wait()

    async def take_over(self, saved: bytes) -> None:
        app, clock = self._app, self._app.clock
        self._over.clear()
        app.visits.ids.note(int(clock.timestamp() * _IDS_A_SECOND))
        app.tables.hold()
        await app.open()
        self._left = left = load(_Left, saved, clock.now(), games=app.games)
        if left:
            await app.table_loader.take_over(left.tables)
            for name, throttle in throttles_of(app):
                throttle.restore(left.attempts.get(name, []))
            if not await self._has_changed_an_account(since=left.timestamp):
                app.recent_talk.restore(left.talk)
            app.visitors.restore(left.counted)
            app.castle.cast.carry_on_from(left.wanderers_steps)
        self._timer = clock.call_later(_SECONDS_TO_RETURN, lambda: self._tasks.spawn(self.end()))

    async def _has_changed_an_account(self, since: float) -> bool:
        """The command line erases and renames by itself when no process has the database."""
        acts = await self._app.store.audit_log(_LATEST_ACTS)
        return any(each.at > since and each.act in _ACTS_ON_NAMES for each in acts)

    def expect(self, coming_back: Coroutine[Any, Any, bool]) -> asyncio.Task[bool]:
        """Starts a visit's return, which the tables wait for."""
        task = asyncio.create_task(coming_back)
        if not self.is_over:
            self._returning.append(task)
        return task

    async def end(self) -> None:
        while waiting := [each for each in self._returning if not each.done()]:
            await asyncio.wait(waiting)
        if self.is_over:
            return
        app, left = self._app, self._left
        self._returning, self._left = [], None
        self.close()
        for table in list(app.tables) if left is None and not app.store.owners else ():
            app.seating.seat_the_untold(table)
        app.tables.release()
        app.castle.cast.keep_time()
        if left and left.countdown:
            app.shutdown.carry_on(left.countdown)
        self._over.set()

    async def hand_over(self, connections: Collection[Movable]) -> bytes:
        app = self._app
        await self.end()
        app.tables.hold()
        held_at = app.clock.now()
        if holding := [asyncio.create_task(each.hold()) for each in connections]:
            await asyncio.wait(holding, timeout=_SECONDS_TO_FINISH)
        await app.tables.halt()
        for each in list(connections):
            try:
                each.hand_over()
            except Exception:  # it comes back as after a crash
                log.exception("a session could not be handed over")
        await app.ownership.give_up_the_rest()
        attempts = {name: throttle.saved() for name, throttle in throttles_of(app)}
        people = app.recent_talk.saved(), app.visitors.saved()
        times = app.shutdown.countdown, app.castle.cast.steps
        left = _Left(1, app.tables.unstored(), attempts, *people, *times)
        left.timestamp = app.clock.timestamp()
        return dump(left, held_at)

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()


def throttles_of(app: "App") -> Iterator[tuple[str, Throttle]]:
    """The app's throttles, by names that the next release must keep."""
    yield "new accounts", app.accounts.new_accounts
    yield "passwords by address", app.accounts.passwords.by_address
    yield "passwords by account", app.accounts.passwords.by_account
    yield "membership codes", app.access.guesses
    yield "latecomers", app.seating.latecomers
    by_visit = {
        "practice": app.hosting.practice.starts,
        "invitations": app.hosting.invitations,
        "reports": app.complaints.filed,
        "chat": app.talk.chat_rate,
        "tells to staff": app.speech.to_staff,
        "questions": app.castle.quizzing.asked,
        "gifts": app.castle.gifts,
    } | {f"speech: {sort}": each for sort, each in app.speech.rates.items()}
    for name, each in by_visit.items():
        yield name, each.own
        yield f"{name}, of guests", each.guests
