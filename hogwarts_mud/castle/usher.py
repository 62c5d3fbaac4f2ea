"""Showing people to tables and away from them: joining, watching, leaving and coming back."""

import hashlib
from random import Random

from hogwarts_mud.castle.chairs import Member
from hogwarts_mud.castle.door import new_code
from hogwarts_mud.castle.messages import Farewell
from hogwarts_mud.castle.people import People, Person, check_name
from hogwarts_mud.castle.table import Presence, Table
from hogwarts_mud.castle.tables import Tables
from hogwarts_mud.engine.game import AnyGame
from hogwarts_mud.settings.config import Settings
from hogwarts_mud.text.refusals import Illegal
from hogwarts_mud.text.style import line, marked

_CODE_LENGTH = 10
_HOW_TO_END = "To end one, `resume` it and `resign`."


def _hashed(code: str) -> str:
    return hashlib.sha256(code.strip().lower().encode()).hexdigest()


class Usher:
    def __init__(self, settings: Settings, people: People, tables: Tables, random: Random) -> None:
        self._settings, self._people, self._tables, self._random = settings, people, tables, random

    def host(self, person: Person, game: AnyGame, pace: str, team: str | None = None) -> Table:
        self._require_unseated(person)
        self._require_room_for(person)
        if team is not None:
            check_name(team)
        table = self._tables.open(game, pace, person.room)
        self.join(person, table, team)
        return table

    def join(self, person: Person, table: Table, team: str | None = None) -> None:
        """Someone who is seated there already may change teams."""
        if table.started:
            watch = f"`watch {table.id}`, or " * table.door.watchable
            raise Illegal(f"Table {table.id} has started. You can {watch}`resume` a seat.")
        if team is not None and person.table == table.id and (member := table.member(person)):
            table.chairs.seat(member, team)
            table.announce(line(f"{person.name} joins the team {team}."), but=person)
            table.update_all()
            return
        self._require_welcome(person, table)
        self._require_room_for(person)
        code = new_code(self._random, _CODE_LENGTH)
        member = Member(person.name, _hashed(code), account_id=person.account and person.account.id)
        table.chairs.seat(member, team)
        self._tables.claims.note(table)
        table.door.invite(person)
        table.awaited.discard(person.id)
        chair = table.chairs.holding(member)
        beside = f" for {chair.team}{chair.note}" if chair and chair.team else ""
        table.announce(line(f"{person.name} sits down{beside}."), but=person)
        self._arrive(person, table, Presence(member, code))

    def watch(self, person: Person, table: Table) -> None:
        if not table.door.watchable and not person.origin.operator:
            raise Illegal(f"Table {table.id} is not open to spectators.")
        self._require_welcome(person, table)
        self._arrive(person, table, Presence(None))

    def seats_of(self, account_id: int) -> list[tuple[Table, Member]]:
        """In running games, the latest first."""
        tables = (table for table in self._tables.claims.tables(account_id) if table.started)
        seats = ((table, member) for table in tables for member in table.chairs.members())
        return [seat for seat in seats if seat[1].account_id == account_id]

    def seat_with(self, code: str) -> tuple[Table, Member]:
        wanted = _hashed(code)
        for table in self._tables.claims.tables(wanted):
            for member in table.chairs.members():
                if member.resume_hash == wanted:
                    return table, member
        raise Illegal("No open table has a seat with that code. Its game may have ended.")

    def resume(self, person: Person, table: Table, member: Member, code: str | None) -> None:
        holder, chair = table.holder(member), table.chairs.holding(member)
        assert chair
        if holder is not person:
            self._require_unseated(person)
        if holder:  # most likely a connection that died unnoticed
            table.depart(holder)
        if holder and holder is not person:
            holder.send(Farewell(line("Your seat has been taken up from another connection.")))
            holder.displaced = True
            if not holder.account:
                self._people.rename(holder, self._people.guest_name())
        table.remark(f"{member.name} is back.")
        chair.stand_in, chair.awaited, chair.timeouts = False, False, 0
        self._amend(table, member, got_up=False)
        self._arrive(person, table, Presence(member, code and code.strip().lower()))

    def wake(self, person: Person) -> None:
        """Any sign of life takes a seat back from its stand-in."""
        table = self._tables.playing_at(person)
        if table and (chair := table.chair_of(person)) and chair.stand_in:
            chair.stand_in, chair.timeouts = False, 0
            table.remark(f"{chair.name} is back.")
            self._settle(table)

    def leave(self, person: Person, keeps_seat: bool = False, dropped: bool = False) -> None:
        """A seat in a running game can be resumed either way, but otherwise a bot plays it."""
        table = self._tables.get(person.table)
        if table is None:
            return
        member, chair = table.member(person), table.chair_of(person)
        table.depart(person)
        if member and chair and not table.ended:
            news = f"{member.name} {'has lost the connection' if dropped else 'leaves the table'}."
            if not table.started:
                table.chairs.unseat(member)
                person.sat_at.discard(table.id)
            elif not (keeps_seat or dropped):
                news += self._get_up(table, member)
            elif not table.sitting_in(chair):
                grace = f" A bot stands in after {self._settings.tables.grace_seconds:g} seconds."
                news += grace if self.is_timed(table) else " An untimed table waits for them."
            table.remark(news)
        self._settle(table)
        rematch = self._tables.get(table.rematch)
        if rematch and not rematch.started and person.id in rematch.awaited:
            rematch.awaited.remove(person.id)
            next_step = "" if rematch.awaited else " The host can `start`, `addbot` or `invite`."
            rematch.announce(marked(f"{person.name} has left without a rematch.{next_step}"))

    def is_timed(self, table: Table) -> bool:
        return self._settings.paces.named(table.pace).decision_seconds > 0

    def turn_out(self, table: Table, member: Member) -> None:
        """For good. In a running game it counts neither for nor against them."""
        if holder := table.holder(member):
            table.depart(holder)
        if table.started:
            member.resume_hash = member.account_id = None
            table.remark(f"{member.name} is out of the game.{self._get_up(table, member)}")
        else:
            table.chairs.unseat(member)
            table.remark(f"{member.name} leaves the table.")
        self._settle(table)

    def bar(self, person: Person, table: Table) -> None:
        table.door.bar(person)
        table.door.new_code(self._random)
        person.sat_at.discard(table.id)

    def stand_in_for(self, table: Table, member: Member) -> None:
        chair = table.chairs.holding(member)
        if chair is None or table.sitting_in(chair):
            raise Illegal(f"The game counts for {member.name}, who is here. You can `report` them.")
        table.stand_in(chair)
        self._settle(table)

    def _get_up(self, table: Table, member: Member) -> str:
        chair = table.chairs.holding(member)
        assert chair
        self._amend(table, member, got_up=True)
        chair.stand_in |= chair.got_up
        return f" A bot stands in for {chair.name}." * chair.got_up

    def check_rename(self, person: Person, name: str) -> None:
        table = self._tables.get(person.table)
        if table and not table.ended and (member := table.member(person)):
            table.chairs.check_rename(member, name, bots_give_way=not table.started)

    def claim(self, person: Person) -> None:
        """Their seat follows them to a new name, or an account."""
        table = self._tables.get(person.table)
        member = table.member(person) if table and not table.ended else None
        if table is None or member is None:
            return
        old = member.name
        if old != person.name:
            table.remark(f"{old} is now called {person.name}.", but=person)
        table.chairs.rename(member, person.name)
        member.account_id = person.account and person.account.id
        self._tables.claims.note(table)
        self._amend(table, member, member.got_up, old)
        table.update_all()

    def _amend(self, table: Table, member: Member, got_up: bool, was: str | None = None) -> None:
        member.got_up = got_up
        changes = {
            key: getattr(member, key) for key in ("name", "resume_hash", "got_up", "account_id")
        }
        if table.started:
            name = was or member.name
            self._tables.write(lambda journal: journal.amend_player(table.id, name, changes))

    def _arrive(self, person: Person, table: Table, presence: Presence) -> None:
        if person.table != table.id:
            self.leave(person)
        person.stop_viewing()
        person.table = table.id
        table.present[person.id] = presence
        if presence.member:
            person.sat_at.add(table.id)
            table.call_the_roll()
        self._tables.reconsider(table)
        table.introduce(person)
        table.update(person)
        table.update_players()

    def _settle(self, table: Table) -> None:
        self._tables.reconsider(table)
        table.update_players()
        self._tables.tidy(table)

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
