"""The queries for house points, wins and ratings."""

from collections.abc import Mapping

from hogwarts_mud.store.queries.group import Queries
from hogwarts_mud.store.standings import (
    HistoryEntry,
    PriorStanding,
    Scoring,
    Skill,
    Standing,
)
from hogwarts_mud.text.dates import DAY

IS_BANNED = (  # of a row of `accounts`, given the time
    "EXISTS (SELECT 1 FROM sanctions WHERE effect = 'ban' AND kind = 'account' "
    "AND value = skeleton AND (until IS NULL OR until > ?))"
)


class StandingQueries(Queries):
    def record(self, game_id: int, scoring: Scoring, at: float) -> None:
        (game,) = self._db.execute("SELECT game FROM games WHERE id = ?", [game_id]).fetchone()
        before = {each: self._before(each, game, at) for each in scoring.account_ids}
        for account_id, won, points, skill, _ in scoring.awards(before):
            self._db.execute(
                "INSERT INTO results (game_id, account_id, house, won, points, at) "
                "SELECT ?, id, house, ?, ?, ? FROM accounts WHERE id = ?",
                [game_id, won, points, at, account_id],
            )
            self._db.execute(
                "INSERT INTO standings (account_id, game, played, won, points, rated, mu, sigma) "
                "VALUES (?, ?, 1, ?, ?, ?, ?, ?) ON CONFLICT (account_id, game) DO UPDATE SET "
                "played = standings.played + 1, won = standings.won + excluded.won, "
                "points = standings.points + excluded.points, "
                "rated = standings.rated + excluded.rated, "
                "mu = excluded.mu, sigma = excluded.sigma",
                [account_id, game, won, points, bool(skill), *(skill or before[account_id].skill)],
            )

    def _before(self, account_id: int, game: str, at: float) -> PriorStanding:
        query = "SELECT mu, sigma FROM standings WHERE account_id = ? AND game = ?"
        skill = Skill(*self._db.execute(query, [account_id, game]).fetchone() or ())
        query = "SELECT coalesce(sum(points), 0) FROM results WHERE account_id = ? AND at > ?"
        return PriorStanding(skill, self._db.execute(query, [account_id, at - DAY]).fetchone()[0])

    def most_meetings(self, seats: Mapping[int, int], game: str, now: float) -> int:
        """The most rated games begun in the last 24 hours between two accounts.

        `seats` has each account's seat at a new table. Only opponents there are compared.
        """
        query = (
            "SELECT rival.account_id, count(*) FROM players own "
            "CROSS JOIN games g CROSS JOIN players rival "  # which SQLite keeps in this order
            "WHERE g.id = own.game_id AND rival.game_id = g.id AND rival.seat != own.seat "
            "AND own.account_id = ? AND own.counts = 1 AND rival.counts = 1 "
            "AND g.rated = 1 AND g.game = ? AND g.began_at > ? GROUP BY rival.account_id"
        )
        counts = (
            count
            for account_id, seat in seats.items()
            for rival, count in self._db.execute(query, [account_id, game, now - DAY])
            if seats.get(rival, seat) != seat
        )
        return max(counts, default=0)

    def _standings(self, rest: str, *values: object) -> list[Standing]:
        query = (
            "SELECT name, house, game, played, won, points, rated, mu, sigma FROM standings "
            f"JOIN accounts ON accounts.id = account_id {rest}"
        )
        return [Standing(*row) for row in self._db.execute(query, list(values))]

    def of(self, account_id: int) -> list[Standing]:
        return self._standings("WHERE account_id = ? ORDER BY game", account_id)

    def leaders(self, game: str, most: int, now: float) -> list[Standing]:
        """The best who are not banned. `earned` and the order are those of the index `leaders`."""
        order = "rated > 0 DESC, mu - 3 * sigma DESC, points DESC, account_id"
        earned = "(rated > 0 OR points > 0)"
        rest = f"WHERE game = ? AND {earned} AND NOT {IS_BANNED} ORDER BY {order} LIMIT ?"
        return self._standings(rest, game, now, most)

    def history(
        self, account_id: int, game: str | None, reader_id: int | None, private: bool, most: int
    ) -> list[HistoryEntry]:
        """An account's latest games. Private ones need `private`, or a reader who played."""
        query = (
            "SELECT g.id, game, began_at, status, won, points FROM players p "
            "JOIN games g ON g.id = p.game_id "
            "LEFT JOIN results r ON (r.game_id, r.account_id) = (g.id, p.account_id) "
            "WHERE p.account_id = ? AND game = coalesce(?, game) AND (? = 1 OR private = 0 "
            "OR EXISTS (SELECT 1 FROM players WHERE game_id = g.id AND account_id = ?)) "
            "ORDER BY p.game_id DESC LIMIT ?"
        )
        games = self._db.execute(query, [account_id, game, private, reader_id, most]).fetchall()
        query = (
            "SELECT name FROM players WHERE game_id = ? AND coalesce(account_id, 0) != ? "
            "ORDER BY id"
        )
        return [
            HistoryEntry._make(
                [*row, [name for (name,) in self._db.execute(query, [row[0], account_id])]]
            )
            for row in games
        ]

    def house_points(self, month: str) -> dict[str, int]:
        """Each house's points in a month, which is written as in 2027-01."""
        query = "SELECT house, points FROM cup WHERE month = ? ORDER BY house"
        return dict(self._db.execute(query, [month]).fetchall())
