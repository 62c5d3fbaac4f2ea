"""Games between bots, for spectators. Each runs only while it is watched, and is never stored."""

from collections.abc import Mapping

from hogwarts_mud.engine.game import AnyGame
from hogwarts_mud.tables.seating import Seating
from hogwarts_mud.tables.spec import BotSeat, TableSpec
from hogwarts_mud.tables.storage import MemoryWriter
from hogwarts_mud.tables.table import Table
from hogwarts_mud.tables.tables import Tables
from hogwarts_mud.text.refusals import Illegal
from hogwarts_mud.visits.visit import Visit

_BOTS, _PACE = 3, "slow"


def playable_by_bots(games: Mapping[str, AnyGame]) -> dict[str, AnyGame]:
    return {key: game for key, game in games.items() if _BOTS in game.seats and _levels(game)}


def _levels(game: AnyGame) -> list[str]:
    return [level for level in game.levels if level not in game.slow_levels]


class Exhibitions:
    """At most one of each game is running, which all its spectators share."""

    def __init__(self, tables: Tables, seating: Seating) -> None:
        self._tables, self._seating = tables, seating
        self._latest: dict[str, int] = {}  # the table of each game
        self._last_id = 0

    def running(self) -> dict[str, Table]:
        tables = {key: self._tables.get(each) for key, each in self._latest.items()}
        return {key: table for key, table in tables.items() if table and table.running}

    async def watch(self, visit: Visit, game: AnyGame) -> Table:
        if (table := self.running().get(game.key)) is None:
            levels = _levels(game)
            bots = [BotSeat(levels[len(levels) // 2])] * _BOTS
            table = await self._start(TableSpec(game, _PACE, bots=bots))
            self._latest[game.key] = table.id
        try:
            self._seating.watch(visit, table)
        finally:
            self._tables.refresh(table)  # which ends it, if they were refused
        return table

    async def _start(self, spec: TableSpec) -> Table:
        """Starts a game that is not stored. It ends at the first `refresh` with no spectator."""
        tables = self._tables
        if tables.shutting_down:
            raise Illegal("The castle is closing.")
        self._last_id -= 1
        state = spec.first_state(tables.random)
        runner = tables.new_runner(self._last_id, state, spec.game, MemoryWriter)
        await runner.writer.start(tables.settings.limits.rounds, tables.random)
        tables.add(runner)
        return runner.table
