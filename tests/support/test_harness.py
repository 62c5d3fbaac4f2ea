"""The harness does what other tests rely on it for."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.support.disk import FILE_NAME, Disk


def by_commit(db):
    db.execute("INSERT INTO any VALUES (1)")
    db.commit()


def by_with(db):
    with db:
        db.cursor().executemany("INSERT INTO any VALUES (?)", [[1]])


def by_savepoint(db):
    for sql in ("SAVEPOINT a", "WITH one AS (SELECT 1) INSERT INTO any SELECT * FROM one"):
        db.execute(sql)
    db.execute("RELEASE a")


def by_itself(db):
    db.isolation_level = None
    db.execute("INSERT INTO any VALUES (1)")


@pytest.mark.parametrize("landing", [False, True])
@pytest.mark.parametrize("write", [by_commit, by_with, by_savepoint, by_itself])
def test_a_write_fails_on_one_thread_while_another_reads(tmp_path, write, landing):
    path = tmp_path / FILE_NAME
    with closing(Disk(tmp_path)) as disk, ThreadPoolExecutor(1) as thread:
        writer = thread.submit(sqlite3.connect, path).result()
        thread.submit(writer.execute, "CREATE TABLE any (n)").result()
        with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as reader:
            disk.fail(landing=landing)
            with pytest.raises(sqlite3.OperationalError):
                thread.submit(write, writer).result()
            assert len(reader.execute("SELECT * FROM any").fetchall()) == landing
            thread.submit(writer.rollback).result()
            disk.mend()
            thread.submit(write, writer).result()
            assert len(reader.execute("SELECT * FROM any").fetchall()) == landing + 1
        thread.submit(writer.close).result()


async def test_after_a_crash_nothing_is_written_or_sent_and_the_date_carries_on(hogwarts):
    ann = await hogwarts.connect()
    await hogwarts.table(ann, bots=1, pace="untimed")
    asked = await hogwarts.until_asked("move", ann)
    await hogwarts.clock.advance(5)
    records, output, then = hogwarts.records(), ann.output, hogwarts.clock.timestamp()
    ann.feed(f"@{asked.id} auto\n")
    await hogwarts.restart(crash=True, down=60)
    assert (hogwarts.records(), ann.output, ann.status) == (records, output, None)
    assert hogwarts.clock.timestamp() == then + 60
    assert (await hogwarts.resume(ann)).decision.id == asked.id


@pytest.mark.parametrize("output", ["json", "pipe", "screen"])
@pytest.mark.parametrize("game", ["mystery", "trivia charms=1 final=off"])
async def test_a_game_can_be_played_by_its_first_options(hogwarts, game, output):
    ann, bob = await hogwarts.connect(output=output), await hogwarts.connect(output=output)
    await hogwarts.table(ann, bob, game=game)
    assert (await hogwarts.finish(ann, bob, auto=False))["winner"]
    assert ann.objects("error") == bob.objects("error") == []
