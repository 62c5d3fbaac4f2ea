"""Starting a daily puzzle, and how a person stands with the day's."""

from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple

from hogwarts_mud.daily.puzzles import Puzzles, day_at, puzzles_among
from hogwarts_mud.daily.streaks import Streak, streak
from hogwarts_mud.engine.game import AnyGame
from hogwarts_mud.store.daily import Board, Try
from hogwarts_mud.tables.account_seats import AccountSeats
from hogwarts_mud.tables.hosting import Hosting
from hogwarts_mud.tables.index import guest_with_key
from hogwarts_mud.tables.listed import ListedTable
from hogwarts_mud.tables.tables import Tables
from hogwarts_mud.visits.visit import Visit

_ON_A_BOARD = 5
_DAYS_KEPT = 2  # of guests' tries, before today's


class Progress(NamedTuple):
    """One person's, with one puzzle."""

    game: str
    own: Try | None
    status: Literal["new", "begun", "done"]
    streak: Streak | None  # a guest has none
    board: Board


class DayReport(NamedTuple):
    day: int
    now: float
    puzzles: dict[str, Progress]
    site: str  # the web address that the reader can give to friends, if any


class Record(NamedTuple):
    """An account's, over all the days of one puzzle."""

    game: str
    streak: Streak
    played: int
    points: int


class Dailies:
    def __init__(
        self,
        tables: Tables,
        hosting: Hosting,
        seats: AccountSeats,
        games: Callable[[], Mapping[str, AnyGame]],
        site: str,
    ) -> None:
        self._tables, self._hosting, self._games = tables, hosting, games
        self._store, self._clock, self._seats = tables.store, tables.clock, seats
        self._puzzles, self._site = Puzzles(tables.store, tables.random), site

    @property
    def keys(self) -> list[str]:
        return puzzles_among(self._games())

    @property
    def today(self) -> int:
        return day_at(self._clock.timestamp())

    async def begin(self, visit: Visit, key: str, day: int) -> None:
        """Starts their try, which uses it up."""
        spec = await self._puzzles.table_for(self._games()[key], day)
        await self._hosting.play_at_once(visit, spec)

    async def tries(self, visit: Visit) -> list[Try]:
        """An account first takes any that the visit made as a guest, so that it gets no second."""
        played, account = set(visit.played_at), visit.account
        if account is None:
            played |= self._waiting_for_key(visit)
            return await self._store.daily_tries(None, played) if played else []
        if played and await self._store.daily_tries(None, played):
            await self._store.claim_daily_tries(account.id, played, self._clock.timestamp())
        tries = await self._store.daily_tries(account.id)
        for table in filter(None, map(self.table_of, tries)):
            if table.seats.guests():
                await self._seats.claim_seat(table, account.id, account.name)
        return tries

    def _waiting_for_key(self, guest: Visit) -> set[int]:
        """The empty tables at which they last sat with their SSH key."""
        key = guest.origin.key
        tables = self._tables.belonging_to(guest_with_key(key.fingerprint)) if key else []
        return {table.id for table in tables if table.is_deserted}

    async def prune(self) -> None:
        await self._store.prune_daily_tries(self.today - _DAYS_KEPT)

    def table_of(self, own: Try) -> ListedTable | None:
        """Its table, while it can be played."""
        table = self._tables.find(own.game_id)
        return table if table and table.running else None

    async def report(self, visit: Visit, day: int) -> DayReport:
        tries, now, puzzles = await self.tries(visit), self._clock.timestamp(), {}
        for key in self.keys:
            own = next((each for each in tries if (each.game, each.day) == (key, day)), None)
            board = await self._store.daily_board(key, day, _ON_A_BOARD, visit.account_id, now)
            shown = [e for e in board.placings if not visit.ignores_name(e.name, e.account_id)]
            puzzles[key] = Progress(
                key,
                own,
                "new" if own is None else "begun" if self.table_of(own) else "done",
                streak(tries, key, day_at(now)) if visit.account else None,
                board._replace(placings=shown),
            )
        return DayReport(day, now, puzzles, visit.origin.site or self._site)

    async def records(self, account_id: int) -> list[Record]:
        """For a profile: one for each puzzle that the account has completed."""
        tries = await self._store.daily_tries(account_id)
        return [
            Record(key, streak(done, key, self.today), len(done), sum(e.points for e in done))
            for key in self.keys
            if (done := [each for each in tries if each.game == key and each.completed])
        ]
