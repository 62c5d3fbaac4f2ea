"""Every game's records. They are only ever appended, each at the next number."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from sqlite_utils import Database

from hogwarts_mud.engine.events import Seat
from hogwarts_mud.engine.game import LESSON, AnyGame
from hogwarts_mud.engine.record import Opening, Record
from hogwarts_mud.games.registry import GAMES
from hogwarts_mud.settings.files import SetupError
from hogwarts_mud.store.accounts import Accounts
from hogwarts_mud.store.folder import private_file
from hogwarts_mud.store.oversight import Oversight, Said
from hogwarts_mud.store.packs import Packs
from hogwarts_mud.store.schema import FORMAT, migrations
from hogwarts_mud.store.standings import Standings
from hogwarts_mud.store.upkeep import check_fit

FILE_NAME = "hogwarts.sqlite"
_PROBE_BYTES = 65_536
_json = json.JSONEncoder(separators=(",", ":")).encode


class JournalError(Exception):
    """A write failed, though it may have reached the disk; or a game's records are damaged."""


class Player(NamedTuple):
    seat: Seat
    name: str
    bot: str | None = None  # its level
    resume_hash: str | None = None
    got_up: bool = False  # left the table, so a bot plays for them
    team: str | None = None
    account_id: int | None = None
    marks: str | None = None  # as JSON, while the game lasts


class Summary(NamedTuple):
    id: int
    game: str
    status: str
    players: list[str]
    winner: str | None
    began_at: float


class Annals(NamedTuple):
    """What operators are shown beside a game."""

    times: Sequence[float]  # of each record
    talk: Sequence[Said]


@dataclass(frozen=True)
class StoredGame:
    id: int
    game: AnyGame
    pace: str
    opening: Opening
    players: Sequence[Player]
    records: Sequence[Record]
    private: bool = False
    watchable: bool = True
    status: str = "running"

    @property
    def names(self) -> dict[Seat, str]:
        return _seat_names(self.players)

    @property
    def running(self) -> bool:
        """A fault closes a game with no ending, and an ending can land after `status` is read."""
        return self.status == "running" and self.records[-1].ending is None


def _seat_names(players: Sequence[Player]) -> dict[Seat, str]:
    return {player.seat: player.team or player.name for player in players}


class Journal:
    """Belongs to the thread that opened it."""

    def __init__(self, folder: Path) -> None:
        path = private_file(folder / FILE_NAME)
        check_fit(path)
        try:
            self.db = Database(path, execute_plugins=False)
        except sqlite3.Error as error:
            raise SetupError(path, "cannot be opened", error) from error
        self.packs, self.accounts = Packs(self.db), Accounts(self.db)
        self.standings, self.oversight = Standings(self.db), Oversight(self.db)
        self._game = lru_cache(maxsize=16)(self._read_game)
        try:
            self._prepare(path)
        except BaseException:
            self.close()
            raise

    def _prepare(self, path: Path) -> None:
        try:
            self.db.enable_wal()
            self.db.execute("PRAGMA synchronous = FULL")
            self.db.execute("PRAGMA foreign_keys = ON")
            self.db.execute("PRAGMA secure_delete = ON")  # so that a deleted account is gone
            migrations.apply(self.db)
        except sqlite3.Error as error:
            raise SetupError(path, "cannot be opened", error) from error

    def close(self) -> None:
        self.db.close()

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Takes the lock first: SQLite does not wait for one in a transaction that has read."""
        self.db.execute("BEGIN IMMEDIATE")
        try:
            yield
            self.db.commit()
        except BaseException:
            self.db.rollback()
            raise

    @contextmanager
    def savepoint(self) -> Iterator[None]:
        """`atomic` names each one afresh, so that SQLite has to compile it every time."""
        self.db.conn.execute("SAVEPOINT job")
        try:
            yield
        except BaseException:
            if self.db.conn.in_transaction:  # a fault may have ended it
                self.db.conn.execute("ROLLBACK TO job")
                self.db.conn.execute("RELEASE job")
            raise
        self.db.conn.execute("RELEASE job")

    @contextmanager
    def only_reading(self) -> Iterator[None]:
        self.db.execute("PRAGMA query_only = ON")
        try:
            yield
        finally:
            self.db.execute("PRAGMA query_only = OFF")

    def empty_log(self) -> None:
        """What has been deleted stays in the write-ahead log until then."""
        with suppress(sqlite3.Error):  # a later checkpoint will do it
            self.db.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def begin(self, stored: StoredGame, at: float) -> None:
        game, opening = stored.game, stored.opening
        components_id, components = game.stored
        first = {
            "format": FORMAT,
            "rules": game.rules_version,
            "components": components_id,
            **opening.stored(),
        }
        row = {"id": stored.id, "game": game.key, "pace": stored.pace, "status": "running"}
        row |= {"private": stored.private, "watchable": stored.watchable}
        row["counts"] = LESSON not in opening.terms
        with self.db.atomic():
            if not self.db.table("components").count_where("id = ?", [components_id]):
                self.db.table("components").insert({"id": components_id, "body": components})
            self.db.table("games").insert({**row, "began_at": at})
            players = [{"game_id": stored.id, **player._asdict()} for player in stored.players]
            self.db.table("players").insert_all(players)
            self._insert(stored.id, 0, first, at)
            for record in stored.records:
                self.append(stored.id, record, at)

    def append(self, game_id: int, record: Record, at: float) -> None:
        """`record.seq` must be the next number, so two writers cannot both succeed."""
        if (ending := record.ending) is None:
            self._insert(game_id, record.seq, record.stored(), at)
            return
        status = "abandoned" if ending.reason == "abandoned" else "finished"
        with self.db.atomic():
            self._insert(game_id, record.seq, record.stored(), at)
            self.close_game(game_id, status, ending.seat)
            if status == "finished":
                self.standings.record(game_id, ending.seat, at)

    def _insert(self, game_id: int, seq: int, body: dict[str, Any], at: float) -> None:
        query = """INSERT INTO records (game_id, seq, at, body) SELECT :game, :seq, :at, :body
            WHERE :seq = (SELECT coalesce(max(seq) + 1, 0) FROM records WHERE game_id = :game)"""
        values = {"game": game_id, "seq": seq, "at": at, "body": _json(body)}
        if not self.db.execute(query, values).rowcount:
            raise JournalError(f"game {game_id} does not expect record {seq}")

    def close_game(self, game_id: int, status: str, winner: Seat | None = None) -> None:
        query = "UPDATE games SET status = ?, winner = ? WHERE id = ?"
        self.db.execute(query, [status, winner, game_id])
        query = "UPDATE players SET resume_hash = NULL, marks = NULL WHERE game_id = ?"
        self.db.execute(query, [game_id])

    def amend_player(self, game_id: int, name: str, changes: dict[str, Any]) -> None:
        columns, where = (
            ", ".join(f"{key} = ?" for key in changes),
            "WHERE game_id = ? AND name = ?",
        )
        self.db.execute(f"UPDATE players SET {columns} {where}", [*changes.values(), game_id, name])
        query = f"UPDATE OR REPLACE {{}} SET name = ? {where}"
        for table in ("reports", "talk") if changes.get("name", name) != name else ():
            self.db.execute(query.format(table), [changes["name"], game_id, name])

    def last_id(self) -> int:
        return int(self.db.execute("SELECT coalesce(max(id), 0) FROM games").fetchone()[0])

    def running_ids(self) -> list[int]:
        query = "SELECT id FROM games WHERE status = 'running' ORDER BY id"
        return [row[0] for row in self.db.execute(query)]

    def summaries(self) -> Iterator[Summary]:
        for row in self.db.query("SELECT * FROM games ORDER BY id"):
            names = _seat_names(self.players(row["id"]))
            players, winner = list(names.values()), names.get(row["winner"])
            yield Summary(row["id"], row["game"], row["status"], players, winner, row["began_at"])

    def players(self, game_id: int) -> list[Player]:
        query = (
            f"SELECT {', '.join(Player._fields)} FROM players WHERE game_id = ? ORDER BY seat, id"
        )
        rows = (Player(*row) for row in self.db.execute(query, [game_id]))
        return [player._replace(got_up=bool(player.got_up)) for player in rows]

    def _read_game(self, key: str, components_id: str) -> AnyGame:
        return GAMES[key](json.loads(self.db.table("components").get(components_id)["body"]))

    def bodies(self, game_id: int) -> dict[int, str]:
        query = "SELECT seq, body FROM records WHERE game_id = ? ORDER BY seq"
        return dict(self.db.execute(query, [game_id]))

    def annals(self, game_id: int) -> Annals:
        query = "SELECT at FROM records WHERE game_id = ? AND seq > 0 ORDER BY seq"
        return Annals(
            [at for (at,) in self.db.execute(query, [game_id])], self.oversight.talk(game_id)
        )

    def probe(self) -> None:
        """Writes more than any record, and leaves nothing, to see whether writing works."""
        self.db.execute("INSERT INTO components VALUES ('probe', zeroblob(?))", [_PROBE_BYTES])
        self.db.execute("DELETE FROM components WHERE id = 'probe'")

    def load(self, game_id: int) -> StoredGame | None:
        query = "SELECT game, pace, private, watchable, status FROM games WHERE id = ?"
        row = self.db.execute(query, [game_id]).fetchone()
        if row is None:
            return None
        try:
            (_, first), *rest = ((n, json.loads(b)) for n, b in self.bodies(game_id).items())
            game, opening = self._game(row[0], first["components"]), Opening.restored(first)
            records = [Record.restored(seq, body, game.events) for seq, body in rest]
        except (ValueError, LookupError, TypeError) as error:
            raise JournalError(f"the records of game {game_id} are damaged") from error
        players, private, watchable = self.players(game_id), bool(row[2]), bool(row[3])
        return StoredGame(
            game_id, game, row[1], opening, players, records, private, watchable, status=row[4]
        )
