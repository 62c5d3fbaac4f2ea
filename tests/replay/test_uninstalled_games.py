"""A stored game whose code has gone is said to be so, and is whole again when the code is back."""

import logging
import re
from unittest.mock import patch

import pytest

from hogwarts_mud.games.registry import GAMES
from tests.support.castle import PASSWORD
from tests.support.playing import DAY, win
from tests.support.world import SETTINGS

MISSING = "Game {} is a game of trivia, which is not installed here."


@pytest.fixture(autouse=True)
def games_keep_their_order():
    """monkeypatch alone would put Trivia back last, for every later test."""
    with patch.dict(GAMES):
        yield


@pytest.fixture
async def hogwarts(castles, known_world, monkeypatch):
    """Trivia has gone. Ann won game 1 of it, and has a seat in game 2 and Bob at table 3."""
    hogwarts = await castles(world=known_world)
    ann, bob = await hogwarts.register("Ann"), await hogwarts.register("Bob")
    await hogwarts.table(ann, bob, game="trivia")
    await win(hogwarts, ann, bob)
    await hogwarts.table(ann, bots=1, game="trivia", pace="untimed")
    await bob.send("host trivia")
    await hogwarts.stop()
    monkeypatch.delitem(GAMES, "trivia")
    await hogwarts.restart(world=SETTINGS.server.world_folder)
    return hogwarts


@pytest.mark.parametrize("line", ["replay {} text", "replay {} player", "review {}"])
async def test_a_player_is_told_which_game_is_missing(hogwarts, line):
    ann = await hogwarts.login("Ann")
    for game in (1, 2):
        assert (await ann.refusal(line.format(game)))["text"] == MISSING.format(game)


@pytest.mark.parametrize("command", ["replay", "verify"])
async def test_the_command_line_exits_as_for_other_rules(hogwarts, command):
    for game in (1, 2):
        done = hogwarts.run(command, game)
        assert (done.exit_code, done.output.strip()) == (3, MISSING.format(game))


async def test_lists_profiles_and_exports_still_work(hogwarts):
    assert hogwarts.games("status") == ["finished", "running"]
    ann = await hogwarts.login("Ann")
    assert "trivia with Bob: won" in await ann.ask("history")
    assert "Ann of" in await ann.ask("profile")
    assert '"game": "trivia"' in await ann.send("export")
    assert not ann.objects("error")


async def test_its_tables_are_kept_and_go_on_once_it_is_back(hogwarts, monkeypatch, caplog):
    stored = hogwarts.query("SELECT * FROM tables")
    caplog.clear()
    await hogwarts.restart()
    logged = [each for each in caplog.records if each.levelno >= logging.WARNING]
    assert [(each.getMessage(), each.exc_info) for each in logged] == [
        (f"table {table} is left as it is: trivia is not installed", None) for table in (2, 3)
    ]
    assert (await hogwarts.tables(), hogwarts.query("SELECT * FROM tables")) == ({}, stored)
    assert await hogwarts.table(await hogwarts.connect(), bots=2) == 4

    monkeypatch.undo()
    await hogwarts.restart()
    ann = await hogwarts.login("Ann")
    assert (await hogwarts.finish(ann))["id"] == 2
    assert hogwarts.run("verify", 2).exit_code == 0


async def test_an_account_that_is_deleted_meanwhile_is_not_put_back(hogwarts, monkeypatch):
    for name in ("Ann", "Bob"):
        await (await hogwarts.login(name)).send("delete account", PASSWORD)
    monkeypatch.undo()
    await hogwarts.restart()
    assert not re.search("Ann|Bob", await hogwarts.admin("tables"))
    await hogwarts.clock.advance(30 * DAY)
    assert hogwarts.games("status") == ["finished", "abandoned"]
    assert not re.search("Ann|Bob", str(hogwarts.query("SELECT * FROM tables")))
