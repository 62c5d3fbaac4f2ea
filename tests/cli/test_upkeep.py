"""Full disks, damaged files, backups, restarts, limits and the log."""

import asyncio
import json
import logging
import re
import shutil
import signal
import sqlite3
import stat
import urllib.request
from contextlib import closing

import asyncssh
import pytest

from hogwarts_mud.cli.logs import JsonFormatter
from hogwarts_mud.settings.config import HOME
from hogwarts_mud.store.errors import StoreError
from tests.net.test_ssh import offering
from tests.support.cli import run
from tests.support.disk import FILE_NAME
from tests.support.server import PATIENCE, Program, Server


async def test_a_full_disk_stops_play_and_the_clock_and_play_goes_on_when_it_clears(hogwarts):
    ann = await hogwarts.connect("Ann")
    await hogwarts.table(ann, bots=3)
    hogwarts.disk.fill()
    await hogwarts.play_until([ann], lambda: b"cannot write to its disk" in ann.output)
    await hogwarts.clock.advance(1000)
    assert ann.events() == hogwarts.replay("Ann")
    assert b"time ran out" not in ann.output
    hogwarts.disk.mend()
    await hogwarts.clock.advance(3)
    assert b"saved again" in ann.output
    await hogwarts.finish(ann)
    assert hogwarts.run("verify", 1).exit_code == 0


async def test_a_write_that_was_reported_failed_but_landed_is_taken_up(hogwarts):
    ann = await hogwarts.connect("Ann")
    await hogwarts.table(ann, bots=1)
    await hogwarts.until_asked("move", ann)
    records = len(hogwarts.records())
    hogwarts.disk.fail(landing=True)
    await ann.first_option()
    assert len(hogwarts.records()) > records
    hogwarts.disk.mend()
    await hogwarts.clock.advance(3)
    await hogwarts.finish(ann)
    assert hogwarts.run("verify", 1).exit_code == 0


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


async def test_after_a_restart_a_clock_waits_for_its_player(hogwarts):
    ann, bob = await hogwarts.connect("Ann"), await hogwarts.connect("Bob")
    await hogwarts.table(ann, bob, pace="fast")
    await hogwarts.until_asked("move", bob, ann)
    await hogwarts.restart()
    back = await hogwarts.resume(ann)
    await hogwarts.clock.advance(179)
    assert back.events() == ann.events()
    await hogwarts.clock.advance(2)
    assert len(back.events()) > len(ann.events())


@pytest.mark.parametrize(
    ("limit", "lines", "cause"),
    [
        ({"tables_per_person": 2}, ["play trivia", "leave"] * 2 + ["host trivia"], "2 unfinished"),
        (
            {"bots_per_person": 4},
            ["play trivia", "leave", "host trivia", "addbot", "addbot"],
            "4 bots",
        ),
        ({}, ["chat hi"] * 4, "too much chat"),
    ],
)
async def test_past_a_limit_comes_a_refusal(castles, limit, lines, cause):
    ann = await (await castles(**limit)).connect()
    await ann.send(*lines[:-1])
    assert not ann.objects("error")
    assert cause in (await ann.refusal(lines[-1]))["text"]


async def test_resigning_alone_ends_the_game_and_frees_its_place(castles):
    ann = await (await castles(tables_per_person=1)).connect()
    await ann.send(*["play trivia", "resign"] * 3)
    assert (len(ann.objects("game_over")), ann.objects("error")) == (3, [])


async def test_a_long_paste_is_cut_once_and_the_idle_are_let_go(castles):
    hogwarts = await castles(paste_characters=1000, idle_minutes=1)
    ann, bob, cy = [await hogwarts.connect() for _ in range(3)]
    await ann.press(f"say {'x' * 96}\n" * 50)
    assert (bob.output.count(b"says"), len(ann.objects("error"))) == (10, 1)
    await hogwarts.table(ann, bots=1, pace="untimed")
    await bob.send("watch 1")
    await hogwarts.clock.advance(59)
    await ann.send("look")
    await hogwarts.clock.advance(2)
    assert [each.status for each in (ann, bob, cy)] == [None, None, 0]
    assert b"idle for 1" in cy.output


def test_a_faults_message_stays_out_of_the_log():
    def logged(error):
        record = logging.LogRecord(
            "hogwarts_mud.x", 40, "", 0, "stopped", (), (type(error), error, None)
        )
        return json.loads(JsonFormatter().format(record))["error"]

    assert logged(KeyError("snape")) == "KeyError"
    assert logged(StoreError(OSError("disk full"))) == "OSError: disk full"


def test_a_real_server_has_an_operator_metrics_a_clean_log_and_a_clean_end(tmp_path):
    keys = [tmp_path / name for name in ("minerva", "other")]
    for path in keys:
        key = asyncssh.generate_private_key("ssh-ed25519")
        path.touch(mode=0o600)
        key.write_private_key(path)
        key.write_public_key(path.with_suffix(".pub"))
    with Server(tmp_path, "[server]\nmetrics_port = 0") as server, Program(server) as ann:
        data = ["--data", server.data]
        assert "private key" in run("operator", "add", "Minerva", keys[0], *data).stderr
        assert run("operator", "add", "Minerva", keys[0].with_suffix(".pub"), *data).exit_code == 0
        ann.send("register Ann hunter22!\nplay mystery pace=instant")
        code = ann.until("table")["resume"]
        ann.until("decision")

        def as_admin(offered):
            return server.run("admin", "sessions", options=offering(offered), batch=False)

        assert "Ann account, 127.0.0.1" in as_admin(keys[::-1]).stdout
        assert [as_admin(offered).returncode for offered in ([], keys[1:])] == [255, 255]
        run("operator", "remove", "minerva", *data)
        assert as_admin(keys).returncode == 255

        url = server.greeting.split()[1]
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        assert b'hogwarts_tables{state="playing"} 1.0' in direct.open(url, timeout=PATIENCE).read()
        assert direct.open(url.replace("metrics", "health"), timeout=PATIENCE).read() == b"ok\n"
        server.process.send_signal(signal.SIGTERM)
        assert "closing" in ann.until("text")["text"]
        assert server.process.wait(PATIENCE) == 0
    log = (server.data / "server.log").read_text()
    assert {"arrived", "game began", "closing"} <= {
        json.loads(row)["event"] for row in log.splitlines()
    }
    assert ("hunter22" in log, code in log) == (False, False)
    assert {stat.S_IMODE(path.stat().st_mode) for path in server.data.iterdir()} == {0o600}


async def test_unfinished_logins_and_a_flood_of_variables_shut_nobody_out(tmp_path):
    with Server(tmp_path, "unfinished_logins = 2") as server:
        lines = [await asyncio.open_connection("127.0.0.1", server.port) for _ in range(2)]
        async with server.guest() as ssh:
            flood = {f"V{number}": "x" * 1000 for number in range(200)}
            assert "─" not in (await ssh.run("map", env={**flood, "LANG": "C"})).stdout
            assert "─" in (await ssh.run("map", env={**flood, "LANG": "C.UTF-8"})).stdout
        assert b"Too many unfinished" in await asyncio.wait_for(lines[0][0].read(), PATIENCE)
        for _, writer in lines:
            writer.close()
