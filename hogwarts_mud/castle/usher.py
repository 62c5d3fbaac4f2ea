"""Showing people to tables and away from them: joining, watching, leaving and coming back."""

import asyncio
import hashlib
import math
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from random import Random
from weakref import WeakValueDictionary

from hogwarts_mud.castle.chairs import Member
from hogwarts_mud.castle.people import People, Person
from hogwarts_mud.castle.table import Presence, Table
from hogwarts_mud.castle.table_state import TableState
from hogwarts_mud.castle.tables import Tables
from hogwarts_mud.engine.game import AnyGame
from hogwarts_mud.protocol.messages import Farewell
from hogwarts_mud.settings.config import Settings
from hogwarts_mud.store.store import Store
from hogwarts_mud.text.codes import new_code
from hogwarts_mud.text.refusals import Illegal, Stale
from hogwarts_mud.text.style import line, marked

_CODE_LENGTH = 10
_HOW_TO_END = "To end one, `resume` it and `resign`."
_NO_SEAT = "No open table has a seat with that code. Its game may have ended."


def _hashed(code: str) -> str:
    return hashlib.sha256(code.strip().lower().encode()).hexdigest()


class Usher:
    def __init__(
        self, settings: Settings, people: People, tables: Tables, store: Store, random: Random
    ) -> None:
        self._settings, self._people, self._tables = settings, people, tables
        self._store, self._random = store, random
        self._account_locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._deleted: set[int] = set()

    @asynccontextmanager
    async def _keeping(self, account_id: int | None) -> AsyncIterator[None]:
        """The account is not deleted meanwhile. A seat that outlived one could not be stored."""
        lock = asyncio.Lock()
        async with self._account_locks.setdefault(account_id, lock) if account_id else lock:
            if account_id in self._deleted:
                raise Stale("That account has just been deleted.")
            yield

    async def host(
        self,
        person: Person,
        game: AnyGame,
        state: TableState,
        team: str | None = None,
        handicap: dict[str, str] | None = None,
    ) -> Table:
        """Opens a table with the person in its first seat, before any bots that `state` has."""
        self._require_unseated(person)
        self._require_room_for(person)
        self.require_bots_for(person, len(state.chairs))
        state.door.new_code(self._random)
        presence = self._seat(person, state, team, handicap)
        state.chairs.chairs.insert(0, state.chairs.chairs.pop())
        async with self._keeping(person.account_id):
            table = await self._tables.open(game, state)
        self._arrive(person, table, presence)
        return table

    async def join(
        self, person: Person, table: Table, team: str | None, handicap: dict[str, str] | None = None
    ) -> None:
        """Someone who is seated there already may change teams."""
        own = table.member(person) if team is not None else None
        async with self._keeping(person.account_id), self._tables.umpire(table).changing() as state:
            if state.started:
                watch = f"`watch {table.id}`, or " if state.door.watchable else ""
                raise Illegal(f"Table {table.id} has started. You can {watch}`resume` a seat.")
            if own:
                state.chairs.seat(state.chairs.member(own.id), team)
            else:
                self._require_welcome(person, table)
                self._require_room_for(person)
                self._require_no_other_seat(person, table, None)
                if person.account:
                    self._tables.require_room_for_an_account(table)
                presence = self._seat(person, state, team, handicap)
        if own:
            table.announce(line(f"{person.name} joins the team {team}."), but=person)
            return
        assert presence.member_id
        table.rematch_awaits.discard(person.id)
        chair = table.chairs.holding(presence.member_id)
        beside = f" for {chair.team}{chair.note}" if chair.team else ""
        table.announce(line(f"{person.name} sits down{beside}."), but=person)
        self._arrive(person, table, presence)

    def _seat(
        self, person: Person, state: TableState, team: str | None, handicap: dict[str, str] | None
    ) -> Presence:
        code = new_code(self._random, _CODE_LENGTH)
        member = state.chairs.new_member(person.name)
        member.resume_hash, member.account_id = _hashed(code), person.account_id
        state.chairs.seat(member, team)
        state.chairs.holding(member.id).adjustments |= handicap or {}
        state.door.invite(person)
        return Presence(member.id, code)

    def watch(self, person: Person, table: Table) -> None:
        if not table.door.watchable and not person.origin.operator:
            raise Illegal(f"Table {table.id} is not open to spectators.")
        self._require_welcome(person, table)
        self._arrive(person, table, Presence(None))

    def seats_of(self, account_id: int) -> list[tuple[Table, Member]]:
        """At open tables, the latest first."""
        tables = self._tables.claims.tables(account_id)
        seats = ((table, member) for table in tables for member in table.chairs.people())
        return [seat for seat in seats if seat[1].account_id == account_id]

    def seat_with(self, code: str) -> tuple[Table, Member]:
        wanted = _hashed(code)
        for table in self._tables.claims.tables(wanted):
            for member in table.chairs.people():
                if member.resume_hash == wanted:
                    return table, member
        raise Illegal(_NO_SEAT)

    async def resume(self, person: Person, table: Table, member: Member, code: str | None) -> None:
        if table.holder(member) is not person:
            self._require_unseated(person)
        async with self._tables.umpire(table).changing() as state:
            if member.resume_hash not in [each.resume_hash for each in state.chairs.people()]:
                raise Illegal(_NO_SEAT)
            self._require_no_other_seat(person, table, member)
            chair = state.chairs.holding(member.id)
            state.chairs.member(member.id).got_up, chair.stand_in, chair.timeouts = False, False, 0
        if holder := table.holder(member):  # most likely a connection that died unnoticed
            table.depart(holder)
        if holder and holder is not person:
            holder.send(Farewell(line("Your seat has been taken up from another connection.")))
            holder.displaced = True
            if not holder.account:
                self._people.rename(holder, self._people.guest_name())
        table.remark(f"{member.name} is back.")
        self._arrive(person, table, Presence(member.id, code and code.strip().lower()))

    @asynccontextmanager
    async def _changing_own(self, person: Person, table: Table) -> AsyncIterator[TableState]:
        """The state to edit, unless the person has lost their seat while this waited."""
        async with self._tables.umpire(table).changing() as state:
            if table.member(person) is None:
                raise Stale("That seat is no longer yours.")
            yield state

    async def wake(self, person: Person) -> None:
        """Takes the person's seat back from its stand-in, if it has one."""
        table = self._tables.playing_at(person)
        if table and (seat := table.seat_of(person)) and table.chairs.at(seat).stand_in:
            async with self._changing_own(person, table) as state:
                state.chairs.at(seat).stand_in, state.chairs.at(seat).timeouts = False, 0
            table.remark(f"{table.names[seat]} is back.")

    async def get_up(self, person: Person) -> None:
        """Leaves a table. A seat in a running game is handed to a bot, and can still be resumed."""
        table, news = self._tables.get(person.table), ""
        if table and (member := table.member(person)):
            with suppress(Stale):  # there is nothing left to give up
                async with self._changing_own(person, table) as state:
                    if state.started:  # perhaps only while this waited
                        state.chairs.get_up(member.id, table.is_hushed(member))
                news = self._stand_in_news(table, member)
        await self.step_away(person, news)

    async def step_away(self, person: Person, news: str | None = None) -> None:
        """Leaves a table, keeping any seat in a running game."""
        table = self._tables.get(person.table)
        self.leave(person, news=news)
        if table and not table.ended:
            await self._tables.umpire(table).settled()

    def leave(self, person: Person, dropped: bool = False, news: str | None = None) -> None:
        """Cannot fail. The table's umpire stores the absence afterwards."""
        table = self._tables.get(person.table)
        if table is None:
            return
        member, chair = table.member(person), table.chair_of(person)
        table.depart(person)
        if member and chair and not table.ended:
            if not table.started:
                person.sat_at.discard(table.id)
            elif news is None and not table.sitting_in(chair):
                news = self._waiting_news(table, chair.name)
            went = "has lost the connection" if dropped else "leaves the table"
            table.remark(f"{member.name} {went}.{news or ''}")
        self._tables.settle(table)
        rematch = self._tables.get(table.rematch)
        if rematch and not rematch.started and person.id in rematch.rematch_awaits:
            rematch.rematch_awaits.remove(person.id)
            next_step = " The host can `start`, `addbot` or `invite`."
            news = "" if rematch.rematch_awaits else next_step
            rematch.announce(marked(f"{person.name} has left without a rematch.{news}"))

    def _waiting_news(self, table: Table, name: str) -> str:
        settings = self._settings.tables
        if self.is_timed(table):
            return f" A bot stands in after {settings.grace_seconds:g} seconds."
        return (
            f" An untimed table waits for them. After {settings.stand_in_hours:g} hours with no "
            f"move, `standin {name}` calls a bot."
        )

    def _stand_in_news(self, table: Table, member: Member) -> str:
        chair = table.chairs.holding(member.id)
        return (
            f" A bot stands in for {chair.name}."
            if chair.got_up and not table.is_hushed(member)
            else ""
        )

    def is_timed(self, table: Table) -> bool:
        return self._settings.paces.named(table.state.pace).decision_seconds > 0

    async def send_away(self, table: Table, member: Member | None, person: Person | None) -> None:
        """For good: a member loses the seat, and a person may not come back."""
        async with self._tables.umpire(table).changing() as state:
            if member and state.started:
                if state.chairs.member(member.id).counts:
                    raise Illegal(f"The game counts for {member.name}.")
                state.chairs.give_up_seat(member.id)
            elif member:
                state.chairs.unseat(state.chairs.member(member.id))
            if person:
                state.door.bar(person)
                state.door.new_code(self._random)
        if person:
            person.sat_at.discard(table.id)
        if member:
            self._turn_out(table, member)
        elif person and person.table == table.id:
            self.leave(person)

    def _turn_out(self, table: Table, member: Member) -> None:
        if holder := table.holder(member):
            table.depart(holder)
        table.missing.discard(member.id)
        if table.started:
            table.remark(f"{member.name} is out of the game.{self._stand_in_news(table, member)}")
        else:
            table.remark(f"{member.name} leaves the table.")
        self._tables.settle(table)

    async def call_stand_in(self, table: Table, member: Member, at_once: bool) -> None:
        """`at_once` spares the wait, for a seat that has nobody in it."""
        umpire, hours = self._tables.umpire(table), self._settings.tables.stand_in_hours
        async with umpire.locked():
            seat = table.chairs.seat_holding(member.id)
            chair, left = table.chairs.at(seat), hours * 3600 + table.state.moved_at
            left -= self._tables.uptime.now()
            if chair.played_by_bot:
                raise Illegal(f"A bot is playing {chair.name}'s seat already.")
            if not at_once or table.sitting_in(chair):
                if self.is_timed(table):
                    raise Illegal("This game has a clock, so a bot stands in by itself if need be.")
                if not table.match or seat not in table.match.pending:
                    raise Illegal(f"The game is not waiting for {chair.name}.")
                if table.state.held:
                    raise Illegal("The game is paused, so it waits for nobody. `unpause` it first.")
                if left > 0:
                    raise Illegal(
                        f"{chair.name} has {hours:g} hours for a move, "
                        f"and {math.ceil(left / 360) / 10} of them are left."
                    )
            await umpire.stand_in(seat)
        await umpire.settled()

    async def delete_account(self, account_id: int) -> None:
        """Deletes it, and takes it out of its seats, in one write."""
        seats = []
        async with self._keeping(account_id), AsyncExitStack() as locks:
            # On the disk, a table whose last write failed may have a seat that it lacks here.
            unsaved = (each for each in self._tables if self._tables.umpire(each).keeper.unsaved)
            tables = {*self._tables.claims.tables(account_id), *unsaved}
            for table in sorted(tables, key=lambda each: each.id):
                with suppress(Stale):  # it has ended meanwhile
                    umpire = self._tables.umpire(table)
                    await locks.enter_async_context(umpire.locked())
                    await umpire.keeper.require_open()
                    if member := table.chairs.of_account(account_id):
                        draft = table.state.copy()
                        draft.chairs.forget(member.id, f"Departed{table.id}{member.id % 100:02}")
                        seats.append((table, draft, member.id, umpire.keeper.as_saved(draft)))
            if self._tables.halted:  # so some may have been passed over
                raise Illegal("The castle is closing.")
            await self._store.delete_account(account_id, [seat[-1] for seat in seats])
            self._deleted.add(account_id)
            for table, draft, member_id, _ in seats:
                table.adopt(draft)
                self._turn_out(table, draft.chairs.member(member_id))

    def check_rename(self, person: Person, name: str) -> None:
        table = self._tables.get(person.table)
        if table and not table.ended and (member := table.member(person)):
            table.chairs.check_rename(member, name, bots_give_way=not table.started)

    async def claim(self, person: Person, name: str, account_id: int | None) -> None:
        """Gives their seat a new name, or an account. A started game's accounts are fixed."""
        table = self._tables.get(person.table)
        member = table.member(person) if table and not table.ended else None
        if table is None or member is None or (member.account_id and table.started):
            return
        with suppress(Stale):  # there is no longer a seat to claim
            async with self._keeping(account_id), self._changing_own(person, table) as state:
                own = state.chairs.member(member.id)
                if own.account_id and state.started:
                    return
                state.chairs.check_rename(own, name, bots_give_way=not state.started)
                state.chairs.rename(own, name)
                if account_id and own.account_id != account_id:
                    self._give_to_account(person, table, own, account_id)
            if member.name != name:
                table.remark(f"{member.name} is now called {name}.", but=person)

    def _give_to_account(self, person: Person, table: Table, own: Member, account_id: int) -> None:
        """Within the same limits as if the account had sat down there."""
        try:
            self._require_room_for(person)
            self.require_bots_for(person, sum(bool(chair.bot) for chair in table.chairs))
            self._tables.require_room_for_an_account(table)
        except Illegal as refusal:
            person.notify(f"This seat stays a guest's, so keep its code. {refusal}")
        else:
            own.account_id = account_id

    def hush(self, person: Person) -> None:
        """An account that knows a running game's secret is silenced wherever it signs in."""
        for table, member in self.seats_of(person.account.id) if person.account else ():
            if table.is_hushed(member):
                person.hushed_by.add(table.id)

    def _arrive(self, person: Person, table: Table, presence: Presence) -> None:
        if person.table != table.id:
            self.leave(person)
        table.arrive(person, presence)
        self._tables.umpire(table).reconsider()
        table.introduce(person)
        table.update(person)
        table.update_players()

    def _games_of(self, person: Person) -> set[Table]:
        """The running games that they have sat in, and could go back to."""
        tables = [self._tables.get(table_id) for table_id in person.sat_at - {person.table}]
        tables += [table for table, _ in self.seats_of(person.account.id)] if person.account else []
        return {table for table in tables if table and table.running}

    def _require_room_for(self, person: Person) -> None:
        if len(self._games_of(person)) >= (most := self._settings.limits.tables_per_person):
            raise Illegal(f"You have {most} unfinished games, the most allowed. {_HOW_TO_END}")

    def require_bots_for(self, person: Person, wanted: int) -> None:
        bots = sum(bool(chair.bot) for table in self._games_of(person) for chair in table.chairs)
        if bots + wanted > (most := self._settings.limits.bots_per_person):
            raise Illegal(f"Your unfinished games may have {most} bots in all. {_HOW_TO_END}")

    def _require_welcome(self, person: Person, table: Table) -> None:
        self._require_unseated(person)
        if table.door.bars(person):
            raise Illegal(f"The host has sent you away from table {table.id}.")

    def _require_unseated(self, person: Person) -> None:
        table = self._tables.get(person.table)
        if table and not table.ended and table.member(person):
            raise Illegal(f"You are seated at table {table.id}. `leave` it first.")

    def _require_no_other_seat(self, person: Person, table: Table, wanted: Member | None) -> None:
        own = table.seat_kept_for(person)
        if own and not (wanted and wanted.id == own.id):
            raise Illegal(f"You have a seat at table {table.id} already: `resume {table.id}`.")
