"""Loading the tables that this node has been given, which then wait a moment for their people."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial

from hogwarts_mud.engine.game import AnyGame
from hogwarts_mud.runtime.clock import Timer
from hogwarts_mud.runtime.portable import load
from hogwarts_mud.runtime.signal import Signal
from hogwarts_mud.store.nodes import Parcel
from hogwarts_mud.store.owners import Owners
from hogwarts_mud.tables.loader import TableLoader
from hogwarts_mud.tables.table import Table
from hogwarts_mud.tables.tables import Tables
from hogwarts_mud.tables.unstored import Unstored

log = logging.getLogger(__name__)
_SECONDS_TO_RETURN = 2  # after which a table goes on, whoever is back
_AT_ONCE = 20
_TRIES = 3  # to load a table, before it is left as it is


@dataclass
class _Wait:
    timer: Timer
    is_after_a_death: bool
    then: list[Callable[[], object]] = field(default_factory=list)


class Adoption:
    def __init__(
        self, tables: Tables, loader: TableLoader, games: Callable[[], Mapping[str, AnyGame]]
    ) -> None:
        self._tables, self._loader, self._games = tables, loader, games
        self.recovered: Signal[Table] = Signal()  # from a dead node, and about to go on
        self._waits: dict[int, _Wait] = {}
        self._skews: dict[int, float] = {}  # that have yet to be stored
        self._done_with: set[int] = set()
        self._failures = Counter[int]()
        if tables.store.owners:
            tables.dropped.subscribe(self._done_with.add)

    @property
    def has_unsaved(self) -> bool:
        return bool(self._skews or self._done_with)

    def when_going(self, table_id: int | None, then: Callable[[], object]) -> None:
        """For a visit that is back at its table. The call is made once the others are too."""
        if table_id and (wait := self._waits.get(table_id)):
            wait.then.append(then)
            self._go_on_if_all_are_back(table_id)
        else:
            then()

    async def adopt(self, owners: Owners) -> None:
        """Call it after `save`, or what has been loaded would seem still to wait."""
        waiting = await owners.receive()
        for at in range(0, len(waiting), _AT_ONCE):
            await asyncio.gather(*(self._load(*each) for each in waiting[at : at + _AT_ONCE]))
            await self.save(owners)

    async def save(self, owners: Owners) -> None:
        """Stores how each new table's time stands to this node's, and gives up those done with."""
        if skews := dict(self._skews):
            await owners.start(skews)
            self._skews = dict(self._skews.items() - skews.items())
        if done_with := set(self._done_with):
            await owners.forget([each for each in done_with if not self._tables.get(each)])
            self._done_with -= done_with

    def forget(self, table_id: int) -> None:
        """For a table that is leaving this node, and so is not to go on here."""
        self._skews.pop(table_id, None)
        if wait := self._waits.pop(table_id, None):
            wait.timer.cancel()

    async def _load(self, parcel: Parcel, state: str | None) -> None:
        tables, table_id = self._tables, parcel.table_id
        saved = (parcel.unstored or "").encode()
        unstored = load(Unstored, saved, tables.clock.now(), games=self._games())
        try:
            await self._loader.adopt(table_id, state, parcel.stopped_at, unstored, self._games())
        except Exception:
            log.exception("table %d could not be taken up", table_id)
            self._failures[table_id] += 1
            if self._failures[table_id] < _TRIES:
                return
        self._failures.pop(table_id, None)
        self._skews[table_id] = parcel.stopped_at - tables.uptime.now()
        if tables.get(table_id) is None:
            self._done_with.add(table_id)
            return
        timer = tables.clock.call_later(_SECONDS_TO_RETURN, partial(self._go_on, table_id))
        self._waits[table_id] = _Wait(timer, is_after_a_death=unstored is None)
        self._go_on_if_all_are_back(table_id)

    def _go_on_if_all_are_back(self, table_id: int) -> None:
        table = self._tables.get(table_id)
        if table is None or not table.awaits_its_people:
            self._go_on(table_id)

    def _go_on(self, table_id: int) -> None:
        wait = self._waits.pop(table_id)
        wait.timer.cancel()
        if table := self._tables.get(table_id):
            if wait.is_after_a_death:
                self.recovered.emit(table)
            self._skews[table_id] = self._tables.release_one(table)
        for then in wait.then:
            then()
