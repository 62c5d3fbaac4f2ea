"""The journal and its writer, from the inside."""

import asyncio
import shutil
import sqlite3
import stat
import threading
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from hogwarts_mud.engine.arbiter import Arbiter
from hogwarts_mud.games.simulate import play_out
from hogwarts_mud.questions.question import Question
from hogwarts_mud.settings.files import SetupError
from hogwarts_mud.store.choosing import database_at
from hogwarts_mud.store.errors import StoreError
from hogwarts_mud.store.games import FORMAT, StoredGame
from hogwarts_mud.store.journal import Journal
from hogwarts_mud.store.sqlite.database import FILE_NAME
from hogwarts_mud.store.store import Store
from hogwarts_mud.store.tables import Player
from hogwarts_mud.store.writer import Writer
from tests.support.server import PATIENCE
from tests.support.world import MYSTERY, opening

FIXTURES = Path(__file__).parent.parent / "fixtures"
RECORDS = list(play_out(MYSTERY, ["easy"] * 2, opening(2, 1)))
PLAYERS = [Player(1, "Ann"), Player(2, "Oak", "easy")]
NEW = StoredGame(1, MYSTERY, "fast", opening(2, 1), PLAYERS, RECORDS[:1])


def game_ids(journal):
    return [game.id for game in journal.games.summaries()]


def test_a_game_comes_back_as_it_went_in(tmp_path):
    with closing(Journal(database_at(tmp_path))) as journal, journal.writing():
        journal.games.begin(NEW, 1.0)
        assert (game_ids(journal), journal.games.load(1).players) == ([1], PLAYERS)
        for record in RECORDS[1:]:
            journal.games.append(1, record, 2.0)
    with closing(Journal(database_at(tmp_path))) as journal:
        stored, (summary,) = journal.games.load(1), journal.games.summaries()
        assert (stored.records, stored.opening) == (RECORDS, NEW.opening)
        assert stored.game.materials == MYSTERY.materials
        assert (summary.status, summary.winner) == (
            "finished",
            stored.names[RECORDS[-1].ending.seat],
        )
        assert journal.games.load(2) is None
    assert stat.S_IMODE((tmp_path / FILE_NAME).stat().st_mode) == 0o600


async def in_one_batch(writer, jobs):
    """The thread is kept busy until all are queued, or it could take the first ones alone."""
    busy, queued = threading.Event(), threading.Event()
    holding = asyncio.create_task(writer.run(lambda _: (busy.set(), queued.wait(PATIENCE))))
    assert await asyncio.to_thread(busy.wait, PATIENCE)
    results = asyncio.gather(*map(writer.run, jobs), return_exceptions=True)
    await asyncio.sleep(0)
    queued.set()
    await holding
    return await results


async def test_a_failed_job_leaves_nothing_and_spares_its_batch(tmp_path):
    def begin_then_skip(journal):
        journal.games.begin(replace(NEW, id=2), 1.0)
        journal.games.append(2, RECORDS[2], 1.0)

    with closing(Writer(database_at(tmp_path))) as writer:
        jobs = [
            lambda j: j.games.begin(NEW, 1.0),
            begin_then_skip,
            lambda j: j.games.append(1, RECORDS[1], 1.0),
        ]
        results = await in_one_batch(writer, jobs)
        assert [type(result) for result in results] == [type(None), StoreError, type(None)]
        assert await writer.run(game_ids) == [1]
        assert (await writer.run(lambda journal: journal.games.load(1))).records == RECORDS[:2]


def test_a_newer_or_damaged_database_is_refused_and_left_alone(tmp_path):
    path = tmp_path / FILE_NAME
    with closing(sqlite3.connect(path)) as newer:
        newer.execute(f"PRAGMA user_version = {FORMAT + 1}")
    for content, cause in ((path.read_bytes(), "newer release"), (b"junk" * 500, "not a database")):
        path.write_bytes(content)
        with pytest.raises(SetupError, match=cause):
            Journal(database_at(tmp_path))
        assert path.read_bytes() == content


def test_a_folder_has_one_server(tmp_path):
    with database_at(tmp_path).claimed(), pytest.raises(SetupError, match="another server"):
        database_at(tmp_path).claimed().__enter__()


@pytest.mark.parametrize("number", range(1, FORMAT + 1))
def test_todays_rules_play_the_golden_games_as_they_were_played(tmp_path, number):
    """If this fails the rules have changed, and so must the game's rules_version."""
    shutil.copy(FIXTURES / f"format-{number}.sqlite", tmp_path / FILE_NAME)
    with closing(Journal(database_at(tmp_path))) as journal:
        stored = journal.games.load(1)
    arbiter = Arbiter(stored.game.rules, stored.opening)
    again = [arbiter.start()]
    for record in stored.records[1:]:
        ((seat, action, by),) = record.answers
        again.append(arbiter.submit(seat, arbiter.pending[seat].id, action, by))
    assert again == stored.records


def test_format_2_keeps_its_pack_its_report_and_its_team(tmp_path):
    shutil.copy(FIXTURES / "format-2.sqlite", tmp_path / FILE_NAME)
    with closing(Journal(database_at(tmp_path))) as journal:
        assert [(pack.name, pack.size) for pack in journal.packs.listed()] == [("sums", 20)]
        assert (
            Question.restored(journal.packs.questions(journal.packs.ids("sums"))[3]).answer == "6"
        )
        assert [(r.game_id, r.name, r.note, r.key_and_pack) for r in journal.packs.reports()] == [
            (1, "Ann", "dull", "Key: 14, in pack sums.")
        ]
        assert [(p.name, p.team) for p in journal.games.load(3).players[:2]] == [
            ("Ann", "Owls"),
            ("Bob", "Owls"),
        ]


async def test_reads_and_writes_do_not_wait_for_each_other(tmp_path):
    inside, done = threading.Barrier(2), threading.Event()

    def hold(journal):
        game_ids(journal)
        inside.wait(PATIENCE)
        assert done.wait(PATIENCE)

    with closing(Store(database_at(tmp_path))) as store:
        for held, other in ((store.writer.run, store.packs), (store._read, store.probe)):
            done.clear()
            holding = asyncio.create_task(held(hold))
            await asyncio.to_thread(inside.wait, PATIENCE)
            await other()
            done.set()
            await holding


async def test_no_other_process_can_write_between_a_jobs_read_and_its_write(tmp_path):
    def interrupted(journal):
        game_ids(journal)
        with (
            closing(sqlite3.connect(tmp_path / FILE_NAME, timeout=0)) as other,
            pytest.raises(sqlite3.OperationalError, match="locked"),
        ):
            other.execute("BEGIN IMMEDIATE")
        journal.games.begin(NEW, 1.0)

    with closing(Writer(database_at(tmp_path))) as writer:
        await writer.run(interrupted)
