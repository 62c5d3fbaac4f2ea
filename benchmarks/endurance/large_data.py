"""What makes commands costly: many accounts and results, a large pack, and long games."""

import asyncio
import json
import shutil
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import AsyncExitStack, closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random
from typing import NamedTuple

from argon2 import PasswordHasher

from endurance.harness import KINDS, SERVER, Client, Message, RunFailed, guest
from hogwarts_mud.text.clean import skeleton

VETERAN, PASSWORD, PACK = "Witch1", "a veteran's password", "huge"
_FORMAT_2 = SERVER.parent / "tests/fixtures/format-2.sqlite"
_HOUSES = ("Gryffindor", "Hufflepuff", "Ravenclaw", "Slytherin")
_SEATS, _LONG_SEATS = 4, 6
_VETERANS_SHARE = 100  # one game in so many


class LongGame(NamedTuple):
    id: int
    round: int
    name: str  # of the player whose turn began last
    resume: str  # of a seat that has a move to make, if it is still running


def _seats(accounts: int, games: int, random: Random) -> Iterator[tuple[int, int, int]]:
    for game in range(1, games + 1):
        players = random.sample(range(2, accounts + 1), _SEATS)
        if game % _VETERANS_SHARE == 1:
            players[0] = 1
        yield from ((game, seat, account) for seat, account in enumerate(players, 1))


def fill(data: Path, accounts: int, results: int, random: Random) -> None:
    """Makes a format 2 database, whose games have players and results but no records."""
    now, games = datetime.now(UTC), results // _SEATS
    since = (now.replace(day=1) - timedelta(days=1)).replace(day=2).timestamp()
    gap, hashed = (now.timestamp() - since) / games, PasswordHasher(2, 19456, 1).hash(PASSWORD)
    names = ((number, f"Witch{number}") for number in range(1, accounts + 1))
    data.mkdir()
    with closing(sqlite3.connect(shutil.copy(_FORMAT_2, data / "hogwarts.sqlite"))) as db:
        db.executescript("PRAGMA journal_mode = OFF; PRAGMA cache_size = -200000")
        for (table,) in db.execute("SELECT name FROM sqlite_master WHERE type='table'").fetchall():
            if table != "_sqlite_migrations":
                db.execute(f"DELETE FROM {table}")
        db.executemany(
            "INSERT INTO accounts VALUES (?, ?, ?, ?, ?, '{}', ?)",
            ((n, name, skeleton(name), _HOUSES[n % 4], hashed, since) for n, name in names),
        )
        db.executemany(
            "INSERT INTO games (id, game, pace, status, winner, began_at) "
            "VALUES (?, ?, 'normal', 'finished', 1, ?)",
            ((n, random.choice(KINDS), since + n * gap) for n in range(1, games + 1)),
        )
        db.executemany(
            "INSERT INTO players (game_id, seat, account_id, name, got_up) "
            "VALUES (?1, ?2, ?3, 'Witch' || ?3, 0)",
            _seats(accounts, games, random),
        )
        db.executescript(
            "INSERT INTO results SELECT account_id, game_id, house, seat = 1, "
            "2 + 25 * (seat = 1), began_at FROM players JOIN games ON games.id = game_id "
            "JOIN accounts ON accounts.id = account_id;"
            "INSERT INTO standings SELECT account_id, game, 20 + 20 * avg(won), "
            "2 + 6.0 / count(*), count(*), sum(won), sum(points), count(*) "
            "FROM results JOIN games ON games.id = game_id GROUP BY account_id, game"
        )


async def import_pack(data: Path, questions: int) -> None:
    path = data.parent / f"{PACK}.jsonl"
    with path.open("w") as file:
        for n in range(questions):
            question = f"Which number is written on the spine of the book that follows book {n}?"
            entry = {"question": question, "answer": f"{n + 1}", "wrong": [f"{n}", f"{n + 2}"]}
            print(json.dumps(entry), file=file)
    arguments = map(str, (SERVER, "questions", "import", path, "--data", data))
    process = await asyncio.create_subprocess_exec(
        sys.executable, *arguments, stdout=asyncio.subprocess.DEVNULL
    )
    try:
        if await process.wait():
            raise RunFailed("the pack was not imported")
    finally:
        if process.returncode is None:
            process.kill()


async def _play(client: Client, table: Message, stop_at: int | None) -> LongGame:
    """Takes the first option that is no accusation, until the end or a move in round `stop_at`."""
    names, turn = (await client.until("lineup"))["names"], {"round": 0, "seat": 0}
    while (message := await client.until("event", "decision", "game_over"))["type"] != "game_over":
        if message["type"] == "event":
            turn = message if message["kind"] == "turn_began" else turn
        elif stop_at is not None and turn["round"] >= stop_at and message["kind"] == "move":
            break
        else:
            option = next((o for o in message["options"] if not o.startswith("accuse")), "auto")
            client.send(f"@{message['id']} {option}")
    return LongGame(table["id"], turn["round"], names[turn["seat"] - 1], table["resume"])


async def long_game(port: int, stop_at: int | None = None) -> LongGame:
    """Six guests play Mystery. No bot may sit in, since it would win."""
    async with AsyncExitStack() as stack:
        clients = [await stack.enter_async_context(guest(port)) for _ in range(_LONG_SEATS)]
        tables: list[Message] = []
        for client in clients:
            client.send(
                f"join {tables[0]['id']}" if tables else "host mystery pace=untimed help=odds"
            )
            tables.append(await client.until("table"))
        clients[0].send("start")
        plays = [
            asyncio.create_task(_play(client, table, stop_at))
            for client, table in zip(clients, tables, strict=True)
        ]
        try:
            return await next(asyncio.as_completed(plays))
        finally:
            for play in plays:
                play.cancel()
