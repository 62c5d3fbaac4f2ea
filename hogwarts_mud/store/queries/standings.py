"""The queries for house points, wins and ratings.

A program's standing is a row of its own, with the label after the game's key. So marking an
account, or unmarking it, neither loses a rating nor carries one across.
"""

from collections.abc import Mapping

from hogwarts_mud.store.queries.group import Queries
from hogwarts_mud.store.standings import (
    HistoryEntry,
    PriorStanding,
    Scoring,
    Skill,
    Standing,
)
from hogwarts_mud.text.dates import DAY, month_of
from hogwarts_mud.text.programs import LABEL, labelled

IS_BANNED = (  # of a row of `accounts`, given the time
    "EXISTS (SELECT 1 FROM sanctions WHERE effect = 'ban' AND kind = 'account' "
    "AND value = skeleton AND (until IS NULL OR until > ?))"
)
_PROGRAMS = "(SELECT id FROM accounts WHERE program = 1)"
# Of a row of `players`: it was a program's then, or its account is one now.
IS_A_PROGRAMS_SEAT = f"CASE WHEN account_id IN {_PROGRAMS} THEN 1 ELSE as_program END"


class StandingQueries(Queries):
    def record(self, game_id: int, scoring: Scoring, at: float) -> None:
        (game,) = self._db.execute("SELECT game FROM games WHERE id = ?", [game_id]).fetchone()
        query = "SELECT program FROM accounts WHERE id = ?"
        keys = {
            each: labelled(game, (1,) in self._db.execute(query, [each]).fetchall())
            for each in scoring.account_ids
        }
        before = {each: self._before(each, key, at) for each, key in keys.items()}
        for account_id, won, points, skill, _ in scoring.awards(before):
            key, kept = keys[account_id], skill or before[account_id].skill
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
                [account_id, key, won, points, bool(skill), *kept],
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
            f"SELECT {', '.join(Standing._fields)} FROM standings "
            f"JOIN accounts ON accounts.id = account_id {rest}"
        )
        return [
            each._replace(game=each.game.removesuffix(LABEL))
            for each in map(Standing._make, self._db.execute(query, list(values)))
            if each.game.endswith(LABEL) == each.program
        ]

    def of(self, account_id: int) -> list[Standing]:
        return self._standings("WHERE account_id = ? ORDER BY game", account_id)

    def leaders(self, game: str, most: int, now: float, programs: bool = False) -> list[Standing]:
        """The best who are not banned. `earned` and the order are those of the index `leaders`."""
        order = "rated > 0 DESC, mu - 3 * sigma DESC, points DESC, account_id"
        earned = "(rated > 0 OR points > 0)"
        wanted = f"{earned} AND program = 0"
        if programs:  # which earn no points
            order, wanted = order.replace("points", "won"), "program = 1"
        rest = f"WHERE game = ? AND {wanted} AND NOT {IS_BANNED} ORDER BY {order} LIMIT ?"
        return self._standings(rest, labelled(game, programs), now, most)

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
            f"SELECT name, {IS_A_PROGRAMS_SEAT} FROM players "
            "WHERE game_id = ? AND coalesce(account_id, 0) != ? ORDER BY id"
        )
        return [
            HistoryEntry._make(
                [*row, [labelled(*each) for each in self._db.execute(query, [row[0], account_id])]]
            )
            for row in games
        ]

    def house_points(self, month: str) -> dict[str, int]:
        """Each house's points in a month, which is written as in 2027-01.

        They leave out what an account had earned before it was marked as a program.
        """
        query = "SELECT house, points FROM cup WHERE month = ? ORDER BY house"
        houses = dict(self._db.execute(query, [month]).fetchall())
        query = (
            f"SELECT at, house, points FROM results WHERE points > 0 AND account_id IN {_PROGRAMS} "
            f"UNION ALL SELECT at, house, 1 FROM class_points WHERE account_id IN {_PROGRAMS} "
            "UNION ALL SELECT began_at + seconds, house, points FROM daily_tries "
            f"WHERE points > 0 AND house != '' AND account_id IN {_PROGRAMS}"
        )
        for at, house, points in self._db.execute(query):
            if month_of(at) == month:
                houses[house] -= points
        return houses
