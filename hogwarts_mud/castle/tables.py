"""Every open table: opening, starting and ending one, and taking them up after a restart."""

import json
import logging
from collections.abc import Callable, Iterator
from itertools import groupby
from random import Random

from hogwarts_mud.castle.chairs import Chair, Member
from hogwarts_mud.castle.claims import Claims
from hogwarts_mud.castle.clock import Clock, Tasks
from hogwarts_mud.castle.door import Door
from hogwarts_mud.castle.leisure import Leisure
from hogwarts_mud.castle.match import Match
from hogwarts_mud.castle.people import People, Person
from hogwarts_mud.castle.table import Table
from hogwarts_mud.castle.umpire import Umpire
from hogwarts_mud.engine.chance import SEED_BYTES
from hogwarts_mud.engine.game import LESSON, AnyGame
from hogwarts_mud.engine.record import Opening
from hogwarts_mud.settings.config import Settings
from hogwarts_mud.store.journal import Journal, Player, StoredGame
from hogwarts_mud.store.writer import Writer
from hogwarts_mud.text.refusals import Illegal
from hogwarts_mud.text.style import counted

log = logging.getLogger(__name__)


class Tables:
    def __init__(
        self,
        settings: Settings,
        people: People,
        writer: Writer,
        clock: Clock,
        leisure: Leisure,
        random: Random,
    ) -> None:
        self._settings, self._people, self._writer = settings, people, writer
        self._clock, self._leisure, self._random = clock, leisure, random
        self._tables: dict[int, Table] = {}  # an ended one stays until its last person has gone
        self._umpires: dict[int, Umpire] = {}
        self.claims = Claims()
        self._last_id = 0
        self._halted = False
        self._tasks = Tasks()

    def __iter__(self) -> Iterator[Table]:
        return (table for table in self._tables.values() if not table.ended)

    def get(self, table_id: int | None) -> Table | None:
        return self._tables.get(table_id) if table_id else None

    def playing_at(self, person: Person) -> Table | None:
        """The running game in which the person has a seat."""
        table = self.get(person.table)
        return table if table and table.running and table.member(person) else None

    def umpire(self, table: Table) -> Umpire:
        return self._umpires[table.id]

    async def restore(self, room: str) -> None:
        """Takes up the games that were running. Each waits, paused, for its players."""
        self._last_id = await self._writer.run(Journal.last_id)
        for game_id in await self._writer.run(Journal.running_ids):
            try:
                stored = await self.stored(game_id)
                assert stored is not None
                await self._open(self._table_for(stored, room), stored)
            except Exception:
                log.exception("game %d could not be taken up, and is left as it is", game_id)

    def _table_for(self, stored: StoredGame, room: str) -> Table:
        table = Table(
            stored.id, stored.game, stored.pace, room, self._people, self._clock, self._leisure
        )
        table.door, table.started = Door(stored.private, stored.watchable), True
        table.is_lesson = LESSON in stored.opening.terms
        table.adjustments = stored.game.adjustments_in(stored.opening.terms)
        for _, seated in groupby(stored.players, lambda player: player.seat):
            players = list(seated)
            members = [Member(p.name, p.resume_hash, p.got_up, p.account_id) for p in players]
            for member, player in zip(members, players, strict=True):
                member.marks = json.loads(player.marks or "{}")
            chair = table.chairs.add(Chair(members, players[0].bot, players[0].team))
            chair.stand_in, chair.awaited = chair.got_up, not (chair.got_up or chair.bot)
        return table

    async def stored(self, game_id: int) -> StoredGame | None:
        return await self._writer.run(lambda journal: journal.load(game_id))

    async def halt(self) -> None:
        self._halted = True
        for umpire in list(self._umpires.values()):
            await umpire.halt()
        await self._tasks.finished()

    def open(self, game: AnyGame, pace: str, room: str) -> Table:
        """Someone must sit down at it before anything else happens."""
        if len(self._tables) >= self._settings.limits.tables:
            self._make_room()
        self._last_id += 1
        table = Table(self._last_id, game, pace, room, self._people, self._clock, self._leisure)
        table.door.new_code(self._random)
        self._tables[table.id] = table
        return table

    def _make_room(self) -> None:
        """Or dropped games could fill the castle. A lone guest's goes first, the least played."""
        spare = [
            (table.is_cherished, table.match.decisions, table.id)
            for table in self
            if table.match and table.paused and not self.umpire(table).giving_up
        ]
        if not spare:
            raise Illegal(
                f"All {len(self._tables)} tables are in use. See `tables`, and `join` one."
            )
        self._umpires[min(spare)[-1]].give_up()

    async def start(self, table: Table) -> None:
        if len(table.chairs) not in table.game.seats:
            fewest = table.game.seats[0]
            raise Illegal(f"It takes at least {fewest} to play. Wait for a friend, or `addbot`.")
        terms = table.game.terms(table.sitters()) | ({LESSON: True} if table.is_lesson else {})
        players = [
            Player(seat, each.name, chair.bot, each.resume_hash, False, chair.team, each.account_id)
            for seat, chair in enumerate(table.chairs, 1)
            for each in chair.members
        ]
        seed, door = self._random.randbytes(SEED_BYTES), table.door
        opening = Opening(len(table.chairs), self._settings.limits.rounds, seed, terms)
        new = StoredGame(
            table.id, table.game, table.pace, opening, players, (), door.private, door.watchable
        )
        table.started = True
        table.call_the_roll()
        try:
            await self._open(table, new)
        except Exception as error:
            log.exception("table %d could not start", table.id)
            table.started = False
            table.call_the_roll()
            here = [presence.member for presence in table.present.values()]
            for gone in [each for each in table.chairs.people() if each not in here]:
                table.chairs.unseat(gone)
            self.tidy(table)
            raise Illegal("The game could not be saved, so it has not started.") from error
        log.info("game began", extra={"table": table.id, "game": table.game.key})
        if umpire := self._umpires.get(table.id):
            await umpire.settled()

    async def _open(self, table: Table, stored: StoredGame) -> None:
        match = Match(stored, self._writer, self._clock)
        await match.open()
        table.match, table.ended = match, match.ending is not None
        self._tables[table.id] = table
        self.claims.note(table)
        umpire = Umpire(table, match, self._settings, self._clock, self._random, self._ended)
        self._umpires[table.id] = umpire
        if self._halted:
            await umpire.halt()
        umpire.reconsider()
        table.update_all()
        if table.ended:
            self._ended(table)

    def _ended(self, table: Table) -> None:
        self._umpires.pop(table.id, None)
        table.call_the_roll()
        ending = table.match and table.match.ending
        log.info(
            "game ended", extra={"table": table.id, "reason": ending.reason if ending else "fault"}
        )
        if table.match and table.match.ending is None:
            self.write(lambda journal: journal.close_game(table.id, "abandoned"))
        elif players := [each for each in table.everyone() if each.account and table.member(each)]:
            self._tasks.spawn(self._award(table.id, players))
        self.tidy(table)

    async def _award(self, game_id: int, players: list[Person]) -> None:
        points = await self._writer.run(lambda journal: journal.standings.points_in(game_id))
        for person in players:
            if person.account and (count := points.get(person.account.id)):
                earned = f"{counted(count, 'point')} to {person.account.house}"
                person.notify(
                    f"{earned}, your house in the castle! See its `cup`, and your `profile`."
                )

    async def abandon(self, table: Table) -> None:
        if umpire := self._umpires.get(table.id):
            await umpire.abandon()
        elif not table.started:
            self._close(table)

    def reconsider(self, table: Table) -> None:
        if umpire := self._umpires.get(table.id):
            umpire.reconsider()

    def tidy(self, table: Table) -> None:
        if not table.started and not table.ended and table.host is None:
            self._close(table)
        elif table.ended and not table.present:
            self._remove(table)

    def _close(self, table: Table) -> None:
        table.ended = True
        for person in table.everyone():
            table.depart(person)
            person.notify(f"Table {table.id} has closed.")
        self._remove(table)

    def _remove(self, table: Table) -> None:
        self._tables.pop(table.id, None)
        self.claims.forget(table)

    def write(self, job: Callable[[Journal], None]) -> None:
        self._tasks.spawn(self._writer.run(job))
