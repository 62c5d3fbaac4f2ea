"""The queries for each day's counts. Triggers keep those of games and accounts."""

from collections import Counter
from collections.abc import Mapping

from hogwarts_mud.store.queries.group import Queries
from hogwarts_mud.store.stats import DayCounts, Totals

_SUMMED, _PEAK = ("visits", "guest_visitors", "account_visitors"), "most_connected"
_OF_VISITS = (*_SUMMED, _PEAK)


class StatsQueries(Queries):
    def save_visits(self, days: Mapping[str, Mapping[str, int]]) -> None:
        """Replaces those days' counts of visits, so a doubtful write can be repeated."""
        changes = ", ".join(f"{name} = excluded.{name}" for name in _OF_VISITS)
        query = (
            f"INSERT INTO days (day, {', '.join(_OF_VISITS)}) VALUES (?, ?, ?, ?, ?) "
            f"ON CONFLICT (day) DO UPDATE SET {changes}"
        )
        for day, counts in days.items():
            self._db.execute(query, [day, *(counts.get(name, 0) for name in _OF_VISITS)])

    def save_a_nodes_visits(self, node_id: str, days: Mapping[str, Mapping[str, int]]) -> None:
        """As `save_visits`, for counts that are one node's share. Only PostgreSQL runs it."""
        query = f"DELETE FROM node_visits WHERE node = ? AND day = ? RETURNING {', '.join(_SUMMED)}"
        for day, counts in days.items():
            totals, own = Counter(self.visits_on(day)), [counts.get(name, 0) for name in _SUMMED]
            totals.subtract(next(iter(self._db.query(query, [node_id, day])), {}))
            totals.update(dict(zip(_SUMMED, own, strict=True)))
            totals[_PEAK] = max(totals[_PEAK], counts.get(_PEAK, 0))
            self._db.execute("INSERT INTO node_visits VALUES (?, ?, ?, ?, ?)", [node_id, day, *own])
            self.save_visits({day: totals})

    def visits_on(self, day: str) -> dict[str, int]:
        query = f"SELECT {', '.join(_OF_VISITS)} FROM days WHERE day = ? AND visits IS NOT NULL"
        return next(iter(self._db.query(query, [day])), {})

    def since(self, day: str) -> tuple[list[DayCounts], Totals]:
        """The days from that one on which anything happened, and the totals of all time."""
        query = f"SELECT {', '.join(DayCounts._fields)} FROM days WHERE day >= ? ORDER BY day"
        days = [DayCounts(*row) for row in self._db.execute(query, [day])]
        totals = self._db.execute(
            "SELECT sum(visits), max(most_connected), sum(games_begun), sum(games_finished), "
            "sum(new_accounts), (SELECT count(*) FROM accounts) FROM days"
        ).fetchone()
        return days, Totals(*(total or 0 for total in totals))
