"""A server opens on each format that has been released."""

import re
import shutil
from pathlib import Path

import pytest

from hogwarts_mud.settings.config import HOME
from hogwarts_mud.store.games import FORMAT
from hogwarts_mud.visits.origin import Origin
from tests.support.disk import FILE_NAME

FIXTURES = HOME / "tests/fixtures"


@pytest.mark.parametrize("number", range(1, FORMAT + 1))
async def test_every_released_format_opens_whole_and_its_games_go_on(castles, tmp_path, number):
    (tmp_path / "old").mkdir()
    shutil.copy(FIXTURES / f"format-{number}.sqlite", tmp_path / "old" / FILE_NAME)
    hogwarts = await castles("old")
    statuses = hogwarts.games("status")
    later = [*["finished", "running"] * (number > 1), *["abandoned"] * (number > 4)]
    later += ["finished"] * (number > 5)
    assert statuses == ["finished", "abandoned", "running", *later]
    texts = FIXTURES / f"format-{min(number, 3)}"  # later ones have the games of format 3
    told = await (await hogwarts.connect(output="pipe")).send("replay 1 as all")
    assert Path(f"{texts}-game-1.txt").read_text() in re.sub(r"\[Ann: \w+ by auto\] ", "", told)

    ann = await hogwarts.connect()
    await ann.send(Path(f"{texts}-resume.txt").read_text().strip())
    assert ann.decision.kind == {1: "show", 2: "hermione", 3: "answer"}[min(number, 3)]
    await hogwarts.finish(ann)


async def test_format_2_keeps_its_account_its_marks_and_its_operator(castles, tmp_path):
    (tmp_path / "old").mkdir()
    shutil.copy(FIXTURES / "format-2.sqlite", tmp_path / "old" / FILE_NAME)
    hogwarts = await castles("old")
    harry = await hogwarts.login()
    assert "a hunch" in await harry.send("resume", "notes")
    assert ("SHA256:abc" in await harry.send("keys"), "solutions" in await harry.send("odds")) == (
        True,
        True,
    )
    assert "could first have known" in await harry.send("review 4")
    assert hogwarts.run("operator", "list").stdout == "Minerva SHA256:def\n"


async def test_format_3_keeps_its_pause_its_rating_and_its_gathering_table(castles, tmp_path):
    (tmp_path / "old").mkdir()
    shutil.copy(FIXTURES / "format-3.sqlite", tmp_path / "old" / FILE_NAME)
    hogwarts = await castles("old")
    await hogwarts.clock.advance(60)
    tables = await hogwarts.tables()
    assert "slow pace, private" in tables[6]
    harry = await hogwarts.login()
    assert (harry.table, harry.objects("table")[-1]["rated"]) == (5, True)
    assert "paused" in (await harry.refusal("auto"))["text"]
    assert "a hunch" in await harry.ask("notes")
    assert "Mystery at Hogwarts: rating" in await harry.ask("profile")
    assert [hogwarts.run("verify", game).exit_code for game in range(1, 6)] == [0] * 5


async def test_format_4_keeps_its_browser_signed_in_for_thirty_days(castles, tmp_path):
    (tmp_path / "old").mkdir()
    shutil.copy(FIXTURES / "format-4.sqlite", tmp_path / "old" / FILE_NAME)
    hogwarts, cookie = await castles("old"), Origin(token="harrysbrowser")
    assert b"Welcome back, Harry" in (await hogwarts.connect(origin=cookie)).output
    await hogwarts.restart(down=30 * 86400)
    assert b"Welcome back" not in (await hogwarts.connect(origin=cookie)).output
    assert hogwarts.query("SELECT * FROM browsers") == []


async def test_format_5_keeps_its_club_and_its_sealed_game(castles, tmp_path):
    (tmp_path / "old").mkdir()
    shutil.copy(FIXTURES / "format-5.sqlite", tmp_path / "old" / FILE_NAME)
    hogwarts = await castles("old")
    assert "safe talk" in await hogwarts.admin("accounts list Poppy")
    assert "Year 4" in await hogwarts.admin("invitations")
    assert "go away Luna" in await hogwarts.admin("reports show 2")
    assert "agree with the seals." in hogwarts.run("verify", 7).stdout
    luna = await hogwarts.login("Luna")
    assert "see you on Tuesday" in await luna.ask("owls")
    assert "flute" in await luna.ask("inventory")


async def test_format_6_keeps_its_program_and_its_game(castles, tmp_path):
    (tmp_path / "old").mkdir()
    shutil.copy(FIXTURES / "format-6.sqlite", tmp_path / "old" / FILE_NAME)
    hogwarts = await castles("old")
    reader = await hogwarts.connect()
    assert "1. Robo [program] of" in await reader.ask("leaderboard programs")
    await hogwarts.admin("accounts program Robo off")
    assert "Robo [program] rolls" in await reader.ask("replay 8 text")
