"""Coming to a table and going from it: opening, joining, watching, leaving and coming back."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from types import MappingProxyType

from hogwarts_mud.protocol.messages import Farewell
from hogwarts_mud.runtime.rate_limits import Throttle
from hogwarts_mud.tables.account_seats import AccountSeats
from hogwarts_mud.tables.limits import (
    require_room_for_a_game,
    require_room_for_an_account,
    require_room_for_bots,
)
from hogwarts_mud.tables.listed import ListedTable
from hogwarts_mud.tables.opener import TableOpener
from hogwarts_mud.tables.seats import Occupant, TableSeat
from hogwarts_mud.tables.spec import Reservation, TableSpec, hash_of
from hogwarts_mud.tables.table import Attendee, Table
from hogwarts_mud.tables.tables import Tables
from hogwarts_mud.text.clean import skeleton
from hogwarts_mud.text.refusals import Illegal, Stale
from hogwarts_mud.text.style import counted, line, marked
from hogwarts_mud.visits.visit import Visit

_NO_SEAT = "No open table has a seat with that code. Its game may have ended."
_IS_HELD = "Someone is connected to that seat. If it is yours, `resume CODE`."
_NO_HANDICAP: Mapping[str, str] = MappingProxyType({})
_LATECOMERS_FROM_AN_ADDRESS, _IN_SECONDS = 100, 300  # half of a hall


class Seating:
    def __init__(self, tables: Tables, account_seats: AccountSeats) -> None:
        self._tables, self._visits, self._account_seats = tables, tables.visits, account_seats
        self._opener = TableOpener(tables)
        self.latecomers = Throttle(_LATECOMERS_FROM_AN_ADDRESS, _IN_SECONDS, tables.clock)

    async def open(
        self,
        host: Visit,
        spec: TableSpec,
        team: str | None = None,
        handicap: Mapping[str, str] = _NO_HANDICAP,
        wins: int = 0,
    ) -> Table:
        """Opens a table in the host's room, with them in its first seat."""
        self.require_unseated(host)
        require_room_for_a_game(self._tables, host)
        require_room_for_bots(self._tables, host, len(spec.bots))
        own = Reservation.make(host, self._tables.random, team, handicap, wins)
        spec = replace(spec, people=[own], invited=[*spec.invited, host])
        async with self._account_seats.blocking_deletion(host.account_id):
            table = await self._opener.open(
                replace(spec, room=host.room, address=host.origin.address)
            )
        self._arrive(table, Attendee(host, table.seats.people()[0].id, own.resume_code))
        return table

    async def join(
        self,
        visit: Visit,
        table: Table,
        team: str | None,
        handicap: Mapping[str, str] = _NO_HANDICAP,
    ) -> None:
        """Takes a new seat, or a place in a team. One who is seated there may change teams."""
        table.refuse_if_daily()
        if team is not None and not table.started:
            _require_a_players_team(visit, table, team)
        if team is not None and (own := table.occupant(visit)):
            async with self._tables.runner(table).changing() as state:
                if table.started:
                    raise Illegal("You cannot change seats once the game has started.")
                state.seats.seat(state.seats.occupant(own.id), team)
            table.announce(line(f"{visit.shown_name} joins the team {team}."), visit, is_minor=True)
            return
        blocking_deletion = self._account_seats.blocking_deletion(visit.account_id)
        async with blocking_deletion, self._tables.runner(table).admitting() as state:
            self.require_a_way_in(visit, table)
            if table.started:
                _require_a_place_for_a_latecomer(visit, table, team)
            if visit.account:
                require_room_for_an_account(self._tables, table)
            wins = table.rematch_of.wins_of(visit) if table.rematch_of else 0
            reservation = Reservation.make(visit, self._tables.random, team, handicap, wins)
            occupant = reservation.add_to(state.seats)
            state.access.invite(visit)
            if view := table.view(visit):
                occupant.came_in_round, occupant.counts = view.round, visit.account is not None
                state.seats.seat_of(occupant.id).take_back()
                self.latecomers.count(visit.origin.address)
        if table.rematch_of:
            table.rematch_of.awaits.discard(visit.id)
        seat = table.seats.seat_of(occupant.id)
        beside = f" for {seat.team}{seat.note}" if seat.team else ""
        table.announce(line(f"{visit.shown_name} sits down{beside}."), visit, is_minor=True)
        for mate in table.sitting_in(seat) if table.started else ():  # even in a crowd
            self._visits.notify(mate, f"{visit.name} can now answer for your team, and hear it.")
        self._arrive(table, Attendee(visit, occupant.id, reservation.resume_code))

    async def leave_team(self, visit: Visit, table: Table) -> None:
        async with self._tables.runner(table).changing() as state:
            if table.started:
                raise Illegal("You cannot change seats once the game has started.")
            state.seats.leave_team(state.seats.occupant(table.require_seated(visit).id))
        table.announce(line(f"{visit.name} now plays alone."), visit, is_minor=True)

    def require_a_way_in(self, visit: Visit, table: ListedTable) -> None:
        """Refuses one who could have no seat there, under any name or in any team."""
        if not table.takes_players:
            _refuse_as_started(table)
        self._require_welcome(visit, table)
        require_room_for_a_game(self._tables, visit)
        _require_no_other_seat(visit, table, None)
        if table.started and table.id in visit.sat_at:
            raise Illegal(f"You have had a seat at table {table.id} already: `resume` it.")
        wait = self.latecomers.minutes_to_wait(visit.origin.address)
        if wait and table.started and not table.access.has_invited(visit):
            raise Illegal(
                f"Too many have come late from your address. Wait {counted(wait, 'minute')}, "
                "or ask for an `invite`."
            )

    def require_a_place(self, visit: Visit, table: ListedTable, team: str | None) -> None:
        """Refuses, as `join` would, one whom a listing shows to have no place there."""
        table.refuse_if_daily()
        self.require_a_way_in(visit, table)
        if team is None:
            table.seats.require_room()

    def require_a_view(self, visit: Visit, table: ListedTable) -> None:
        if not table.access.watchable and not visit.origin.operator:
            raise Illegal(f"Table {table.id} is not open to spectators.", "no_spectators")
        self._require_welcome(visit, table)

    def watch(self, visit: Visit, table: Table) -> None:
        self.require_a_view(visit, table)
        self._arrive(table, Attendee(visit))

    def seat_with(self, resume_code: str) -> tuple[ListedTable, Occupant]:
        wanted = hash_of(resume_code)
        for table in self._tables.belonging_to(wanted):
            for occupant in table.seats.people():
                if occupant.resume_hash == wanted:
                    return table, occupant
        for table, occupant in self._tables.seats_after_the_end():
            if occupant.resume_hash == wanted:
                return table, occupant
        raise Illegal(_NO_SEAT)

    def return_after_the_end(self, visit: Visit, table: Table, occupant: Occupant) -> None:
        """Gives an unseated visit one of the `seats_after_the_end`, for a summary or a rematch."""
        self._arrive(table, Attendee(visit, occupant.id))

    def require_a_way_back(
        self, visit: Visit, table: ListedTable, occupant: Occupant, code: str | None
    ) -> None:
        """Refuses one who may not take up that seat, which they do not hold."""
        self.require_unseated(visit)
        if not (code or occupant.account_id) and table.is_held(occupant):
            raise Illegal(_IS_HELD)
        _require_no_other_seat(visit, table, occupant)

    async def resume(
        self, visit: Visit, table: Table, occupant: Occupant, code: str | None
    ) -> None:
        """Gives the visit that seat back. A code or an account takes it from another connection."""
        if table.holder(occupant) is not visit:
            self.require_unseated(visit)
        async with self._tables.runner(table).changing() as state:
            if occupant.resume_hash not in [each.resume_hash for each in state.seats.people()]:
                raise Illegal(_NO_SEAT)
            if not (code or occupant.account_id) and table.holder(occupant) not in (None, visit):
                raise Illegal(_IS_HELD)
            _require_no_other_seat(visit, table, occupant)
            own = state.seats.occupant(occupant.id)
            if visit.program and not own.program and own.account_id != visit.account_id:
                raise Illegal("A program cannot take up a person's seat.")
            own.program |= visit.program  # it may have sat down as a guest
            own.left = False
            own.note_origin(visit.origin)
            state.seats.seat_of(occupant.id).take_back()
        if holder := table.holder(occupant):  # most likely a connection that died unnoticed
            table.depart(holder)
        if holder and holder is not visit:
            holder.lose_seat_to_another_connection()
            why = line("Your seat has been taken up from another connection.")
            self._visits.send(holder, Farewell(why))
            if not holder.account:
                self._visits.rename(holder)
        table.remark(f"{occupant.shown_name} is back.")
        self._arrive(table, Attendee(visit, occupant.id, code and code.strip().lower()))

    def seat_the_untold(self, table: Table) -> None:
        """Seats those whose seat was stored just as the last process died, before it told them."""
        for own in (each for each in table.seats.people() if each.id in table.expected):
            visit = None if own.absence or table.ended else self._visits.with_name(own.name)
            visit = visit and self._visits.own(visit.id)
            if not visit or visit.dismissed or visit.account_id != own.account_id:
                continue
            with suppress(Illegal):
                self.require_unseated(visit)
                if table.access.has_invited(visit):  # as sitting down makes one
                    self._arrive(table, Attendee(visit, own.id))

    async def give_up_seat(self, visit: Visit) -> None:
        """Leaves a table. A seat in a running game is handed to a bot, and can still be resumed."""
        table, news = self._tables.of(visit), ""
        if table and table.occupant(visit):
            with suppress(Stale):  # there is nothing left to give up
                async with self._tables.runner(table).changing() as state:
                    occupant = table.require_seated(visit)
                    if state.started:  # perhaps only while this waited
                        state.seats.mark_left(occupant.id, table.knows_secret(occupant))
                news = table.stand_in_news(occupant)
        await self.leave_keeping_seat(visit, news)

    async def leave_keeping_seat(self, visit: Visit, news: str | None = None) -> None:
        """Leaves a table, keeping any seat in a running game, and waits for that to be stored."""
        table = self._tables.of(visit)
        self.depart(visit, news=news)
        if table and not table.ended:
            await self._tables.runner(table).wait_for_jobs()

    def depart(self, visit: Visit, dropped: bool = False, news: str | None = None) -> None:
        """Takes the visit from its table. It cannot fail: the absence is stored afterwards."""
        if (table := self._tables.of(visit)) is None:
            return
        occupant, seat = table.occupant(visit), table.seat(visit)
        table.depart(visit)
        is_a_page = dropped and visit.preferences.in_a_browser and not visit.dismissed
        if occupant and is_a_page:
            table.expect_back(occupant)
        if occupant and seat and not table.ended:
            if not (table.started or is_a_page):
                visit.forget_seat(table.id)
            elif table.started and news is None and not table.sitting_in(seat):
                news = self._waiting_news(table, seat)
            is_cut_off = dropped and not visit.dismissed
            went = "has lost the connection" if is_cut_off else "leaves the table"
            table.remark(f"{occupant.name} {went}.{news or ''}", None if table.started else visit)
        self._tables.refresh(table)
        rematch = self._tables.get(table.rematch)
        if rematch and rematch.rematch_of and visit.id in rematch.rematch_of.awaits:
            rematch.rematch_of.awaits.remove(visit.id)
            next_step = " The host can `start`, `addbot` or `invite`."
            news = "" if rematch.rematch_of.awaits else next_step
            rematch.announce(marked(f"{visit.name} has left without a rematch.{news}"))

    def _waiting_news(self, table: Table, seat: TableSeat) -> str:
        settings = self._tables.settings.tables
        if seat.came_late:
            return ""
        if table.is_timed:
            return f" A bot stands in after {settings.grace_seconds:g} seconds."
        return (
            f" An untimed table waits for them. After {settings.stand_in_hours:g} hours with no "
            f"move, `standin {seat.name}` calls a bot."
        )

    def _arrive(self, table: Table, attendee: Attendee) -> None:
        runner = self._tables.runner(table)
        if attendee.visit.table != table.id:
            self.depart(attendee.visit)
        self._tables.arrived.emit(attendee.visit)
        runner.arrive(attendee)
        self._tables.changed.emit(table)

    def _require_welcome(self, visit: Visit, table: ListedTable) -> None:
        self.require_unseated(visit)
        if table.access.bars(visit) and not visit.origin.operator:
            raise Illegal(f"The host has sent you away from table {table.id}.")
        if table.is_unfit_for(visit):
            raise Illegal(f"Table {table.id} is not for those who talk in set phrases.")

    def require_unseated(self, visit: Visit) -> None:
        table = self._tables.of(visit)
        if table and not table.ended and table.occupant(visit):
            raise Illegal(f"You are seated at table {table.id}. `leave` it first.", "seated")


def _refuse_as_started(table: ListedTable) -> None:
    if table.is_exhibition:
        raise Illegal(f"That game is only for watching. `play {table.game.key}` starts your own.")
    watch = f"`watch {table.id}`, or " if table.access.watchable else ""
    cause = "started_watchable" if watch else "started"
    raise Illegal(f"Table {table.id} has started. You can {watch}`resume` a seat.", cause)


def _require_a_players_team(visit: Visit, table: Table, team: str) -> None:
    if not table.host_presides:
        return
    if table.is_host(visit):
        raise Illegal(
            "You run this game, and do not play. The players make their own teams, with "
            f"`join {table.id} team=NAME`."
        )
    if (seat := table.seats.named(team)) and table.host in seat.occupants:
        raise Illegal(f"{seat.name} runs this game, and does not play. Choose another team.")


def _require_a_place_for_a_latecomer(visit: Visit, table: Table, team: str | None) -> None:
    if any(skeleton(visit.name) == skeleton(each.name) for each in table.seats.occupants()):
        raise Illegal(f"The name {visit.name} is taken at this table. Try `name NEW`.")
    if team and (seat := table.seats.named(team)) and seat.name not in table.teams_open_to(visit):
        raise Illegal(
            f"{seat.name} cannot take you now. A latecomer needs a team with room, and an `invite` "
            "from one of its members or the host. You can start a new team, or join alone."
        )


def _require_no_other_seat(visit: Visit, table: ListedTable, wanted: Occupant | None) -> None:
    own = table.seat_kept_for(visit)
    if own and not (wanted and wanted.id == own.id):
        raise Illegal(f"You have a seat at table {table.id} already: `resume {table.id}`.")
