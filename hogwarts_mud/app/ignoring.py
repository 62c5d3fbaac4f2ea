"""Ignoring someone, and keeping track of them if they come back as a guest or register."""

import logging
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from hogwarts_mud.accounts.accounts import Accounts
from hogwarts_mud.moderation.recent_talk import Person
from hogwarts_mud.runtime.clock import Clock, Timer
from hogwarts_mud.runtime.signal import Signal
from hogwarts_mud.store.errors import StoreError
from hogwarts_mud.text.clean import skeleton
from hogwarts_mud.text.refusals import Illegal
from hogwarts_mud.visits.directory import Visits
from hogwarts_mud.visits.ignored import Ignored, Trail
from hogwarts_mud.visits.visit import Visit

log = logging.getLogger(__name__)
_MOST_IGNORED = 100
_TRAIL_SECONDS = 3600  # an address can be a whole school's


@dataclass
class GuestSignedIn:
    guest: Visit
    account_id: int
    is_new: bool


class _Followed(NamedTuple):
    by_visit: int
    by_account: int | None
    lapse: Timer


class Ignoring:
    def __init__(self, visits: Visits, accounts: Accounts, clock: Clock) -> None:
        self._visits, self._accounts, self._clock = visits, accounts, clock
        self._followed: dict[Ignored, _Followed] = {}  # those who have a trail
        self.signed_in: Signal[GuestSignedIn] = Signal()

    async def add(self, visit: Visit, person: Person) -> None:
        if len(visit.ignoring) >= _MOST_IGNORED:
            raise Illegal(f"You can ignore at most {_MOST_IGNORED} names.")
        key, entry = skeleton(person.name), Ignored(person.name, person.account_id, person.visit_id)
        if person.address is not None:
            trail = Trail(person.address, person.latest_visit or self._visits.last_id)
            entry = Ignored(person.name, person.account_id, person.visit_id, person.key, trail)
        old = visit.ignoring.get(key)
        await self._accounts.set_ignoring(visit, visit.ignoring | {key: entry})
        if old:
            self._stop_following(old)
        self._start_following(visit, entry)

    def follow_again(self, visit: Visit) -> None:
        """For a visit from another process. Each trail has its whole time again."""
        for entry in visit.ignoring.values():
            self._start_following(visit, entry)

    def _start_following(self, visit: Visit, entry: Ignored) -> None:
        if entry.trail and entry not in self._followed:
            lapse = self._clock.call_later(_TRAIL_SECONDS, partial(self._stop_following, entry))
            self._followed[entry] = _Followed(visit.id, visit.account_id, lapse)

    async def remove(self, visit: Visit, entry: Ignored) -> None:
        others = {key: each for key, each in visit.ignoring.items() if each is not entry}
        await self._accounts.set_ignoring(visit, others)
        self._stop_following(entry)

    def recall(self, visit: Visit) -> None:
        """Gives an account that has signed in the trails of those whom it ignores."""
        for other in self._visits.of_account(visit.account_id) if self._visits.mirrors else ():
            self.follow_again(other)
        own = (e for e, each in self._followed.items() if each.by_account == visit.account_id)
        known = {skeleton(each.name): each for each in own}
        visit.set_ignoring({key: known.get(key, each) for key, each in visit.ignoring.items()})

    async def follow(self, guest: Visit, account_id: int, is_new: bool = False) -> None:
        """Has those who ignore a guest ignore the account that it makes, or logs in to."""
        self.signed_in.emit(news := GuestSignedIn(guest.card(), account_id, is_new))
        await self.follow_here(news)

    async def follow_here(self, news: GuestSignedIn) -> None:
        guest, account_id, is_new = news.guest, news.account_id, news.is_new
        ignorers = self._visits.here(each for each in self._visits if each.ignoring)
        here = {entry: visit for visit in ignorers for entry in visit.ignoring.values()}
        for entry in here.keys() | self._followed.keys():
            if entry.visit_id == guest.id and entry.account_id is None:
                entry.note_account(account_id)
                if ignorer := here.get(entry):
                    try:
                        await self._accounts.store_settings(ignorer)
                    except StoreError:  # it holds for their visit, and must not keep another out
                        log.exception("an ignored account could not be saved")
            elif is_new and entry.trail and entry.is_guest(guest.id, guest.origin):
                entry.trail.new_accounts.add(account_id)
        for ignorer in ignorers:
            self._visits.changed.emit(ignorer)

    def _stop_following(self, entry: Ignored) -> None:
        entry.lose_trail()
        if followed := self._followed.pop(entry, None):
            followed.lapse.cancel()
            if ignorer := self._visits.own(followed.by_visit):
                self._visits.changed.emit(ignorer)
