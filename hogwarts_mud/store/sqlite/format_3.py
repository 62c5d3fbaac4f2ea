"""The migration to format 3: whole tables, rated games, questions by id, and cheap standings."""

import json
from itertools import groupby
from typing import Any

from sqlite_utils import Database

from hogwarts_mud.store.packs import contents, key_of
from hogwarts_mud.store.queries.packs import PackQueries
from hogwarts_mud.store.sqlite.connection import SqliteConnection
from hogwarts_mud.text.clean import skeleton

_MONTH = "strftime('%Y-%m', {}.at, 'unixepoch')"
_STATEMENTS = (
    "CREATE TABLE tables (id INTEGER PRIMARY KEY, state TEXT NOT NULL)",
    "CREATE TABLE server (last_table INTEGER NOT NULL, uptime FLOAT NOT NULL)",
    "INSERT INTO server VALUES (0, 0)",
    "ALTER TABLE players ADD COLUMN counts INTEGER NOT NULL DEFAULT 0",
    "UPDATE players SET counts = (SELECT counts FROM games WHERE id = game_id) "
    "WHERE account_id IS NOT NULL",
    "ALTER TABLE games RENAME COLUMN counts TO rated",
    "UPDATE games SET rated = "
    "(SELECT count(DISTINCT seat) > 1 FROM players WHERE game_id = games.id AND counts)",
    "ALTER TABLE games ADD COLUMN unplayed INTEGER NOT NULL DEFAULT 0",
    "CREATE INDEX unplayed ON games (id) WHERE unplayed",
    "ALTER TABLE talk ADD COLUMN hushed INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE accounts ADD COLUMN last_address TEXT NOT NULL DEFAULT ''",
    "UPDATE sanctions SET kind = 'everyone' WHERE kind = 'address'",
    # Standings that are read without a scan.
    "CREATE INDEX leaders ON standings "
    "(game, rated > 0 DESC, mu - 3 * sigma DESC, points DESC, account_id) "
    "WHERE rated > 0 OR points > 0",
    "DROP INDEX idx_results_at",
    "DROP INDEX idx_results_account_id",
    "CREATE INDEX results_by_account ON results (account_id, at)",
    "CREATE TABLE cup (month TEXT, house TEXT, points INTEGER, PRIMARY KEY (month, house))",
    f"INSERT INTO cup SELECT {_MONTH.format('results')}, house, sum(points) FROM results "
    "GROUP BY 1, 2",
    "CREATE TRIGGER add_to_cup AFTER INSERT ON results BEGIN "
    f"INSERT INTO cup VALUES ({_MONTH.format('new')}, new.house, new.points) "
    "ON CONFLICT (month, house) DO UPDATE SET points = points + new.points; END",
    "CREATE TRIGGER take_from_cup AFTER DELETE ON results BEGIN "
    "UPDATE cup SET points = points - old.points "
    f"WHERE month = {_MONTH.format('old')} AND house = old.house; END",
    # Questions.
    "CREATE TABLE questions (id INTEGER PRIMARY KEY, entry TEXT NOT NULL)",
    "ALTER TABLE packs RENAME TO old_packs",
    "CREATE TABLE packs (name TEXT PRIMARY KEY, size INTEGER NOT NULL, ids BLOB NOT NULL)",
    "CREATE TABLE piles (pack TEXT, pile TEXT, ids BLOB NOT NULL, PRIMARY KEY (pack, pile))",
    "CREATE TABLE met (account_id INTEGER NOT NULL REFERENCES accounts (id), "
    "question_id INTEGER NOT NULL, times INTEGER NOT NULL, PRIMARY KEY (account_id, question_id))",
    # Reported questions, with their keys. AUTOINCREMENT, so that no number is used twice.
    "ALTER TABLE reports RENAME TO old_reports",
    "CREATE TABLE reports (id INTEGER PRIMARY KEY AUTOINCREMENT, "
    "game_id INTEGER NOT NULL REFERENCES games (id), name TEXT NOT NULL, subject TEXT NOT NULL, "
    "note TEXT NOT NULL, at FLOAT NOT NULL, answer TEXT NOT NULL, pack TEXT, "
    "done INTEGER NOT NULL DEFAULT 0, UNIQUE (game_id, name, subject))",
    "CREATE INDEX reports_by_time ON reports (at)",
    # Reports of players, by account.
    "ALTER TABLE complaints ADD COLUMN reporter_id INTEGER",
    "ALTER TABLE complaints ADD COLUMN account_id INTEGER",
    "CREATE INDEX complaints_by_game ON complaints (game_id)",
    "UPDATE complaints SET "
    "reporter_id = (SELECT id FROM accounts "
    "WHERE skeleton = skeleton(reporter) AND created_at <= at), "
    "account_id = (SELECT id FROM accounts "
    "WHERE skeleton = skeleton(complaints.name) AND created_at <= at)",
)


def migrate(db: Database) -> None:
    db.register_function(skeleton)
    for statement in _STATEMENTS:
        db.execute(statement)
    for game in list(db.query("SELECT * FROM games WHERE status = 'running'")):
        state = _table_state(db, game)
        db.execute("INSERT INTO tables VALUES (?, ?)", [game["id"], json.dumps(state)])
        rated = not state["why_unrated"]
        db.execute("UPDATE games SET rated = ? WHERE id = ?", [rated, game["id"]])
    db.execute("DROP INDEX idx_players_account_id")
    db.table("players").transform(drop={"resume_hash", "marks"})
    db.table("players").create_index(["account_id", "game_id"])
    packs = PackQueries(SqliteConnection(db))
    for name, entries in db.execute("SELECT name, entries FROM old_packs").fetchall():
        pack = contents(json.loads(entries))
        packs.add_questions(pack.entries.items())
        packs.put(name, pack)
    db.execute("DROP TABLE old_packs")
    for report in list(db.query("SELECT * FROM old_reports ORDER BY at")):
        _, components = _terms_and_components(db, report["game_id"])
        found = {"answer": key_of(report["subject"], components), "pack": _pack_name(components)}
        db.table("reports").insert(report | found)
    db.execute("DROP TABLE old_reports")


def _table_state(db: Database, game: dict[str, Any]) -> dict[str, Any]:
    players = db.query("SELECT * FROM players WHERE game_id = ? ORDER BY seat, id", [game["id"]])
    seats = [_seat(list(seated)) for _, seated in groupby(players, lambda each: each["seat"])]
    terms, components = _terms_and_components(db, game["id"])
    pack = _pack_name(components)
    adjustments = (
        {"help": [terms["help"]]} if terms.get("help", "deductions") != "deductions" else {}
    )
    if targets := [str(target) for target in terms.get("targets", ())]:
        if set(targets) != {"6"}:
            adjustments["charms"] = targets if len(set(targets)) > 1 else targets[:1]
        if not terms["final"]:
            adjustments["final"] = ["off"]
    why = "it is not on the standard terms" if adjustments or pack else ""
    return {
        "game": game["game"],
        "pace": game["pace"],
        "room": "",
        "address": "",
        "seats": {"most": 6, "taken": seats},
        "access": {"private": bool(game["private"]), "watchable": bool(game["watchable"])},
        "adjustments": adjustments,
        "pack": pack,
        "is_lesson": "lesson" in terms,
        "phase": "playing",
        # Format 2 did not store a pause, so every game gets the long wait of a paused one.
        "long_wait": True,
        "why_unrated": why if game["rated"] else "it needs accounts in two seats",
    }


def _terms_and_components(db: Database, game_id: int) -> tuple[dict[str, Any], dict[str, Any]]:
    try:
        first = json.loads(db.table("records").get((game_id, 0))["body"])
        components = json.loads(db.table("components").get(first["components"])["body"])
    except Exception:  # a damaged game is reported when it is restored, and stops no other
        return {}, {}
    return first.get("terms", {}), components


def _pack_name(components: dict[str, Any]) -> str | None:
    name: str | None = components.get("pack", {}).get("name")
    return name


def _seat(players: list[dict[str, Any]]) -> dict[str, Any]:
    occupants = [
        {key: each[key] for key in ("id", "name", "resume_hash", "account_id")}
        | {"counts": bool(each["counts"]), "left": bool(each["got_up"])}
        | {"marks": json.loads(each["marks"] or "{}")}
        for each in players
    ]
    stand_in = all(each["left"] for each in occupants)
    return {
        "occupants": occupants,
        "stand_in": stand_in,
        **{k: players[0][k] for k in ("bot", "team")},
    }
