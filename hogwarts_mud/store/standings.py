"""What finished games have earned: house points, wins and ratings."""

from collections import defaultdict
from typing import NamedTuple

from sqlite_utils import Database

FOR_FINISHING, FOR_WINNING, FOR_EACH_RIVAL = 2, 10, 5  # house points; a rival is an account
_MU, _SIGMA = 25.0, 25 / 3  # openskill's own start


class Standing(NamedTuple):
    name: str
    house: str
    game: str
    played: int
    won: int
    points: int
    rated: int  # games
    mu: float
    sigma: float

    @property
    def rating(self) -> int | None:
        """A cautious estimate, from 1000: it rises as it grows surer."""
        return round(1000 + 40 * (self.mu - 3 * self.sigma)) if self.rated else None


class Played(NamedTuple):
    id: int
    game: str
    began_at: float
    status: str
    won: bool | None  # None unless it counted
    points: int | None


class _Entrant(NamedTuple):
    account_id: int
    house: str
    stayed: bool


class Standings:
    def __init__(self, db: Database) -> None:
        self._db = db

    def record(self, game_id: int, winner: int | None, at: float) -> None:
        """One who left for good has lost, whatever their stand-in did."""
        game, counts = self._db.execute(
            "SELECT game, counts FROM games WHERE id = ?", [game_id]
        ).fetchone()
        if not counts:
            return
        seats: dict[int, list[_Entrant]] = defaultdict(list)
        query = (
            "SELECT seat, account_id, house, got_up FROM players "
            "JOIN accounts ON accounts.id = account_id WHERE game_id = ? GROUP BY account_id"
        )
        for seat, account_id, house, got_up in self._db.execute(query, [game_id]):
            seats[seat].append(_Entrant(account_id, house, not got_up))
        for seat, entrants in seats.items():
            rivals = sum(len(others) for other, others in seats.items() if other != seat)
            for account_id, house, stayed in entrants:
                won = stayed and seat == winner
                points = FOR_FINISHING * stayed + (FOR_WINNING + FOR_EACH_RIVAL * rivals) * won
                self._db.execute(
                    "INSERT INTO results (game_id, account_id, house, won, points, at) "
                    "VALUES (?, ?, ?, ?, ?, ?)",
                    [game_id, account_id, house, won, points, at],
                )
                self._db.execute(
                    "INSERT INTO standings "
                    "(account_id, game, won, points, mu, sigma, played, rated) "
                    "VALUES (?, ?, ?, ?, ?, ?, 1, 0) ON CONFLICT (account_id, game) DO UPDATE SET "
                    "played = played + 1, won = won + excluded.won, "
                    "points = points + excluded.points",
                    [account_id, game, won, points, _MU, _SIGMA],
                )
        if len(seats) > 1:
            self._rate(game, seats, winner)

    def _rate(self, game: str, seats: dict[int, list[_Entrant]], winner: int | None) -> None:
        from openskill.models import PlackettLuce

        model, where = PlackettLuce(), "WHERE account_id = ? AND game = ?"
        teams: dict[tuple[int, bool], list[list[object]]] = defaultdict(list)
        for seat, entrants in seats.items():
            for each in entrants:
                teams[seat, each.stayed].append([each.account_id, game])
        keys = list(teams.values())
        query = f"SELECT mu, sigma FROM standings {where}"
        before = [
            [model.rating(*self._db.execute(query, k).fetchone()) for k in team] for team in keys
        ]
        ranks: list[float] = [int(seat != winner) if stayed else 2 for seat, stayed in teams]
        for team, ratings in zip(keys, model.rate(before, ranks=ranks), strict=True):
            for key, rating in zip(team, ratings, strict=True):
                change = f"UPDATE standings SET rated = rated + 1, mu = ?, sigma = ? {where}"
                self._db.execute(change, [rating.mu, rating.sigma, *key])

    def _standings(self, rest: str, *values: object) -> list[Standing]:
        query = (
            "SELECT name, house, game, played, won, points, rated, mu, sigma FROM standings "
            f"JOIN accounts ON accounts.id = account_id {rest}"
        )
        return [Standing(*row) for row in self._db.execute(query, list(values))]

    def of(self, account_id: int) -> list[Standing]:
        return self._standings("WHERE account_id = ? ORDER BY game", account_id)

    def leaders(self, game: str, most: int) -> list[Standing]:
        order = "rated > 0 DESC, mu - 3 * sigma DESC, won DESC, played, account_id"
        return self._standings(f"WHERE game = ? ORDER BY {order} LIMIT ?", game, most)

    def history(self, account_id: int, game: str | None, most: int) -> list[Played]:
        query = (
            "SELECT g.id, game, began_at, status, won, points FROM players p "
            "JOIN games g ON g.id = p.game_id "
            "LEFT JOIN results r ON (r.game_id, r.account_id) = (g.id, p.account_id) "
            "WHERE p.account_id = ? AND game = coalesce(?, game) ORDER BY p.game_id DESC LIMIT ?"
        )
        return [Played(*row) for row in self._db.execute(query, [account_id, game, most])]

    def points_in(self, game_id: int) -> dict[int, int]:
        query = "SELECT account_id, points FROM results WHERE game_id = ?"
        return dict(self._db.execute(query, [game_id]))

    def house_points(self, start: float, end: float) -> dict[str, int]:
        query = "SELECT house, sum(points) FROM results WHERE at >= ? AND at < ? GROUP BY house"
        return dict(self._db.execute(query, [start, end]))
