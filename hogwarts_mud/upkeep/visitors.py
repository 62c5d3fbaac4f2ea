"""Counting each day's visits and visitors. Who they were is kept in memory alone, for that day."""

import logging
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from hogwarts_mud.runtime.clock import Clock, Timer
from hogwarts_mud.runtime.signal import Signal
from hogwarts_mud.runtime.tasks import Tasks
from hogwarts_mud.store.errors import StoreError
from hogwarts_mud.store.store import Store
from hogwarts_mud.text.dates import day
from hogwarts_mud.visits.visit import Visit

log = logging.getLogger(__name__)
_SAVE_SECONDS = 60
_MOST_ADDRESSES = 100_000


class _Stay(NamedTuple):
    visit: Visit
    as_guest: bool
    is_new_guest: bool  # and so added one to the day's count


class Counted(NamedTuple):
    """Who has been counted today, and is not to be again."""

    day: str
    accounts: set[int]
    guests_gone: Counter[str]


class Visitors:
    """An account counts once a day. An address counts for the most guests that it has had at once.

    So a reload adds nobody, and a room of guests behind one router are all counted.
    """

    def __init__(self, store: Store, clock: Clock) -> None:
        self._store, self._clock, self._tasks = store, clock, Tasks()
        self._day, self._today = day(clock.timestamp()), Counter[str]()
        self._unsaved: dict[str, Counter[str]] = {}  # by day
        self._waiting: set[int] = set()  # visits that have yet to log in
        self._stays: dict[int, _Stay] = {}  # by visit id
        self._accounts: set[int] = set()
        self._guests_gone = Counter[str]()  # by address; the next guest from it may be one of them
        self._elsewhere: dict[str, int] = {}  # how many are connected, by node
        self.changed: Signal[Counted] = Signal()  # with what is to be added to `saved`
        self._timer: Timer | None = None
        self._is_open = False

    @property
    def connected(self) -> int:
        return len(self._stays)

    async def open(self) -> None:
        self._today.update(await self._store.visits_on(self._day))
        self._is_open = True

    async def close(self) -> None:
        self._is_open = False
        await self._tasks.finished()
        await self.save()

    def arrive(self, visit: Visit, for_one_command: bool) -> None:
        """One that only runs a command is a visit, but no visitor."""
        if visit.origin.operator:
            return
        if not for_one_command:
            self._waiting.add(visit.id)
            self.update(visit)
        elif not visit.must_log_in:
            self._count_visit()

    def saved(self) -> Counted:
        return Counted(self._day, self._accounts, self._guests_gone)

    def restore(self, counted: Counted) -> None:
        if counted.day == self._day:
            _, self._accounts, self._guests_gone = counted

    def take_from_a_peer(self, counted: Counted, is_all: bool) -> None:
        self._turn_the_day()
        if counted.day != self._day:
            return
        self._accounts |= counted.accounts
        if is_all:
            self._guests_gone |= counted.guests_gone
        else:
            self._add_guests_gone(counted.guests_gone)

    def note_connected(self, node: str, count: int) -> None:
        self._elsewhere = {key: n for key, n in (self._elsewhere | {node: count}).items() if n}

    def note_return(self, visit: Visit) -> None:
        """For a visit that another process has counted, if it was let in."""
        if visit.must_log_in:
            self._waiting.add(visit.id)
        elif not visit.origin.operator:
            self._stays[visit.id] = _Stay(visit, visit.account is None, False)
            self._accounts.update([visit.account.id] if visit.account else [])
            self._tell()

    def update(self, visit: Visit) -> None:
        """Counts a visit once it has been let in, and a guest afresh once it has signed in."""
        if visit.id in self._waiting and not visit.must_log_in:
            self._waiting.remove(visit.id)
            self._count_visit()
            self._count_visitor(visit)
        elif visit.account and (stay := self._stays.get(visit.id)) and stay.as_guest:
            self._stays.pop(visit.id)
            if stay.is_new_guest:
                self._today["guest_visitors"] -= 1
            else:
                self._note_guest_gone(visit)
            self._save_soon()
            self._turn_the_day()
            self._count_visitor(visit)

    def hand_over(self, visit: Visit) -> None:
        """For a visit that goes on at another node."""
        self.update(visit)
        self._waiting.discard(visit.id)
        self._stays.pop(visit.id, None)
        self._tell()

    def depart(self, visit: Visit) -> None:
        self.update(visit)
        self._turn_the_day()
        self._waiting.discard(visit.id)
        if (stay := self._stays.pop(visit.id, None)) and stay.as_guest:
            self._note_guest_gone(visit)
        elif stay:
            self._tell()

    async def save(self) -> None:
        self._turn_the_day()
        if self._timer:
            self._timer.cancel()
        days, self._unsaved, self._timer = self._unsaved, {}, None
        try:
            if days:
                await self._store.save_visits({key: dict(each) for key, each in days.items()})
        except StoreError:
            log.info("the counts of visits could not be saved")
            self._unsaved |= days
            self._save_soon()

    def _count_visit(self) -> None:
        self._turn_the_day()
        self._today["visits"] += 1
        self._save_soon()

    def _count_visitor(self, visit: Visit) -> None:
        account, address = visit.account, visit.origin.address
        is_new_guest = account is None and not self._guests_gone[address]
        self._stays[visit.id] = _Stay(visit, account is None, is_new_guest)
        if is_new_guest:
            self._today["guest_visitors"] += 1
            self._tell()
        elif account is None:
            self._guests_gone[address] -= 1
            self._tell(guests_gone={address: -1})
        else:
            self._today["account_visitors"] += account.id not in self._accounts
            self._accounts.add(account.id)
            self._tell(accounts=[account.id])
        connected = self.connected + sum(self._elsewhere.values())
        self._today["most_connected"] = max(self._today["most_connected"], connected)
        self._save_soon()

    def _note_guest_gone(self, visit: Visit) -> None:
        self._add_guests_gone(gone := {visit.origin.address: 1})
        self._tell(guests_gone=gone)

    def _add_guests_gone(self, gone: Mapping[str, int]) -> None:
        for address, count in gone.items():
            if address in self._guests_gone or len(self._guests_gone) < _MOST_ADDRESSES:
                self._guests_gone[address] = max(0, self._guests_gone[address] + count)

    def _tell(
        self, accounts: Iterable[int] = (), guests_gone: Mapping[str, int] | None = None
    ) -> None:
        self.changed.emit(Counted(self._day, set(accounts), Counter(guests_gone)))

    def _turn_the_day(self) -> None:
        """Those who stay past midnight are visitors of the new day too."""
        if (today := day(self._clock.timestamp())) > self._day:
            self._day, self._today = today, Counter()
            self._accounts, self._guests_gone = set(), Counter()
            for stay in list(self._stays.values()):
                self._count_visitor(stay.visit)

    def _save_soon(self) -> None:
        self._unsaved[self._day] = self._today
        if self._is_open and self._timer is None:
            self._timer = self._clock.call_later(
                _SAVE_SECONDS, lambda: self._tasks.spawn(self.save())
            )
