"""Backups, and refusing the damaged database that calls for one."""

import re
import shutil
import sqlite3
import stat
from contextlib import closing

import pytest

from hogwarts_mud.settings.config import HOME
from tests.support.cli import run
from tests.support.disk import FILE_NAME


@pytest.mark.parametrize(
    "damage", [lambda raw: raw[:20_000], lambda raw: raw[:40_960] + b"\xff" * 8192 + raw[49_152:]]
)
def test_a_database_damaged_past_its_header_is_refused_untouched(tmp_path, damage):
    raw = damage((HOME / "tests/fixtures/format-1.sqlite").read_bytes())
    (tmp_path / FILE_NAME).write_bytes(raw)
    done = run("games", "--data", tmp_path)
    assert (done.exit_code, bool(re.search("damaged.*restore a backup", done.stderr))) == (1, True)
    assert (tmp_path / FILE_NAME).read_bytes() == raw


async def test_a_backup_taken_in_mid_game_is_restored_as_the_manual_says(hogwarts, tmp_path):
    ann, copy = await hogwarts.connect("Ann"), tmp_path / "copy.sqlite"
    await hogwarts.table(ann, bots=2, game="trivia")
    asked = await hogwarts.until_asked("answer", ann)
    assert [hogwarts.run("backup", copy).exit_code for _ in range(2)] == [0, 0]
    then = ann.events()
    await hogwarts.finish(ann)
    await hogwarts.stop()
    for path in hogwarts.folder.glob(f"{FILE_NAME}*"):
        path.unlink()
    shutil.copyfile(copy, hogwarts.folder / FILE_NAME)
    await hogwarts.restart()
    back = await hogwarts.resume(ann)
    assert (back.events(), back.decision.id) == (then, asked.id)
    assert {stat.S_IMODE(p.stat().st_mode) for p in (copy, *hogwarts.folder.iterdir())} == {0o600}


async def test_a_backup_overwrites_nothing_else(hogwarts, castles, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with closing(sqlite3.connect(tmp_path / "other.db")) as db:
        db.execute("CREATE TABLE games (id)")
    await (await castles("live")).stop()
    for _ in range(2):
        assert hogwarts.run("backup", tmp_path / "copy").exit_code == 0
    for target in (
        tmp_path / "notes.txt",
        tmp_path / "other.db",
        tmp_path / "live" / FILE_NAME,
        hogwarts.folder / FILE_NAME,
        tmp_path / "no/such/folder",
    ):
        assert hogwarts.run("backup", target).exit_code == 1
    assert (tmp_path / "notes.txt").read_text() == "mine"
