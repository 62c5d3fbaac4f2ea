"""Every subcommand that reads data works on both kinds of database, and `migrate` joins them."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing

import click
import pytest

from hogwarts_mud.cli.main import main
from hogwarts_mud.cli.serve import open_store
from hogwarts_mud.settings.files import SetupError
from hogwarts_mud.store.choosing import database_at
from hogwarts_mud.store.sqlite.database import FILE_NAME
from tests.store.test_journal import FIXTURES
from tests.support import cli
from tests.support.keys import KEY
from tests.support.postgres import PASSWORD

LISTINGS = (
    *("games --json", "audit --json", "accounts list --json", "operator list"),
    *("questions list --json", "questions reports --all --json", "stats --days 3660 --json"),
    "replay 1 --as public",
)
SERVERS = {"serve", "gateway", "node", "nodes"}  # which have tests of their own


def folder_with(fixture, tmp_path):
    (folder := tmp_path / "data").mkdir()
    shutil.copy(FIXTURES / fixture, folder / FILE_NAME)
    return folder


def those_with_a_database(group):
    for name, command in group.commands.items():
        if isinstance(command, click.Group):
            yield from (f"{name} {each}" for each in those_with_a_database(command))
        elif {"data", "database"} & {option.name for option in command.params}:
            yield name


def test_each_subcommand(tmp_path, url, monkeypatch):
    data = folder_with("format-2.sqlite", tmp_path)
    monkeypatch.chdir(tmp_path)
    if url:
        assert cli.run("migrate", "--to", url, "--data", data).exit_code == 0
        (data / FILE_NAME).unlink()
    (tmp_path / "key.pub").write_text(KEY.text)
    (tmp_path / "pets.jsonl").write_text('{"question": "Which pet hoots?", "answer": "Owl"}')
    steps = {
        "operator add Minerva key.pub": "Minerva",
        "operator list": KEY.fingerprint,
        "operator remove MINERVA": "no longer",
        "invitations add": "Code: ",
        "invitations list --json": '"uses"',
        "invitations remove 1": "Invitation 1 no longer works",
        "accounts add Neville": "Neville",
        "accounts rename Neville Luna": "Luna",
        "accounts reset Luna": "Luna",
        "accounts safetalk Luna on": "Luna",
        "accounts program Luna on": "Luna is now marked as a program",
        "accounts list": "Luna",
        "accounts export Luna": "Neville",
        "accounts delete Luna --yes": "erased",
        "questions check pets.jsonl": "1 question",
        "questions import pets.jsonl": "Added 1 question",
        "questions list": "pets",
        "questions export pets": "Which pet hoots?",
        "questions remove pets": "Removed pets",
        "questions reports": "dull",
        "questions done 1": "done",
        "questions judge": "right",
        "games --player ann": "Ann",
        "replay 1": "Ann",
        "verify 1": "agree",
        "export 1 game.json": "game.json",
        "results 1": "no table of results",
        "audit": "operator remove",
        "stats": "account",
        "backup copy": "Backed up",
    }
    to_judge = '{"question": "Which pet hoots?", "answer": "Owl", "typed": "an owl"}'
    for line, wanted in steps.items():
        done = cli.run(*line.split(), "--data", data, "--database", url, typed=to_judge)
        assert (done.exit_code, wanted in done.output) == (line == "results 1", True), done.output
        assert PASSWORD not in done.output
    not_utf_8 = cli.run("operator", "remove", "\udcff", "--data", data, "--database", url)
    assert "There is no operator" in not_utf_8.output
    tried = [f"{each} " for each in (*steps, *SERVERS, "migrate")]
    assert [x for x in those_with_a_database(main) if not any(t.startswith(x) for t in tried)] == []
    assert (data / FILE_NAME).exists() == (not url)


@pytest.mark.parametrize("fixture", sorted(path.name for path in FIXTURES.glob("*.sqlite")))
def test_migrating_changes_nothing_that_can_be_seen(tmp_path, new_database, fixture):
    data, url = folder_with(fixture, tmp_path), new_database()
    done = cli.run("migrate", "--to", url, "--data", data)
    assert (done.exit_code, done.stderr, "host key" in done.output) == (0, "", True), done.output
    assert (data / FILE_NAME).read_bytes() == (FIXTURES / fixture).read_bytes()
    for line in LISTINGS:
        old, new = (cli.run(*line.split(), "--data", data, "--database", x) for x in ("", url))
        assert (new.exit_code, new.output) == (0, old.output), line


async def test_a_castle_carries_on_after_migrating_and_after_a_restore(castles, new_database):
    old = await castles(database="")
    await old.table(await old.register("Ann"), bots=1)
    await old.register("Bob")
    await old.admin("accounts delete Bob --yes")
    await old.stop()
    url, restored = new_database(empty=True), new_database(empty=True)
    assert cli.run("migrate", "--to", url, "--data", old.folder).exit_code == 0

    new = await castles(database=url, backups={"every_hours": 24})
    await (await new.login("Ann")).auto()
    await new.register("Cy")
    assert new.query("SELECT id, name FROM accounts ORDER BY id") == [(1, "Ann"), (3, "Cy")]
    await new.clock.advance(24 * 3600)
    copies = sorted(new.folder.glob("backups/*Z.dump"))
    assert (len(copies), copies[-1].stat().st_mode & 0o777) == (2, 0o600)
    options = "--single-transaction", "--no-owner", "--no-privileges"
    subprocess.run(["pg_restore", *options, "--dbname", restored, copies[0]], check=True)

    ann = await (last := await castles("elsewhere", database=restored)).login("Ann")
    await ann.auto()
    assert last.run("verify", 1).exit_code == 0 and len(last.records()) > len(old.records())


def test_sqlites_data_is_not_passed_over_or_left_unmentioned(tmp_path, new_database):
    data, url = folder_with("format-2-in-progress.sqlite", tmp_path), new_database(empty=True)
    with ExitStack() as stack, pytest.raises(SetupError, match=r"it is empty.*`migrate"):
        open_store(database_at(data, url), stack)
    (left := data / "hogwarts-migrating-killed").mkdir()
    shutil.copy(data / FILE_NAME, left)
    assert cli.run("migrate", "--to", url, "--data", data).exit_code == 0
    assert list(data.rglob(FILE_NAME)) == [data / FILE_NAME]
    with ExitStack() as stack:
        open_store(database_at(data, url), stack)
    erased = cli.run("accounts", "delete", "Hugo", "--yes", "--data", data, "--database", url)
    assert f"also stays in {FILE_NAME}" in erased.output


def test_migrate_refuses_a_server_a_used_database_and_a_bad_row(tmp_path, new_database):
    data, url = folder_with("format-5.sqlite", tmp_path), new_database()

    def refusal():
        done = cli.run("migrate", "--to", url, "--data", data)
        assert done.exit_code == 1
        return done.output

    for running in ("", url):
        with database_at(data, running).claimed():
            assert "a server is using it" in refusal()
    with closing(sqlite3.connect(data / FILE_NAME)) as db, db:
        db.execute("INSERT INTO talk (game_id) VALUES ('one')")
    assert "the copy failed" in refusal()
    assert cli.run("games", "--json", "--data", data, "--database", url).output == ""
    cli.run("invitations", "add", "--data", data, "--database", url)
    assert "it is not empty" in refusal()


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://ann:alo@/x?host={0}&password=homora",
        "postgresql://ann:alo@homora@/x?host={0}",
        "postgresql://ann:alo/homora@/x?host={0}",
        "postgresql://ann:alo%homora@/x?host={0}",
        "postgresql://ann:alohomora@[/x?host={0}",
        "postgre://ann:alohomora@/x?host={0}",
    ],
)
def test_a_bad_url_is_one_line_without_its_password(tmp_path, url):
    pytest.importorskip("psycopg")
    (config := tmp_path / "config.toml").write_text(
        f"[server]\ndata = 'data'\ndatabase = {json.dumps(url.format(tmp_path))}"
    )
    done = cli.run("invitations", "add", "--config", config)
    assert (done.exit_code, len(done.output.splitlines())) == (1, 1)
    assert "alo" not in done.output and "homora" not in done.output
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize("line", ["database = ['{}']", "public_url = '{}'", "data = '{}'"])
def test_a_url_in_the_wrong_place_is_refused_without_its_password(tmp_path, line):
    wrong = line.format(f"postgresql://ann:{PASSWORD}@/x")
    (config := tmp_path / "config.toml").write_text(f"[server]\n{wrong}")
    done = cli.run("games", "--config", config)
    assert (done.exit_code, "URL" in done.output, PASSWORD in done.output) == (1, True, False)


def test_without_psycopg_it_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    monkeypatch.delitem(sys.modules, "hogwarts_mud.store.postgres.address", raising=False)
    done = cli.run("games", "--data", tmp_path, "--database", f"postgresql:///x?host={tmp_path}")
    assert done.exit_code == 1 and 'pip install ".[postgres]"' in done.output


def test_pg_dump_is_named_if_missing_and_its_arguments_have_no_password(
    tmp_path, new_database, monkeypatch
):
    line = "backup", tmp_path / "copy", "--data", tmp_path, "--database", new_database()
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "pg_dump: it is not on the PATH" in cli.run(*line).output
    (tmp_path / "pg_dump").write_text('#!/bin/sh\necho "given $*" >&2; exit 1')
    (tmp_path / "pg_dump").chmod(0o700)
    said = cli.run(*line).output
    assert "given --format=custom" in said and PASSWORD not in said
    assert not list(tmp_path.glob("copy*"))
    (tmp_path / "copy").write_text("notes")
    assert "is not an earlier backup" in cli.run(*line).output
