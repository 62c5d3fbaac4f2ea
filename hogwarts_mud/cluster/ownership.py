"""Which node runs each table, and passing tables from one to another with their sessions.

The database says who owns what. Messages only ask for a table, and save waiting for a heartbeat.
"""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from hogwarts_mud.cluster.adoption import Adoption
from hogwarts_mud.cluster.bus import Bus
from hogwarts_mud.cluster.membership import Membership
from hogwarts_mud.runtime.portable import dump
from hogwarts_mud.runtime.tasks import Tasks
from hogwarts_mud.store.errors import StoreError
from hogwarts_mud.store.nodes import Parcel, Roll
from hogwarts_mud.store.owners import Owners
from hogwarts_mud.tables.tables import Tables
from hogwarts_mud.tables.unstored import Unstored
from hogwarts_mud.text.refusals import Illegal

log = logging.getLogger(__name__)
_SECONDS_TO_FINISH = 1  # for the lines that are running
_SECONDS_TO_TAKE = 15  # which is longer than a dead node keeps its tables
_AT_ONCE = 10  # when leaving, so that each table pauses only briefly
_SECONDS_TO_LOAD, _LOOK_SECONDS = 2, 0.05


class Traveller(Protocol):
    """A session whose link can take it to another node."""

    async def hold(self) -> None:
        """Starts no more lines, and waits for any that is running."""

    def move(self, node_id: str) -> None:
        """Carries on there, at the same table if it has one."""


@dataclass
class TablesWanted:
    tables: list[int]


@dataclass
class TablesGiven:
    """Some wait in the database for the node that is sent this."""


class _Gift(NamedTuple):
    """Tables that have stopped here, and are not yet stored as another's."""

    parcels: list[Parcel]
    heir: str | None
    held: dict[int, int]  # each visit, and the table that it goes with


class Ownership:
    def __init__(
        self,
        tables: Tables,
        bus: Bus,
        membership: Membership,
        adoption: Adoption,
        traveller: Callable[[int], Traveller | None],
    ) -> None:
        """`traveller` finds a visit's session by its id."""
        self._tables, self._bus, self._membership = tables, bus, membership
        self._adoption, self._traveller, self._owners = adoption, traveller, tables.store.owners
        self._gifts: list[_Gift] = []
        self._turn, self._tasks = asyncio.Lock(), Tasks()
        self._news = asyncio.Event()  # for those who wait to take a table
        membership.beaten.subscribe(self._take_roll)
        tables.store.writer.fenced.subscribe(lambda table: self._tasks.spawn(self._lose(table)))
        bus.subscribe(TablesGiven, lambda _: self._tasks.spawn(self.catch_up()))
        bus.subscribe(TablesWanted, lambda m: self._tasks.spawn(self._give(m.tables, bus.sender)))

    async def open(self) -> None:
        """Takes up a share of the tables that have no node."""
        if self._owners:
            await self._owners.list_the_unowned()
            await self.catch_up()

    async def close(self) -> None:
        await self._tasks.finished()
        await self.catch_up(tables_wait=False)

    async def take(self, table_ids: Collection[int]) -> None:
        """Has their owners give the tables up, with their sessions, to this node."""
        try:
            async with asyncio.timeout(_SECONDS_TO_TAKE):
                while self._owners:
                    news = self._news
                    if not await self._ask_for(self._owners, table_ids):
                        return
                    await news.wait()
        except TimeoutError:
            raise Illegal("A table cannot be reached just now. Try again soon.") from None

    async def leave(self) -> None:
        await self._membership.enter("leaving")
        await self.pass_on()

    async def pass_on(self) -> None:
        """Gives every table, with its sessions, to the nodes that are serving, if there are any."""
        own = self._own()
        for at in range(0, len(own), _AT_ONCE):
            if any(each.phase == "serving" for each in self._membership.nodes):
                await self._give(few := own[at : at + _AT_ONCE], None)
                await self._until_running(few)

    async def give_up_the_rest(self) -> None:
        """For the end of a handover. With no other node, they wait in the database for the next."""
        await self._membership.enter("leaving")
        await self._give(self._own(), None)

    async def catch_up(self, tables_wait: bool = True) -> None:
        """Stores what is unsaved, and loads what waits. After a failure, the next beat tries."""
        if not (owners := self._owners):
            return
        async with self._turn:
            try:
                await self._send_gifts(owners)
                await self._adoption.save(owners)
                if tables_wait and not self._tables.shutting_down:
                    self._announce(await owners.share_out())
                    await self._adoption.adopt(owners)
            except StoreError as error:
                log.info("tables could not change nodes", extra={"cause": str(error)})
        self._wake_takers()

    async def _until_running(self, table_ids: Collection[int]) -> None:
        """Or the next would stop here only to queue there."""
        with suppress(TimeoutError, StoreError):
            async with asyncio.timeout(_SECONDS_TO_LOAD):
                while self._owners:
                    if all(each.is_running for each in (await self._owners.of(table_ids)).values()):
                        return
                    await asyncio.sleep(_LOOK_SECONDS)

    def _take_roll(self, roll: Roll) -> None:
        is_behind = roll.tables_wait or self._gifts or self._adoption.has_unsaved
        if is_behind and not self._turn.locked():
            self._tasks.spawn(self.catch_up(roll.tables_wait))
        else:
            self._wake_takers()

    def _wake_takers(self) -> None:
        self._news.set()
        self._news = asyncio.Event()

    def _announce(self, heirs: Collection[str | None]) -> None:
        for heir in filter(None, heirs):
            self._bus.publish(TablesGiven(), heir)

    def _own(self) -> list[int]:
        return [each.id for each in self._tables.with_the_ended() if not each.is_exhibition]

    async def _ask_for(self, owners: Owners, table_ids: Collection[int]) -> bool:
        """False if each is here already, or has closed."""
        wanted = defaultdict(list)
        for table_id, owner in (await owners.of(table_ids)).items():
            if owner != (self._bus.node_id, True):
                wanted[owner.node].append(table_id)
        for node in filter(None, wanted):
            self._bus.publish(TablesWanted(wanted[node]), node)
        return bool(wanted)

    async def _give(self, table_ids: Collection[int], heir: str | None) -> None:
        """With no heir, they are shared out."""
        if not (owners := self._owners):
            return
        async with self._turn:
            leaving = {each for each in table_ids if owners.has(each)}
            held = await self._stop(leaving)
            if leaving:
                self._gifts.append(_Gift([self._parcel(each) for each in leaving], heir, held))
            elif heir:  # they have closed or gone, and it is to look again
                self._announce([heir])
            with suppress(StoreError):  # the next beat tries again
                await self._send_gifts(owners)

    async def _stop(self, leaving: set[int]) -> dict[int, int]:
        """Stops the tables and their sessions, and adds any to which a running line takes one."""
        tables, held, stopped = self._tables, dict[int, int](), set[int]()
        while found := [t for each in leaving - stopped if (t := tables.get(each))]:
            stopped |= leaving
            visits = {visit.id: (visit, table.id) for table in found for visit in table.everyone()}
            for table in found:
                self._adoption.forget(table.id)
                tables.hold_one(table)
            sessions = filter(None, map(self._traveller, visits))
            if holding := [asyncio.create_task(each.hold()) for each in sessions]:
                await asyncio.wait(holding, timeout=_SECONDS_TO_FINISH)
            for visit, table_id in visits.values():
                is_at_one = self._traveller(visit.id) and (visit.table or 0) > 0
                held[visit.id] = visit.table if visit.table and is_at_one else table_id
            leaving.update(held.values())
            for table in found:
                await tables.halt_one(table.id)
        return held

    def _parcel(self, table_id: int) -> Parcel:
        tables = self._tables
        if (table := tables.get(table_id)) is None or table.stopped:
            return Parcel(table_id, tables.uptime.now(), None)
        runner = tables.runner(table)
        if not self._membership.can_be_reached():  # its people come back as after a crash
            return Parcel(table_id, runner.uptime.now(), None)
        unstored = dump(Unstored.of(runner), tables.clock.now()).decode()
        return Parcel(table_id, runner.uptime.now(), unstored)

    async def _send_gifts(self, owners: Owners) -> None:
        while self._gifts:
            parcels, heir, held = self._gifts[0]
            heirs = {key: each.node for key, each in (await owners.give_up(parcels, heir)).items()}
            del self._gifts[0]
            self._announce(set(heirs.values()))
            await self._bus.flush()
            self._unload({each.table_id: heirs.get(each.table_id) for each in parcels}, held)

    async def _lose(self, table_id: int) -> None:
        """A write has found that the table is another node's."""
        async with self._turn:
            if self._tables.get(table_id):
                log.error("a table is another node's, and is unloaded", extra={"table": table_id})
                held = await self._stop(leaving := {table_id})
                if others := [self._parcel(each) for each in leaving - {table_id}]:
                    self._gifts.append(_Gift(others, None, held))
                self._unload({table_id: None}, held)

    def _unload(self, heirs: dict[int, str | None], held: dict[int, int]) -> None:
        """A session whose table has no known heir is attached here again, and then looks for it."""
        for table in filter(None, map(self._tables.get, heirs)):
            held = held | dict.fromkeys(table.attendees, table.id)
        for visit_id, table_id in held.items():
            if table_id in heirs and (session := self._traveller(visit_id)):
                try:
                    session.move(heirs[table_id] or self._bus.node_id)
                except Exception:
                    log.exception("a session could not be moved with its table")
        for table_id in heirs:
            self._tables.unload(table_id)
