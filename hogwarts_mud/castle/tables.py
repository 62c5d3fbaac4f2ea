"""Every open table: opening one, making room for it, and taking them up after a restart."""

import logging
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from random import Random

from hogwarts_mud.castle.claims import Claims
from hogwarts_mud.castle.match import Match
from hogwarts_mud.castle.people import People, Person
from hogwarts_mud.castle.table import Table
from hogwarts_mud.castle.table_state import TableState
from hogwarts_mud.castle.umpire import Umpire
from hogwarts_mud.castle.uptime import Uptime
from hogwarts_mud.engine.game import AnyGame
from hogwarts_mud.runtime.clock import Clock
from hogwarts_mud.settings.config import Settings
from hogwarts_mud.store.games import JournalError
from hogwarts_mud.store.store import Store
from hogwarts_mud.text.refusals import Illegal, Stale

log = logging.getLogger(__name__)


class Tables:
    def __init__(
        self, settings: Settings, people: People, store: Store, clock: Clock, random: Random
    ) -> None:
        self._settings, self._people, self._store = settings, people, store
        self._clock, self._random = clock, random
        self._tables: dict[int, Table] = {}  # an ended one stays until its last person has gone
        self._umpires: dict[int, Umpire] = {}
        self.claims, self.uptime = Claims(), Uptime(store, clock)
        self._last_id = self._opening = 0
        self.halted = False

    def __iter__(self) -> Iterator[Table]:
        return (table for table in self._tables.values() if not table.ended)

    def get(self, table_id: int | None) -> Table | None:
        return self._tables.get(table_id) if table_id else None

    def playing_at(self, person: Person) -> Table | None:
        """The running game in which the person has a seat."""
        table = self.get(person.table)
        return table if table and table.running and table.member(person) else None

    def umpire(self, table: Table) -> Umpire:
        if (umpire := self._umpires.get(table.id)) is None:
            raise Stale(f"Table {table.id} has ended.")
        return umpire

    async def restore(self, games: Mapping[str, AnyGame]) -> None:
        """Takes up every table that was open. Each waits, paused, for its people."""
        states, self._last_id, uptime = await self._store.restart()
        self.uptime.carry_on_from(uptime)
        for table_id, state in states.items():
            try:
                await self._restore(table_id, TableState.from_json(state), games)
            except Exception:
                log.exception("table %d could not be taken up, and is left as it is", table_id)
        for umpire in self._umpires.values():
            umpire.reconsider()

    async def _restore(
        self, table_id: int, state: TableState, games: Mapping[str, AnyGame]
    ) -> None:
        state.door.forget_visits()
        table = Table(table_id, state, games[state.game], self._people, self._clock)
        table.missing = {member.id for member in state.chairs.people() if not member.got_up}
        umpire = self._umpire_for(table)
        if state.started:
            stored = await self._store.game(table_id)
            assert stored is not None
            table.game, table.match = stored.game, Match(stored.game, stored.opening)
            if fresh_turn := table.match.take_up(stored.records):
                await umpire.keeper.append(fresh_turn)
        self._add(table, umpire)

    async def halt(self) -> None:
        self.halted = True
        for umpire in list(self._umpires.values()):
            await umpire.halt()
        await self.uptime.close()

    async def open(self, game: AnyGame, state: TableState) -> Table:
        """The person in its seat must arrive before anything else happens, or it closes."""
        if self.halted:
            raise Illegal("The castle is closing.")
        self._require_room_at(state.address, state.chairs.has_an_account)
        if len(self._tables) + self._opening >= self._settings.limits.tables:
            self._make_room(state.address)
        self._last_id += 1
        table = Table(self._last_id, state, game, self._people, self._clock)
        umpire = self._umpire_for(table)
        self._opening += 1
        try:
            await self._store.save_table(umpire.keeper.as_saved(state))
        except JournalError:
            with suppress(JournalError):  # it may have landed, and a restart would then open it
                await self._store.close_table(table.id)
            raise
        finally:
            self._opening -= 1
        if self.halted:
            await umpire.halt()
        self._add(table, umpire)
        return table

    def require_room_for_an_account(self, table: Table) -> None:
        """With its first account, a table moves from its address's guests' games to the others."""
        if not table.chairs.has_an_account:
            self._require_room_at(table.state.address, of_accounts=True)

    def _require_room_at(self, address: str, of_accounts: bool) -> None:
        """Guests' games and accounts' are counted apart, so that neither shuts the other out."""
        most = self._settings.limits.waiting_per_address
        own = self.claims.tables(address)
        if len(own) >= most:
            waiting = [t for t in own if t.paused and t.chairs.has_an_account == of_accounts]
            if len(waiting) >= most:
                raise Illegal(
                    f"The host's address has left {most} games waiting, the most allowed. "
                    "To end one, `resume` it and `resign`."
                )

    def _make_room(self, address: str) -> None:
        """Abandons the least played of the paused guests' games from the address that has most."""
        held = Counter(table.state.address for table in self)
        spare = [
            (-held[table.state.address], table.match.decisions, table.id)
            for table in self
            if table.match
            and held[table.state.address] >= held[address]
            and not table.chairs.has_an_account
            and table.paused
            and not self.umpire(table).giving_up
        ]
        if not spare:
            raise Illegal(
                f"All {len(self._tables)} tables are in use. See `tables`, and `join` one."
            )
        self._umpires[min(spare)[-1]].give_up()

    def settle(self, table: Table) -> None:
        """Call after someone has come, gone, or changed a setting."""
        if umpire := self._umpires.get(table.id):
            umpire.reconsider()
        table.update_players()
        if table.ended and not table.present:
            self._tables.pop(table.id, None)

    def _umpire_for(self, table: Table) -> Umpire:
        return Umpire(
            table,
            self._settings,
            self._store,
            self._clock,
            self.uptime,
            self._random,
            self._changed,
        )

    def _add(self, table: Table, umpire: Umpire) -> None:
        self._tables[table.id], self._umpires[table.id] = table, umpire
        self._changed(table)

    def _changed(self, table: Table) -> None:
        table.call_the_roll()
        if not table.ended:
            self.claims.note(table)
            return
        self.claims.forget(table)
        table.tell_awards(self._umpires.pop(table.id).keeper.awards)
        if table.match:
            reason = table.match.ending.reason if table.match.ending else "fault"
            log.info("game ended", extra={"table": table.id, "reason": reason})
        self.settle(table)
