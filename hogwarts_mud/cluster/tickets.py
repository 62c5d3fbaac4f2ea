"""What the database decides between nodes: who uses a one-time code, and who gets a name."""

from contextlib import suppress

from hogwarts_mud.cluster.bus import Bus
from hogwarts_mud.runtime.clock import Clock
from hogwarts_mud.runtime.tasks import Tasks
from hogwarts_mud.runtime.tickets import Tickets
from hogwarts_mud.store.errors import StoreError
from hogwarts_mud.store.store import Store
from hogwarts_mud.text.clean import skeleton
from hogwarts_mud.visits.directory import Visits
from hogwarts_mud.visits.visit import Visit

_CLAIM_SECONDS = 5  # after which every node's mirror has the name


class StoredTickets(Tickets):
    def __init__(self, store: Store, clock: Clock) -> None:
        self._store, self._clock = store, clock

    async def put(self, key: str, owner: str, value: str, seconds: float) -> bool:
        now = self._clock.timestamp()
        return await self._store.put_ticket(key, owner, value, now, now + seconds)

    async def take(self, key: str) -> str | None:
        return await self._store.take_ticket(key, self._clock.timestamp())

    async def drop(self, owner: str) -> None:
        with suppress(StoreError):  # it soon runs out
            await self._store.drop_ticket(owner, self._clock.timestamp())


class NameClaims:
    def __init__(self, visits: Visits, tickets: Tickets, bus: Bus, clock: Clock) -> None:
        self._tickets, self._bus, self._clock, self._tasks = tickets, bus, clock, Tasks()
        self._claimed: dict[int, tuple[str, str]] = {}  # by visit: the skeleton, and its last
        visits.share_names(self._claim)
        visits.changed.subscribe(self._release_if_renamed)
        visits.departed.subscribe(self._release)

    async def _claim(self, visit: Visit, key: str) -> bool:
        if not self._bus.has_peers:
            return True
        visit_id, owner = visit.id, f"name of {visit.id}"
        if is_first := await self._tickets.put(f"name {key}", owner, "", _CLAIM_SECONDS):
            self._claimed[visit_id] = key, skeleton(visit.name)
            self._clock.call_later(_CLAIM_SECONDS, lambda: self._claimed.pop(visit_id, None))
        return is_first

    def _release_if_renamed(self, visit: Visit) -> None:
        if (names := self._claimed.get(visit.id)) and skeleton(visit.name) not in names:
            self._release(visit)

    def _release(self, visit: Visit) -> None:
        if self._claimed.pop(visit.id, None):
            self._tasks.spawn(self._tickets.drop(f"name of {visit.id}"))
