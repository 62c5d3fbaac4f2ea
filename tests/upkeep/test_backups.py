"""Backups that the server makes by itself, or for admin@."""

import asyncio
import shutil
import stat
import threading

import pytest

from hogwarts_mud.runtime.priority import MOVES
from hogwarts_mud.text.dates import date_and_time
from tests.support.cli import run
from tests.support.clock import settle

HOUR = 3600


@pytest.fixture
async def hogwarts(castles):
    return await castles(backups={"every_hours": 2, "keep": 2})


def hours(hogwarts):
    """The hour in the name of each backup. The clock starts at 08:00."""
    return sorted(int(path.name[27:29]) for path in hogwarts.folder.glob("backups/*Z.sqlite"))


async def test_restarts_neither_skip_a_backup_nor_add_one(hogwarts):
    await hogwarts.restart(down=HOUR)
    assert hours(hogwarts) == [8]
    await hogwarts.clock.advance(HOUR)
    assert hours(hogwarts) == [8, 10]
    await hogwarts.restart(crash=True, down=7 * HOUR)
    assert hours(hogwarts) == [10, 17]
    assert "Latest backup: 2027-01-15 17:00:00 UTC" in await hogwarts.admin("stats")
    folder = hogwarts.folder / "backups"
    modes = [stat.S_IMODE(path.stat().st_mode) for path in (folder, *folder.iterdir())]
    assert modes == [0o700, 0o600, 0o600]


async def test_one_made_while_the_clock_was_ahead_holds_up_no_other(hogwarts):
    await hogwarts.restart(down=-5 * HOUR)
    assert hours(hogwarts) == [3, 8]
    await hogwarts.restart(down=2 * HOUR)
    assert hours(hogwarts) == [3, 5, 8]


async def test_only_its_own_backups_and_drafts_are_deleted(hogwarts):
    (own,) = (folder := hogwarts.folder / "backups").iterdir()
    shutil.copy(own, folder / "before-the-upgrade.sqlite")
    others = ["hogwarts-backup-2020-01-01T000000Z.sqlite", "notes.part"]
    for name in (*others, f"{own.name}.77.part", f"{own.name}.77.part-journal"):
        (folder / name).write_text("mine")
    await hogwarts.restart(down=2 * HOUR, backups={"keep": 1})
    left = {path.name for path in folder.iterdir()}
    assert left == {*others, "before-the-upgrade.sqlite", own.name.replace("T08", "T10")}


async def test_a_failure_deletes_nothing_is_told_to_operators_and_is_tried_again(hogwarts, caplog):
    await hogwarts.restart(backups={"keep": 1})
    minerva, ann = await hogwarts.connect(operator="Minerva"), await hogwarts.connect()
    hogwarts.disk.unreadable = True
    await hogwarts.clock.advance(2 * HOUR)
    hogwarts.disk.mend()
    later = await hogwarts.connect(operator="Albus")
    assert [b"backup failed" in each.output for each in (minerva, later, ann)] == [1, 1, 0]
    assert ("backup failed" in caplog.text, hours(hogwarts)) == (True, [8])
    await hogwarts.clock.advance(15 * 60)
    assert (hours(hogwarts), "failed" in await hogwarts.admin("stats")) == ([10], False)


async def test_none_is_made_by_default_but_an_operator_can_ask(castles, tmp_path):
    hogwarts = await castles("plain", backups={"folder": str(tmp_path / "drive/copies")})
    minerva = await hogwarts.connect(operator="Minerva")
    assert "copies: cannot be made" in (await minerva.refusal("backup"))["text"]
    (tmp_path / "drive").mkdir()
    await hogwarts.clock.advance(HOUR)
    assert "Latest backup: none" in await minerva.ask("stats")
    assert "Backed up to" in await minerva.ask("backup")
    assert len(list((tmp_path / "drive/copies").iterdir())) == 1
    assert hogwarts.audit()[-1]["act"] == "backup"


@pytest.fixture
def slow_copy(monkeypatch):
    """A backup waits after its first page, until it is let go."""
    begun, let_go = threading.Event(), threading.Event()

    def wait():
        if threading.current_thread().name == "backup":
            begun.set()
            assert let_go.wait(60)

    monkeypatch.setattr(MOVES, "wait_for_claims", wait)
    monkeypatch.setattr("hogwarts_mud.store.sqlite.backup._PAGES_A_SLICE", 1)
    return begun, let_go


@pytest.mark.parametrize("stops", [False, True])
async def test_a_slow_copy_holds_up_neither_play_nor_a_shutdown(castles, slow_copy, stops):
    hogwarts, (begun, let_go) = await castles(), slow_copy
    ann, minerva = await hogwarts.connect(), await hogwarts.connect(operator="Minerva")
    minerva.feed("backup\n")
    await asyncio.to_thread(begun.wait, 60)
    asked = asyncio.Event()
    ann.on_write = lambda _: ann.decision and asked.set()
    ann.feed("play mystery bots=1 pace=instant\n")
    await asyncio.wait_for(asked.wait(), 60)
    if stops:
        asyncio.get_running_loop().call_soon(let_go.set)
        await hogwarts.app.backups.close()
        await settle()
        assert list(hogwarts.folder.glob("backups/*")) == []
    else:
        let_go.set()
        await settle()
        (copy,) = hogwarts.folder.glob("backups/*")
        copy.rename(copy.with_name("hogwarts.sqlite"))
        done = run("games", "--json", "--data", copy.parent)
        assert (done.exit_code, done.stdout) == (0, "")  # as it was when the copy began


async def test_an_erasure_says_which_backups_outlast_it_and_for_how_long(hogwarts):
    await hogwarts.register("Ann")
    end = date_and_time(hogwarts.clock.timestamp() + 6 * HOUR)
    await hogwarts.clock.advance(3 * HOUR)
    told = " ".join((await hogwarts.admin("accounts delete Ann")).split())
    assert f"{hogwarts.folder / 'backups'} has 2 backups from before now" in told
    assert f"rotated out by {end}" in told
