"""The queries for games. A record is only ever appended, at the next number."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import groupby, islice
from typing import Any

from hogwarts_mud.engine.events import Seat
from hogwarts_mud.engine.features import AsksQuestions
from hogwarts_mud.engine.game import AnyGame
from hogwarts_mud.engine.record import Opening, Record
from hogwarts_mud.games.registry import GAMES
from hogwarts_mud.store.connection import Connection
from hogwarts_mud.store.errors import GameNotInstalled, StoreError
from hogwarts_mud.store.games import (
    FORMAT,
    GameSearch,
    GameSummary,
    GameTimeline,
    PlainAppend,
    RawGame,
    RawRecord,
    StoredGame,
    seat_names,
    seating,
    teams_of,
)
from hogwarts_mud.store.packs import key_of
from hogwarts_mud.store.queries.group import ALL, Queries, places
from hogwarts_mud.store.queries.moderation import ModerationQueries
from hogwarts_mud.store.queries.packs import PackQueries
from hogwarts_mud.store.queries.standings import IS_A_PROGRAMS_SEAT
from hogwarts_mud.store.seals import seal
from hogwarts_mud.store.tables import Player
from hogwarts_mud.text.clean import clean, fold

_UNPLAYED_KEPT = 100
_APPENDED_AT_ONCE = 32
_EVERY_GAME = GameSearch()
_PLAYER = "seat, name, bot, got_up, team, account_id, counts, as_program"  # a Player's columns
_PLAYER_SHOWN = _PLAYER.replace("as_program", IS_A_PROGRAMS_SEAT)
_json = json.JSONEncoder(separators=(",", ":")).encode


class GameQueries(Queries):
    def __init__(self, db: Connection) -> None:
        super().__init__(db)
        self._game = lru_cache(maxsize=16)(self._read_game)

    def begin(self, stored: StoredGame, at: float) -> None:
        """Stores a new game. Of questions that were dealt from a pack, only the ids are kept."""
        game, first = stored.game, {"format": FORMAT, **stored.opening.stored()}
        if isinstance(game, AsksQuestions) and game.pack_name:
            first["questions"], game = game.question_ids, game.with_pack(game.pack_name, [])
        first["rules"], first["components"] = game.rules_version, game.materials_hash
        first["seating"] = seating(stored.players)
        first["pace"], first["rated"] = stored.pace, stored.rated
        query = "INSERT INTO components VALUES (?, ?) ON CONFLICT DO NOTHING"
        self._db.execute(query, [game.materials_hash, game.materials_json])
        self._db.execute(
            "INSERT INTO games (id, game, pace, private, watchable, rated, status, began_at) "
            "VALUES (?, ?, ?, ?, ?, ?, 'running', ?)",
            [stored.id, game.key, stored.pace, stored.private, stored.watchable, stored.rated, at],
        )
        self._add_players(stored.id, stored.players)
        self._insert([(stored.id, 0, at, first)])
        for record in stored.records:
            self.append(stored.id, record, at)

    def _add_players(self, game_id: int, players: Sequence[Player]) -> None:
        query = f"INSERT INTO players (game_id, {_PLAYER}) VALUES (?, {places(Player._fields)})"
        self._db.execute_many(query, [(game_id, *player) for player in players])

    def append(self, game_id: int, record: Record, at: float) -> None:
        """Adds a record. Its `seq` must be the next, so two writers cannot both succeed."""
        self._insert([(game_id, record.seq, at, record.stored())])
        if ending := record.ending:
            status = "abandoned" if ending.reason == "abandoned" else "finished"
            self.close(game_id, status, ending.seat)

    def append_all(self, appends: Sequence[PlainAppend]) -> None:
        rows = [(game_id, record.seq, at, record.stored()) for game_id, record, at in appends]
        for start in range(0, len(rows), _APPENDED_AT_ONCE):
            self._insert(rows[start : start + _APPENDED_AT_ONCE])

    def _insert(self, rows: Sequence[tuple[int, int, float, dict[str, Any]]]) -> None:
        """Seals each record to the last of its game, and stores them all in one statement."""
        last = "FROM records WHERE game_id = games.id ORDER BY seq DESC LIMIT 1"
        query = (
            f"SELECT id, coalesce((SELECT seq {last}), -1), coalesce((SELECT body {last}), '') "
            f"FROM games WHERE id IN ({places(rows)})"
        )
        found = self._db.execute(query, [row[0] for row in rows])
        before = {(game_id, seq + 1): body for game_id, seq, body in found}
        values = list[object]()
        for game_id, seq, at, body in rows:
            if (previous := before.pop((game_id, seq), None)) is None:
                raise StoreError(f"game {game_id} does not expect record {seq}")
            body["seal"] = seal(_parsed(previous).get("seal", ""), seq, at, body)
            values += game_id, seq, at, _json(body)
        each = ", ".join(["(?, ?, ?, ?)"] * len(rows))
        self._db.execute(f"INSERT INTO records (game_id, seq, at, body) VALUES {each}", values)

    def close(self, game_id: int, status: str, winner: Seat | None = None) -> None:
        query = "UPDATE games SET status = ?, winner = ? WHERE id = ? AND status = 'running'"
        self._db.execute(query, [status, winner, game_id])

    def update_players(self, game_id: int, players: Sequence[Player]) -> None:
        """Stores changes to the players. Their talk and reports follow a change of name."""
        query = f"SELECT id, {_PLAYER} FROM players WHERE game_id = ? ORDER BY id"
        rows = self._db.execute(query, [game_id]).fetchall()
        self._add_players(game_id, players[len(rows) :])  # latecomers
        for (row, *columns), new in zip(rows, players[: len(rows)], strict=True):
            if (old := Player(*columns)) != new:
                query = f"UPDATE players SET ({_PLAYER}) = ({places(new)}) WHERE id = ?"
                self._db.execute(query, [*new, row])
            if old.name != new.name:
                self.rename_speaker(game_id, old.name, new.name)

    def rename_speaker(self, game_id: int, old: str, new: str) -> None:
        """Moves a player's talk and reports to a new name, in place of any of the same question."""
        self._db.execute(
            "DELETE FROM reports WHERE game_id = ? AND name = ? AND name != ? AND subject IN "
            "(SELECT subject FROM reports WHERE game_id = ? AND name = ?)",
            [game_id, new, old, game_id, old],
        )
        for table in ("reports", "talk"):
            query = f"UPDATE {table} SET name = ? WHERE game_id = ? AND name = ?"
            self._db.execute(query, [new, game_id, old])

    def mark_unplayed(self, game_id: int) -> None:
        """Marks a game as barely begun, and erases older such games that no report names."""
        self._db.execute("UPDATE games SET unplayed = 1 WHERE id = ?", [game_id])
        query = f"SELECT id FROM games WHERE unplayed = 1 ORDER BY id DESC LIMIT {ALL} OFFSET ?"
        reported = (
            "SELECT 1 FROM reports WHERE game_id = ? UNION "
            "SELECT 1 FROM complaints WHERE game_id = ?"
        )
        for (old,) in self._db.execute(query, [_UNPLAYED_KEPT]).fetchall():
            if self._db.execute(reported, [old, old]).fetchone():
                self._db.execute("UPDATE games SET unplayed = 0 WHERE id = ?", [old])
            elif old != game_id:
                self.erase(old)

    def erase(self, game_id: int) -> None:
        for table in ("talk", "records", "players"):
            self._db.execute(f"DELETE FROM {table} WHERE game_id = ?", [game_id])
        # A start that was refused showed nothing, and so uses up no try.
        self._db.execute("DELETE FROM daily_tries WHERE game_id = ? AND words IS NULL", [game_id])
        self._db.execute("DELETE FROM games WHERE id = ?", [game_id])

    def summaries(self, search: GameSearch = _EVERY_GAME) -> list[GameSummary]:
        """The games that began in the search's period and have its player, the oldest first."""
        wanted, values = "began_at >= ? AND began_at < ?", list[Any](search[1:3])
        if search.name is not None:
            spellings = self._spellings(search.name)
            among = f"IN ({places(spellings)})"
            wanted += (
                f" AND id IN (SELECT game_id FROM players WHERE name {among} OR team {among} "
                f"OR account_id IN (SELECT id FROM accounts WHERE name {among}))"
            )
            values += spellings * 3
        query = (
            f"SELECT found.*, {_PLAYER_SHOWN} FROM (SELECT id, game, status, winner, began_at "
            f"FROM games WHERE {wanted} ORDER BY id DESC LIMIT ?) AS found "
            "JOIN players ON game_id = found.id ORDER BY found.id, seat, players.id"
        )
        rows = self._db.execute(query, [*values, search.most])
        return [
            self._summary([Player(*row[5:]) for row in seated], *game)
            for game, seated in groupby(rows, lambda row: row[:5])
        ]

    def _summary(
        self, players: list[Player], game_id: int, key: str, status: str, winner: Seat, at: float
    ) -> GameSummary:
        names, teams = seat_names(players), teams_of(players)
        won = self._sharers(game_id) if status == "finished" and not winner else [winner]
        winners = [names[seat] for seat in won if seat in names]
        return GameSummary(
            game_id,
            key,
            status,
            [*names.values()],
            names.get(winner),
            at,
            teams,
            winners,
            [each.name for each in players if each.program],
        )

    def _sharers(self, game_id: int) -> list[Seat]:
        """The seats that shared the win, as its last record has them."""
        query = "SELECT body FROM records WHERE game_id = ? ORDER BY seq DESC LIMIT 1"
        with suppress(LookupError, TypeError):
            body = _parsed(self._db.execute(query, [game_id]).fetchone()[0])
            return [*body["events"][-1]["sharers"]]
        return []

    def _spellings(self, name: str) -> list[str]:
        """The name in each case and with each accent that it is stored with, which SQL cannot."""
        query = (
            "SELECT name FROM players WHERE length(name) = ? "
            "UNION SELECT team FROM players WHERE length(team) = ? "
            "UNION SELECT name FROM accounts WHERE length(name) = ?"
        )
        wanted = fold(clean(name).strip())
        stored = self._db.execute(query, [len(wanted)] * 3)
        return [wanted, *(each for (each,) in stored if fold(each) == wanted)]

    def ids(self) -> list[int]:
        return [each for (each,) in self._db.execute("SELECT id FROM games ORDER BY id")]

    def players(self, game_id: int) -> list[Player]:
        query = f"SELECT {_PLAYER_SHOWN} FROM players WHERE game_id = ? ORDER BY id"
        return [Player(*row) for row in self._db.execute(query, [game_id])]

    def raw(self, game_id: int) -> RawGame | None:
        """The game as it is stored, however damaged. Read it in one transaction."""
        query = "SELECT id, game, pace, rated, status, winner, began_at FROM games WHERE id = ?"
        if not (found := self._db.query(query, [game_id])):
            return None
        players = self.players(game_id)
        query = "SELECT seq, at, body FROM records WHERE game_id = ? ORDER BY seq"
        rows = self._db.execute(query, [game_id])
        records = {seq: RawRecord(at, _parsed(body)) for seq, at, body in rows}
        components, questions = "", []
        with suppress(LookupError, TypeError, ValueError, OverflowError):
            components = self._components(str(records[0].body["components"]))
            questions = PackQueries(self._db).questions([*map(int, records[0].body["questions"])])
        return RawGame(
            **found[0], players=players, records=records, components=components, questions=questions
        )

    def timeline(self, game_id: int) -> GameTimeline:
        query = "SELECT at FROM records WHERE game_id = ? AND seq > 0 ORDER BY seq"
        times = [at for (at,) in self._db.execute(query, [game_id])]
        return GameTimeline(times, ModerationQueries(self._db).talk(game_id))

    def game_in(self, key: str, first: Mapping[str, Any]) -> AnyGame:
        """The game, with the board, cards and questions that its first record names."""
        game = self._game(key, first["components"])
        if isinstance(game, AsksQuestions) and "questions" in first:
            return game.with_pack(
                str(game.pack_name), PackQueries(self._db).questions(first["questions"])
            )
        return game

    def key_and_pack(self, game_id: int, question: str) -> tuple[str, str | None]:
        query = "SELECT game, body FROM games JOIN records ON game_id = id WHERE id = ? AND seq = 0"
        key, first = self._db.execute(query, [game_id]).fetchone()
        game = self.game_in(key, json.loads(first))
        pack = game.pack_name if isinstance(game, AsksQuestions) else None
        return key_of(question, game.materials), pack

    def _read_game(self, key: str, components_id: str) -> AnyGame:
        return GAMES[key](json.loads(self._components(components_id)))

    def _components(self, components_id: str) -> str:
        rows = self._db.execute("SELECT body FROM components WHERE id = ?", [components_id])
        return str(rows.fetchall()[0][0])

    def load(self, game_id: int) -> StoredGame | None:
        query = "SELECT game, pace, private, watchable, rated, status FROM games WHERE id = ?"
        if (row := self._db.execute(query, [game_id]).fetchone()) is None:
            return None
        key, pace, private, watchable, rated, status = row
        if key not in GAMES:
            raise GameNotInstalled(game_id, key)
        try:
            query = "SELECT seq, body FROM records WHERE game_id = ? ORDER BY seq"
            bodies = ((seq, json.loads(body)) for seq, body in self._db.execute(query, [game_id]))
            first = dict(islice(bodies, 1))[0]
            game, opening = self.game_in(key, first), Opening.restored(first)
            records = [Record.restored(seq, body, game.events) for seq, body in bodies]
        except (ValueError, LookupError, TypeError) as error:
            raise StoreError(f"the records of game {game_id} are damaged") from error
        flags = bool(private), bool(watchable), bool(rated)
        return StoredGame(
            game_id, game, pace, opening, self.players(game_id), records, *flags, status
        )


def _parsed(body: str) -> dict[str, Any]:
    """A record's body, or an empty one if it is damaged."""
    with suppress(ValueError, RecursionError):
        if isinstance(found := json.loads(body), dict):
            return found
    return {}
