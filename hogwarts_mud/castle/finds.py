"""What each person carries and has done, as one set of ids. An account's is stored."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass

from hogwarts_mud.runtime.clock import Clock
from hogwarts_mud.store.errors import StoreError
from hogwarts_mud.store.store import Store
from hogwarts_mud.visits.directory import Visits
from hogwarts_mud.visits.visit import Visit

log = logging.getLogger(__name__)


@dataclass
class Found:
    gained: frozenset[str]
    lost: frozenset[str]


class Finds:
    def __init__(self, visits: Visits, store: Store, clock: Clock) -> None:
        self._visits, self._store, self._clock = visits, store, clock
        self._held: dict[int, frozenset[str]] = {}  # by visit
        visits.post.handle(Found, self._take)

    def of(self, visit: Visit) -> frozenset[str]:
        """It may have ids that the world no longer has."""
        return self._held.get(visit.id, frozenset())

    async def change(self, visit: Visit, add: Iterable[str] = (), drop: Iterable[str] = ()) -> None:
        gained = frozenset(add)
        lost = frozenset(drop) - gained
        if gained <= self.of(visit) and not lost:
            return
        if account_id := visit.account_id:
            await self._store.change_finds(account_id, gained, lost, self._clock.timestamp())
        holders = self._visits.of_account(account_id) if account_id else [visit]
        self._visits.post.send(Found(gained, lost), holders)

    def _take(self, found: Found, holders: list[Visit]) -> None:
        for each in holders:
            self.hold(each, (self.of(each) | found.gained) - found.lost)

    async def follow(self, visit: Visit, account_id: int, was_a_guest: bool) -> None:
        """Takes up an account's finds, and adds a guest's to them. A failure keeps nobody out."""
        if not was_a_guest:
            self.forget(visit)
        try:
            own, stored = self.of(visit), await self._store.finds_of(account_id)
            self.hold(visit, stored | self.of(visit))
            if new := own - stored:
                await self._store.change_finds(account_id, new, (), self._clock.timestamp())
        except StoreError:
            log.exception("an account's finds could not be read or saved")

    def forget(self, visit: Visit) -> None:
        self._held.pop(visit.id, None)

    def hold(self, visit: Visit, held: frozenset[str]) -> None:
        if held and self._visits.get(visit.id):
            self._held[visit.id] = held
        else:
            self.forget(visit)
