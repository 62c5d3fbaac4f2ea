"""What only PostgreSQL has: its schema, its outages, and a claim that can be lost."""

import asyncio
import os
import signal
import sqlite3
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from unittest.mock import patch

import pytest

from hogwarts_mud.settings.files import SetupError
from hogwarts_mud.store.choosing import database_at
from hogwarts_mud.store.errors import InUse, StoreError
from hogwarts_mud.store.journal import Journal
from hogwarts_mud.store.postgres.schema import MIGRATIONS
from hogwarts_mud.store.sqlite.database import FILE_NAME
from hogwarts_mud.store.store import RecordWrite, Store
from tests.store.test_contract import ACT, NOW, begin
from tests.store.test_journal import RECORDS
from tests.support.postgres import PASSWORD
from tests.support.server import PATIENCE, Server, run_cli

_TYPES = {"INTEGER": "bigint", "BIGINT": "bigint", "TEXT": "text C", "BLOB": "bytea"}
_TYPES |= dict.fromkeys(("REAL", "FLOAT"), "double precision")


@pytest.fixture
def url(new_database):
    return new_database()


def end_connections(postgres_server, url):
    others = "datname = current_database() AND pid != pg_backend_pid()"
    postgres_server.execute(
        f"SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity WHERE {others}", url
    )


def test_the_two_schemas_have_the_same_tables_and_columns(tmp_path, postgres_server, url):
    Journal(database_at(tmp_path)).close()
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db:
        rows = db.execute(
            "SELECT t.name, c.name, c.type FROM sqlite_master t, pragma_table_info(t.name) c "
            "WHERE t.type = 'table' AND t.name NOT LIKE '%sqlite%' ORDER BY t.name, c.cid"
        ).fetchall()
    assert [
        (table, column, _TYPES[kind]) for table, column, kind in rows
    ] == postgres_server.execute(
        "SELECT table_name, column_name, concat_ws(' ', data_type, collation_name) "
        "FROM information_schema.columns WHERE table_schema = 'public' "
        "AND table_name NOT IN "
        "('claim', 'hogwarts_schema', 'nodes', 'node_visits', 'owners', 'tickets') "
        "ORDER BY 1, ordinal_position",
        url,
    )


def test_a_keys_password_reaches_pg_dump_but_not_its_command_line(tmp_path, url, monkeypatch):
    (program := tmp_path / "pg_dump").write_text(
        f"#!{sys.executable}\nimport psycopg, sys\n"
        "with psycopg.connect(sys.argv[-1].removeprefix('--dbname=')) as db:\n"
        "    (found,) = (each.val for each in db.pgconn.info if each.keyword == b'sslpassword')\n"
        "sys.exit(found != b'open sesame' or 'sesame' in str(sys.argv))"
    )
    program.chmod(0o700)
    monkeypatch.setenv("PATH", str(tmp_path))
    database_at(tmp_path, f"{url}?sslpassword=open%20sesame").back_up(tmp_path / "copy.dump")
    assert (tmp_path / "copy.dump").exists()


def test_several_can_start_on_an_empty_database_at_once(tmp_path, new_database):
    database = database_at(tmp_path, new_database(empty=True))
    assert not database.exists()
    with ThreadPoolExecutor(3) as threads:
        list(threads.map(lambda _: database.connect().close(), range(3)))
    assert database.exists()


def test_version_2_is_upgraded_and_its_release_can_carry_on(tmp_path, new_database, monkeypatch):
    database = database_at(tmp_path, new_database(empty=True))
    add = "INSERT INTO accounts (name, skeleton, house, password_hash, settings, created_at) "
    for name, known in [("Ann", MIGRATIONS[:2]), ("Bob", MIGRATIONS), ("Cy", MIGRATIONS[:2])]:
        monkeypatch.setattr("hogwarts_mud.store.postgres.schema.MIGRATIONS", known)
        with closing(database.connect()) as db, db.writing():
            db.execute(add + "VALUES (?, ?, 'Ravenclaw', 'h', '{}', 0)", [name, name])
    with closing(Journal(database)) as journal:
        assert [each.program for each in journal.accounts.listed(0)] == [False] * 3


def test_a_newer_schema_is_used_only_if_it_says_that_this_release_can(
    postgres_server, url, database
):
    postgres_server.execute("UPDATE hogwarts_schema SET version = 99", url)
    database.connect().close()
    postgres_server.execute("UPDATE hogwarts_schema SET least_reader = 99", url)
    with pytest.raises(SetupError, match="version 99 is from a newer release"):
        database.connect()
    postgres_server.execute("DROP TABLE hogwarts_schema", url)
    with pytest.raises(SetupError, match="some other program's"):
        database.connect()


async def test_play_waits_while_the_database_is_away_and_then_goes_on(
    castles, postgres_server, url
):
    hogwarts = await castles(database=url)
    ann = await hogwarts.connect("Ann")
    await hogwarts.table(ann, bots=1)
    before = hogwarts.records()
    postgres_server.stop()
    try:
        await ann.auto()
        await hogwarts.clock.advance(10)
        assert b"this table and its clock wait" in ann.output
        assert "cannot be opened" in hogwarts.run("games").output
    finally:
        postgres_server.start()
    assert hogwarts.records() == before
    await hogwarts.clock.advance(10)
    assert "can be saved again" in ann.news()
    await ann.auto()
    assert len(hogwarts.records()) > len(before) and hogwarts.run("verify", 1).exit_code == 0


async def test_a_database_that_has_frozen_is_given_up_on(store):
    def freeze(journal):
        (backend,) = journal.db.execute("SELECT pg_backend_pid()").fetchone()
        os.kill(backend, signal.SIGSTOP)
        try:
            with patch.object(journal.db, "_patience", 0.1):
                journal.moderation.audit(ACT)
        finally:
            os.kill(backend, signal.SIGCONT)

    with pytest.raises(StoreError, match="timeout"):
        await store.writer.run(freeze)
    await store.probe()
    assert await store.audit_log() == []


async def test_a_writer_that_has_frozen_loses_its_turn(database, store):
    inside, done = threading.Event(), threading.Event()

    def freeze(journal):
        journal.moderation.audit(ACT)
        assert journal.db.execute("SHOW idle_in_transaction_session_timeout").fetchone() == ("5s",)
        journal.db.execute("SET idle_in_transaction_session_timeout = 100")
        inside.set()
        done.wait(PATIENCE)

    frozen = asyncio.create_task(store.writer.run(freeze))
    assert await asyncio.to_thread(inside.wait, PATIENCE)
    with closing(Store(database)) as other:
        await other.probe()
    done.set()
    with pytest.raises(StoreError):
        await frozen
    assert await store.audit_log() == []


async def test_an_append_waits_for_an_erasure_but_for_no_other_write(database, store):
    await begin(store)
    with closing(Journal(database)) as other, other.writing():
        await store.append(RecordWrite(1, RECORDS[1], NOW))
        other.db.hold_appends()
        waiting = asyncio.create_task(store.append(RecordWrite(1, RECORDS[2], NOW)))
        while not other.db.execute("SELECT 1 FROM pg_locks WHERE NOT granted").fetchone():
            assert not waiting.done()
            await asyncio.sleep(0)
    await waiting


async def test_the_claim_outlasts_a_broken_connection(postgres_server, url, database):
    with database.claimed() as own, closing(Store(own)) as store:
        await store.audit_log()
        end_connections(postgres_server, url)
        await store.audit(ACT)
        assert [await store.audit_log() for _ in range(3)] == [[ACT]] * 3
        with pytest.raises(InUse):
            database.claimed().__enter__()


async def test_a_server_that_has_lost_the_claim_writes_nothing(postgres_server, url, database):
    lost = threading.Event()
    with database.claimed(on_loss=lost.set) as own, closing(Store(own)) as store:
        with own.connect()._turn:  # as if frozen, while another comes and goes
            end_connections(postgres_server, url)
            with database.claimed():
                pass
        assert lost.wait(PATIENCE)
        with pytest.raises(StoreError, match="another server has taken"):
            await store.audit(ACT)
        assert await store.audit_log() == []
        with database.claimed():
            pass


def test_a_real_server_keeps_others_out_and_stops_if_it_is_replaced(tmp_path, postgres_server, url):
    server = Server(tmp_path)
    server.config.write_text(f"[server]\ndatabase = '{url}'")
    with server:
        ports = "--ssh-port", 0, "--no-telnet", "--no-web"
        second = run_cli("serve", "--data", tmp_path / "other", "--database", url, *ports)
        assert "another server is using this database" in second.stderr
        postgres_server.execute("UPDATE claim SET token = 'as in a backup'", url)
        end_connections(postgres_server, url)
        assert server.process.wait(PATIENCE) == 1
    assert "Database: postgresql://hogwarts@" in server.greeting
    log = (server.data / "server.log").read_text()
    assert "another server has taken" in log
    assert PASSWORD not in server.greeting + second.stderr + log
    assert not list(tmp_path.rglob(FILE_NAME))
