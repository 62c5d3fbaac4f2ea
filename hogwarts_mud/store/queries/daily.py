"""The queries for the daily puzzles: their secret, their questions, tries and boards."""

import json
from collections.abc import Collection, Sequence
from typing import Any

from hogwarts_mud.questions.dealing import question_id
from hogwarts_mud.store.daily import Board, NewTry, Placing, Try, TryResult
from hogwarts_mud.store.queries.group import Queries, places
from hogwarts_mud.store.queries.standings import IS_BANNED
from hogwarts_mud.text.dates import month_of
from hogwarts_mud.text.refusals import Illegal

_MOST_TABLES = 200  # of a visit's, the latest are searched for a guest's tries


class DailyQueries(Queries):
    def secret(self, if_none: str) -> str:
        self._db.execute("UPDATE server SET daily_secret = ? WHERE daily_secret = ''", [if_none])
        return str(self._db.execute("SELECT daily_secret FROM server").fetchone()[0])

    def questions(self, day: int) -> list[Any]:
        query = "SELECT entry FROM daily_questions WHERE day = ? ORDER BY place"
        return [json.loads(entry) for (entry,) in self._db.execute(query, [day])]

    def questions_asked(self) -> list[int]:
        """The ids of every day's, in order."""
        query = "SELECT question_id FROM daily_questions ORDER BY day, place"
        return [each for (each,) in self._db.execute(query)]

    def set_questions(self, day: int, entries: Sequence[Any]) -> list[Any]:
        """Stores them unless the day has some, and returns those that it then has."""
        for place, entry in enumerate(() if self.questions(day) else entries):
            row = [day, place, question_id(entry), json.dumps(entry)]
            self._db.execute("INSERT INTO daily_questions VALUES (?, ?, ?, ?)", row)
        return self.questions(day)

    def begin(self, game_id: int, game: str, new: NewTry, at: float) -> None:
        query = (
            "INSERT INTO daily_tries (game_id, game, day, account_id, began_at) "
            "VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING"
        )
        if not self._db.execute(query, [game_id, game, *new, at]).rowcount:
            raise Illegal(f"You have just begun that on another connection. See `daily {game}`.")

    def finish(self, game_id: int, result: TryResult, at: float) -> None:
        (solved, score, words, marks, _), completed, points = result
        letters = "".join("Y" if each else "N" for each in marks)
        self._db.execute(
            "UPDATE daily_tries SET words = ?, marks = ?, solved = ?, completed = ?, score = ?, "
            "points = ?, seconds = ? - began_at WHERE game_id = ?",
            [words, letters, int(solved), int(completed), score, points, at, game_id],
        )
        self._award(game_id, at)

    def claim(self, account_id: int, game_ids: Collection[int], now: float) -> None:
        """Gives an account the guest's tries among those games, where it has none of its own."""
        for each in self.tries(None, game_ids):
            self._db.execute(
                "UPDATE daily_tries SET account_id = ? WHERE game_id = ? AND NOT EXISTS "
                "(SELECT 1 FROM daily_tries WHERE account_id = ? AND game = ? AND day = ?)",
                [account_id, each.game_id, account_id, each.game, each.day],
            )
            self._db.execute(
                "UPDATE players SET account_id = (SELECT account_id FROM daily_tries "
                "WHERE game_id = ?) WHERE game_id = ? AND account_id IS NULL",
                [each.game_id, each.game_id],
            )
            self._award(each.game_id, now)

    def prune(self, before_day: int) -> None:
        query = "DELETE FROM daily_tries WHERE account_id IS NULL AND day < ?"
        self._db.execute(query, [before_day])

    def erase(self, account_id: int) -> None:
        query = (
            "SELECT began_at + seconds, house, points FROM daily_tries "
            "WHERE account_id = ? AND house != ''"
        )
        for ended_at, house, points in self._db.execute(query, [account_id]).fetchall():
            self._add_to_cup(ended_at, house, -points)
        self._db.execute("DELETE FROM daily_tries WHERE account_id = ?", [account_id])

    def _award(self, game_id: int, now: float) -> None:
        """Puts an account's points in the cup of the month when its try ended, if that is open."""
        query = (
            "SELECT began_at + seconds, a.house, points, program FROM daily_tries t "
            "JOIN accounts a ON a.id = account_id "
            "WHERE game_id = ? AND points > 0 AND t.house IS NULL"
        )
        for ended_at, house, earned, program in self._db.execute(query, [game_id]).fetchall():
            points = earned if month_of(ended_at) == month_of(now) and not program else 0
            query = "UPDATE daily_tries SET house = ?, points = ? WHERE game_id = ?"
            self._db.execute(query, [house, points, game_id])
            self._add_to_cup(ended_at, house, points)

    def _add_to_cup(self, at: float, house: str, points: int) -> None:
        if not points:
            return
        self._db.execute(
            "INSERT INTO cup VALUES (?, ?, ?) "
            "ON CONFLICT (month, house) DO UPDATE SET points = cup.points + excluded.points",
            [month_of(at), house, points],
        )

    def tries(self, account_id: int | None, game_ids: Collection[int] = ()) -> list[Try]:
        """An account's, or with none the guests' tries among those games. The oldest is first."""
        whose, values = "account_id = ?", [account_id]
        if account_id is None:
            values = [0, *sorted(game_ids)[-_MOST_TABLES:]]
            whose = f"account_id IS NULL AND game_id IN ({places(values)})"
        query = f"SELECT {', '.join(Try._fields)} FROM daily_tries WHERE {whose} ORDER BY game_id"
        return [Try(*row) for row in self._db.execute(query, values)]

    def board(self, game: str, day: int, most: int, reader_id: int | None, now: float) -> Board:
        """The people who completed it and are not banned: by score, and then the earliest."""
        query = (
            "SELECT * FROM (SELECT count(*) OVER (), "
            "row_number() OVER (ORDER BY score DESC, began_at + seconds, game_id) AS place, "
            "account_id, name, accounts.house, words "
            "FROM daily_tries JOIN accounts ON accounts.id = account_id "
            f"WHERE game = ? AND day = ? AND completed = 1 AND NOT {IS_BANNED} AND program = 0 "
            "AND NOT EXISTS (SELECT 1 FROM players WHERE game_id = daily_tries.game_id "
            "AND as_program = 1)) AS ranked "
            "WHERE place <= ? OR account_id = ? ORDER BY place"
        )
        rows = self._db.execute(query, [game, day, now, most, reader_id]).fetchall()
        return Board(rows[0][0] if rows else 0, [Placing(*row[1:]) for row in rows])
