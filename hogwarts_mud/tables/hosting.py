"""What a host does with a table: bots, options, invitations, kicks and the start."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import NamedTuple

from hogwarts_mud.runtime.workers import FOR_PEOPLE
from hogwarts_mud.tables.invitations import send_invitation
from hogwarts_mud.tables.limits import require_room_for_bots
from hogwarts_mud.tables.practice import Practice
from hogwarts_mud.tables.rematches import Rematches
from hogwarts_mud.tables.seating import Seating
from hogwarts_mud.tables.seats import Occupant
from hogwarts_mud.tables.spec import TableSpec
from hogwarts_mud.tables.state import TableState
from hogwarts_mud.tables.table import Table
from hogwarts_mud.tables.tables import Tables
from hogwarts_mud.tables.wording import describe_terms, way_in
from hogwarts_mud.text.match import Names
from hogwarts_mud.text.refusals import Illegal
from hogwarts_mud.text.style import counted, line, listed
from hogwarts_mud.visits.throttle import VisitThrottle
from hogwarts_mud.visits.visit import Visit

_INVITATIONS_A_MINUTE = 20


class TableChanges(NamedTuple):
    """What `adjust` may change for a whole table. None leaves a thing as it is."""

    pace: str | None
    private: bool | None
    watchable: bool | None
    adjustments: Mapping[str, list[str]]


class Hosting:
    def __init__(self, tables: Tables, seating: Seating, rematches: Rematches) -> None:
        self._rematches, self.practice = rematches, Practice(tables)
        self._tables, self._seating = tables, seating
        self.invitations = VisitThrottle(_INVITATIONS_A_MINUTE, 60, tables.clock)

    def hosted_by(self, visit: Visit, started_too: bool = False) -> Table:
        """The table whose host the visit is. Refuses anyone else."""
        table = self._tables.of(visit)
        if table is None or table.occupant(visit) is None or table.ended:
            raise Illegal("You have no table. `host GAME` opens one.")
        table.refuse_if_daily()
        if table.started and not started_too:
            raise Illegal("The game has already started.")
        if table.host and not table.is_host(visit):
            raise Illegal(f"That is for the host, {table.host.name}.")
        return table

    @asynccontextmanager
    async def _arranging(self, host: Visit) -> AsyncIterator[TableState]:
        async with self._tables.runner(self.hosted_by(host)).changing() as state:
            self.hosted_by(host)  # again, since it may have started while this waited
            yield state

    async def start(self, host: Visit) -> None:
        await self._rematches.start(self.hosted_by(host))

    async def play_at_once(self, visit: Visit, spec: TableSpec, team: str | None = None) -> None:
        """Opens a table and starts its game. If it cannot start, it closes again."""
        self.practice.count_start(visit, spec)
        if spec.game.is_solo:
            await FOR_PEOPLE.call(spec.game.warm_up)
        table = await self._seating.open(visit, replace(spec, begins_at_once=True), team)
        try:
            await self._tables.runner(table).start()
        finally:
            if not table.started:
                await self._seating.leave_keeping_seat(visit)
        await self.practice.end_those_before(visit, table)

    async def add_bot(self, host: Visit, level: str) -> None:
        table = self.hosted_by(host)
        require_room_for_bots(self._tables, host, table.seats.bots + 1)
        async with self._arranging(host) as state:
            seat = state.seats.add_bot(level)
        table.announce(line(f"{seat.name} sits down: a bot, level {level}."))

    async def adjust_seat(self, host: Visit, name: str, adjustments: Mapping[str, str]) -> None:
        table = self.hosted_by(host)
        async with self._arranging(host) as state:
            seat = state.seats.at(Names("seat", table.names).one(name))
            seat.adjustments |= adjustments
        own = listed(f"{key}={value}" for key, value in seat.adjustments.items())
        table.announce(line(f"{seat.name} now has {own}."))

    async def adjust_table(self, host: Visit, changes: TableChanges) -> list[Visit]:
        """Returns the spectators who have had to leave."""
        table = self.hosted_by(host)
        async with self._arranging(host) as state:
            state.pace = changes.pace or state.pace
            if changes.private is not None:
                state.access.private = changes.private
            if changes.watchable is not None:
                state.access.watchable = changes.watchable
            state.adjustments |= changes.adjustments
            for seat in state.seats:
                for key in changes.adjustments:
                    seat.adjustments.pop(key, None)
        spectators = [each for each in table.everyone() if not table.occupant(each)]
        shut_out = [v for v in spectators if not (table.access.watchable or v.origin.operator)]
        for spectator in shut_out:
            self._seating.depart(spectator)
        table.announce(line(f"The table is now: {describe_terms(table)}."))
        return shut_out

    async def set_door(self, host: Visit, private: bool) -> None:
        """Shuts out latecomers, even those who have the code so far; or lets any in."""
        table = self.hosted_by(host, started_too=True)
        async with self._tables.runner(table).changing() as state:
            state.access.private, state.access.began_at_once = private, False
            state.access.change_code(self._tables.random)

    async def invite(self, visit: Visit, table: Table, other: Visit) -> None:
        """Lets the other in, and tells them. Only the host's invitation lifts a bar."""
        table.refuse_if_daily()
        if other.only_watches or table.occupant(other):
            raise Illegal(
                f"{other.name} is {'a spectator' if other.only_watches else 'seated here'}."
            )
        if wait := self.invitations.minutes_to_wait(visit):
            raise Illegal(f"That is enough invitations for now. Wait {counted(wait, 'minute')}.")
        self.invitations.count(visit)
        async with self._tables.runner(table).changing() as state:
            if table.is_host(visit) or not state.access.bars(other):
                state.access.invite(other)
        if not other.ignores(visit):  # with any code, which a guest needs after a restart
            news = f"{visit.shown_name} invites you to {table.game.title}: "
            news += f"`accept`, or `{way_in(table)}`"
            seat = table.seat(visit)
            if seat and seat.team and table.started and seat is not table.presiding_seat:
                news += f". To join their team, `{way_in(table)} team={visit.name}`"
            send_invitation(visit, other, table, news, way_in(table))

    async def kick(self, table: Table, occupant: Occupant | None, visit: Visit | None) -> None:
        """The occupant loses the seat for good, and the visit may not come back."""
        async with self._tables.runner(table).changing() as state:
            if occupant and state.started:
                if state.seats.occupant(occupant.id).is_safe_from_a_kick:
                    raise Illegal(f"The game counts for {occupant.name}.")
                state.seats.revoke(occupant.id)
            elif occupant:
                state.seats.unseat(state.seats.occupant(occupant.id))
            if visit:
                state.access.bar(visit)
            elif occupant and occupant.account_id:
                state.access.bar_account(occupant.account_id)
            if visit or (occupant and occupant.resume_hash):  # a person, who knows the code
                state.access.change_code(self._tables.random)
        if visit:
            visit.forget_seat(table.id)
        if occupant:
            table.send_away(occupant)
            self._tables.refresh(table)
        elif visit and visit.table == table.id:
            self._seating.depart(visit)
