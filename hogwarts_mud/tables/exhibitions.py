"""Games between bots, for spectators. Each runs only while it is watched, and is never stored."""

from collections.abc import Mapping

from hogwarts_mud.engine.game import AnyGame
from hogwarts_mud.tables.seating import Seating
from hogwarts_mud.tables.spec import BotSeat, TableSpec
from hogwarts_mud.tables.table import Table
from hogwarts_mud.tables.tables import Tables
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

    def running(self) -> dict[str, Table]:
        tables = {key: self._tables.get(each) for key, each in self._latest.items()}
        return {key: table for key, table in tables.items() if table and table.running}

    async def watch(self, visit: Visit, game: AnyGame) -> Table:
        if (table := self.running().get(game.key)) is None:
            levels = _levels(game)
            bots = [BotSeat(levels[len(levels) // 2])] * _BOTS
            table = await self._tables.start_exhibition(TableSpec(game, _PACE, bots=bots))
            self._latest[game.key] = table.id
        try:
            self._seating.watch(visit, table)
        finally:
            self._tables.refresh(table)  # which ends it, if they were refused
        return table
