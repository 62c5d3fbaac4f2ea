"""Finding a game, seeing who acted in it, and noticing when that has been changed."""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime

import pytest

from hogwarts_mud.settings.config import HOME
from hogwarts_mud.text.dates import date_and_time
from hogwarts_mud.text.periods import period
from hogwarts_mud.text.refusals import Refusal
from tests.support.castle import PASSWORD
from tests.support.cli import run
from tests.support.disk import FILE_NAME


async def team_game(hogwarts):
    """Ann and Zoë, as the Owls, each move and use `auto`. Cy never does, so times out."""
    ann, zoe, cy = [await hogwarts.connect(name) for name in ("Ann", "Zoë", "Cy")]
    await ann.send("host mystery pace=fast", "join 1 team=Owls")
    await zoe.send("join 1 team=Owls")
    await cy.send("join 1")
    await ann.send("addbot", "start", "say good luck")
    for player in (ann, zoe) * 2:
        for play in (player.first_option, player.auto):
            for _ in range(100):
                if not player.decision:
                    await hogwarts.clock.advance(10)
            await play()
    return ann


async def test_a_replay_names_who_acted_once_the_game_has_ended(hogwarts):
    await team_game(hogwarts)
    di = await hogwarts.connect(output="pipe")
    assert " by " not in "".join(re.findall(r"\[.*?\]", await di.send("replay 1")))
    assert "Who made" not in await hogwarts.admin("replay 1")
    as_cy = await hogwarts.admin("replay 1 as cy")
    assert ("by the clock]" in as_cy, "[Owls" in as_cy) == (True, False)

    await hogwarts.admin("end 1")
    screen = await hogwarts.connect(output="screen", size=(120, 50))
    operators = hogwarts.run("replay", 1).stdout
    for told in (
        operators,
        await di.send("replay 1"),
        await screen.send("replay 1", *["step 5"] * 20),
    ):
        assert all(who in told for who in ("Zoë]", "clock]", "stand-in]"))
    assert re.search(r"\[Owls: \w+ by auto for Zoë\]", operators) and "[Oak" not in operators
    *_, owls, cy, oak = operators.splitlines()
    assert all(f"2 by {who}" in owls for who in ("Ann", "Zoë", "auto for Ann", "auto for Zoë"))
    assert "by the clock" in cy and re.fullmatch(r"  Oak: \d+ by the bot.", oak)
    acts = {
        (a["seat"], a["by"], a["name"]) for e in hogwarts.replay("all") for a in e.get("acted", ())
    }
    assert acts >= {
        (1, "person", "Ann"),
        (1, "auto", "Zoë"),
        (2, "clock", None),
        (2, "stand_in", None),
    }


async def test_verify_names_the_record_in_which_who_acted_was_changed(hogwarts, tmp_path):
    await team_game(hogwarts)
    await hogwarts.admin("end 1")
    await hogwarts.stop()
    records = list(enumerate(hogwarts.records(), 1))

    def first(by, seat):
        wanted = [(by, seat)]
        return next(n for n, r in records if [(a["by"], a["seat"]) for a in r["answers"]] == wanted)

    def setting(seq, path, value):
        return seq, f"UPDATE records SET body = json_set(body, '{path}', {value}) WHERE seq = {seq}"

    last, by = len(records), "$.answers[0].by"
    for seq, change in (
        setting(first("auto", 1), by, "'person'"),
        setting(first("bot", 2), by, "'person'"),
        setting(first("bot", 3), by, "'person'"),
        setting(first("timer", 2), by, "'person'"),
        setting(first("person", 1), "$.typist[0]", "1 - json_extract(body, '$.typist[0]')"),
        (7, "UPDATE records SET at = at + 1 WHERE seq = 7"),
        (last, f"UPDATE records SET body = json_remove(body, '$.seal') WHERE seq = {last}"),
        (0, "UPDATE records SET body = json_remove(body, '$.seal')"),
        (0, "UPDATE games SET rated = 1 - rated"),
        (0, "UPDATE games SET pace = 'instant'"),
        (0, "UPDATE games SET began_at = began_at - 1"),
        (0, "UPDATE players SET bot = 'easy' WHERE name = 'Cy'"),
        (0, "UPDATE players SET seat = 3 - seat WHERE name IN ('Zoë', 'Cy')"),
    ):
        shutil.copy(hogwarts.folder / FILE_NAME, tmp_path)
        with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db, db:
            db.execute(change)
        done = run("verify", 1, "--data", tmp_path)
        assert (done.exit_code, f"record {seq} was changed" in done.stdout) == (1, True), change
    assert "no ending record" not in hogwarts.run("verify", 1).stdout
    with closing(sqlite3.connect(hogwarts.folder / FILE_NAME)) as db, db:
        db.execute("DELETE FROM records WHERE seq > 3")
    assert "abandoned and has no ending record" in hogwarts.run("verify", 1).stdout


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("'$.answers[0].by', 'person'", "seat 2 is a bot's"),
        ("'$.answers[0].by', 'timer'", "who acted"),
        ("'$.typist', json('[0, false]')", "cannot have typed it"),
    ],
)
def test_a_game_from_before_seals_is_checked_for_what_cannot_be(tmp_path, change, cause):
    shutil.copy(HOME / "tests/fixtures/format-4.sqlite", tmp_path / FILE_NAME)
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db, db:
        db.execute(f"UPDATE records SET body = json_set(body, {change}) WHERE seq = 2")
    assert re.search(f"record 2 .*{cause}", run("verify", 1, "--data", tmp_path).stdout)


async def test_a_game_that_ran_through_the_upgrade_is_sealed_from_there(castles, tmp_path):
    (tmp_path / "old").mkdir()
    shutil.copy(HOME / "tests/fixtures/format-4.sqlite", tmp_path / "old" / FILE_NAME)
    hogwarts, old = await castles("old"), 6
    ann = await hogwarts.connect()
    await ann.send((HOME / "tests/fixtures/format-3-resume.txt").read_text().strip())
    await hogwarts.play_until([ann], lambda: len(hogwarts.records(3)) > old + 1)
    await hogwarts.stop()
    assert f"the seals, from record {old + 1}." in hogwarts.run("verify", 3).stdout
    with closing(sqlite3.connect(hogwarts.folder / FILE_NAME)) as db, db:
        db.execute(f"UPDATE records SET body = json_remove(body, '$.seal') WHERE seq = {old + 1}")
    assert hogwarts.run("verify", 3).exit_code == 1


async def test_a_game_verifies_after_its_player_is_erased(hogwarts):
    harry = await hogwarts.register()
    await hogwarts.table(harry, bots=1)
    await harry.auto()
    await harry.send("resign", "delete account", PASSWORD)
    assert hogwarts.games("players") == [["Departed101", "Oak"]]
    assert hogwarts.run("verify", 1).exit_code == 0


async def test_games_are_found_by_member_team_and_day(hogwarts):
    await team_game(hogwarts)
    await hogwarts.admin("end 1")
    await hogwarts.restart(down=86400)
    await hogwarts.table(await hogwarts.connect("Cy"), bots=1)

    def found(*options):
        rows = hogwarts.run("games", "--json", *options).stdout.splitlines()
        return [json.loads(row)["id"] for row in rows]

    names = ("ZOË", "zoe", "owls", "cy", "An", "%")
    assert [found("--player", name) for name in names] == [[1], [1], [1], [1, 2], [], []]
    assert found("--player", "cy", "--since", "2027-01-16") == [2]
    assert found("--since", "15 Jan 2027", "--until", "2027-01-15") == [1]
    first = hogwarts.games()[0]
    assert (first["players"], first["teams"]) == (["Owls", "Cy", "Oak"], {"Owls": ["Ann", "Zoë"]})
    assert "Owls (Ann and Zoë), Cy, Oak" in hogwarts.run("games").stdout
    for typed, games in (
        ("cy today", "2"),
        ("cy last fri", "1"),
        ("", "12"),
        ("ann", "1"),
        ("cy since today", "2"),
        ("until last fri", "1"),
    ):
        assert re.findall(r"Game (\d)", await hogwarts.admin(f"games {typed}")) == list(games)
    assert "Game 1" not in await (await hogwarts.connect()).send("games ann")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *[(each, "2027-01-15 00") for each in ("today", "Friday", "2027/1/15", "15/01/2027")],
        *[
            (each, "2027-01-12 00")
            for each in ("tue", "last Tuesday", "Jan 12th, 2027", "20270112")
        ],
        ("yesterday", "2027-01-14 00"),
        ("last friday", "2027-01-08 00"),
        ("31 july", "2026-07-31 00"),
        ("2027-01-15T09:00+02:00", "2027-01-15 07"),
        ("01/02/2027", "either number could be the month"),
        *[(each, "is not a date") for each in ("2027-02-30", "1/2/27", "soon", "", "2027")],
    ],
)
def test_dates_are_read_as_people_write_them(typed, meant):
    try:
        read = date_and_time(
            period(typed, None, datetime(2027, 1, 15, 8, tzinfo=UTC).timestamp())[0]
        )
    except Refusal as refusal:
        read = str(refusal)
    assert meant in read
