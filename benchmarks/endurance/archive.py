"""Start-up time and memory, with few finished games and with very many."""

import shutil
import sqlite3
from argparse import Namespace
from contextlib import closing
from pathlib import Path
from statistics import median

from endurance.harness import KINDS, MB, NO_RATE_LIMIT, Report, Server, guest
from hogwarts_mud.replay.verify import AGREES, verify
from hogwarts_mud.store.choosing import database_at
from hogwarts_mud.store.journal import Journal
from hogwarts_mud.store.sqlite.database import FILE_NAME

OPTIONS = {
    "games": (100_000, "finished games in the large database"),
    "starts": (31, "on each database, in turn; the medians are compared"),
    "slack-seconds": (0.1, "the growth in start-up time that is allowed"),
    "slack-mb": (5.0, "the growth in memory that is allowed"),
}
_PLAYED = 4


def _multiply(path: Path, games: int) -> None:
    """Copies the rows of games 1 to _PLAYED, in turn, until there are that many."""
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA journal_mode = OFF")
        db.execute("CREATE TEMP TABLE copies (new INTEGER PRIMARY KEY, old INTEGER)")
        pairs = ((new, (new - 1) % _PLAYED + 1) for new in range(_PLAYED + 1, games + 1))
        db.executemany("INSERT INTO copies VALUES (?, ?)", pairs)
        for table, key in (("games", "id"), ("players", "game_id"), ("records", "game_id")):
            columns = [row[1] for row in db.execute(f"PRAGMA table_info({table})")]
            values = [
                "new" if name == key else "NULL" if name == "id" else name for name in columns
            ]
            db.execute(
                f"INSERT INTO {table} SELECT {', '.join(values)} "
                f"FROM copies CROSS JOIN {table} ON {key} = old"
            )
        db.commit()
        db.execute("PRAGMA journal_mode = WAL")


async def _start(server: Server) -> tuple[float, float, int]:
    """Seconds until it listens, memory once it has served a guest, and the games it knows of."""
    async with server, guest(server.port) as client:
        client.send("host mystery")
        known = (await client.until("table"))["id"] - 1
        return server.start_seconds, (await server.metrics())["mb"], known


async def run(options: Namespace, folder: Path, report: Report) -> None:
    few, many = Server(folder / "few", rounds=1, **NO_RATE_LIMIT), Server(folder / "many")
    async with few, guest(few.port) as client:
        for number in range(_PLAYED):
            await client.play(KINDS[number % len(KINDS)])
    Journal(
        database_at(few.data)
    ).close()  # folds in the log that the kill left, so that both start alike
    shutil.copytree(few.data, many.data)
    _multiply(many.data / FILE_NAME, options.games)
    with closing(Journal(database_at(many.data))) as journal:
        finished = journal.db.execute(
            "SELECT count(*) FROM games WHERE status = 'finished'"
        ).fetchone()[0]
        records = journal.db.execute("SELECT count(*) FROM records").fetchone()[0]
        sound = verify(journal.games.raw(options.games)).status == AGREES
    size = (many.data / FILE_NAME).stat().st_size / MB
    report.check(
        sound and finished == options.games,
        f"{finished:,} finished games, {records:,} records, {size:,.0f} MB; the last is verified",
    )

    pairs = [(await _start(few), await _start(many)) for _ in range(options.starts)]
    medians = []
    for games, starts in zip((_PLAYED, options.games), zip(*pairs, strict=True), strict=True):
        seconds, memory, known = zip(*starts, strict=True)
        medians.append((median(seconds), median(memory)))
        report.check(
            known == tuple(range(games, games + len(known))),  # each start uses a table's number
            f"with {known[0]:,} games: {median(seconds):.2f} s ({min(seconds):.2f} to "
            f"{max(seconds):.2f}), {median(memory):.1f} MB",
        )
    slower, larger = (after - before for before, after in zip(*medians, strict=True))
    allowed = options.slack_seconds
    report.check(slower <= allowed, f"start-up: {slower:+.2f} s (allowed {allowed:g})")
    allowed = options.slack_mb
    report.check(larger <= allowed, f"memory: {larger:+.1f} MB (allowed {allowed:g})")
    many.check_quiet(report)
