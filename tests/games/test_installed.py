"""A package adds a game through an entry point."""

import json
import os
import subprocess
import sys
from functools import partial
from importlib.metadata import entry_points
from pathlib import Path
from random import Random

import pytest

from hogwarts_mud.games.registry import GAMES
from hogwarts_mud.settings.config import HOME
from tests.games import toy
from tests.support import cli
from tests.support.server import PATIENCE, Program, Server, run_cli

TOY = Path(toy.__file__).read_text()


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Lays out a package as pip does, on the path of this process and of those that it starts."""
    site, before = tmp_path / "site", list(GAMES)
    info = site / "numbers_game-1.0.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: numbers-game\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text("[hogwarts_mud.games]\nnumbers = numbers_game:Toy\n")
    monkeypatch.setenv("PYTHONPATH", str(site), prepend=os.pathsep)
    monkeypatch.syspath_prepend(site)
    only_ours = partial(entry_points, name="numbers")
    monkeypatch.setattr("hogwarts_mud.games.registry.entry_points", only_ours)
    yield (site / "numbers_game.py").write_text
    sys.modules.pop("numbers_game", None)
    assert list(GAMES) == before


def test_a_server_plays_an_installed_game_and_the_command_line_verifies_it(install, tmp_path):
    install(TOY)
    with Server(tmp_path) as server, Program(server) as program:
        program.send("play toy pace=instant")
        assert program.play(Random(1))["winner"]
    assert "records agree" in run_cli("verify", 1, "--data", server.data).stdout


def test_an_installed_game_is_simulated_in_several_processes(install):
    install(TOY)
    done = run_cli("simulate", "toy", "--games", 40, "--jobs", 2, "--json")
    assert json.loads(done.stdout)["wins"] == {"random": 40}


def test_the_conformance_suite_finds_an_installed_game_and_its_fault(install):
    install(TOY.replace('"toy"', '"faulty"').replace("self.untried[:1]", '("0",)'))
    arguments = ["tests/games/test_conformance.py", "-k", "faulty and (default or bots_finish)"]
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", *arguments]
    done = subprocess.run(command, cwd=HOME, capture_output=True, text=True, timeout=PATIENCE)
    assert "1 failed, 1 passed" in done.stdout


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("import no_such_module", "cannot be imported (ModuleNotFoundError: No module named"),
        ("class Toy(", "cannot be imported (SyntaxError"),
        ("", "cannot be imported (AttributeError"),
        ("class Toy: ...", "is not a subclass of hogwarts_mud.engine.game.Game"),
        (f"{TOY}\nToy = Toy({{}})", "is not a subclass of hogwarts_mud.engine.game.Game"),
        (TOY.replace("title =", "t =").replace("def bot", "def b"), "does not define title, bot"),
        (TOY.replace('"toy"', '"My Toy"'), "its key must be one word in lower case, not 'My Toy'"),
        (TOY.replace('"toy"', '"mystery"'), "the key mystery is taken by Mystery at Hogwarts"),
    ],
    ids=["import", "syntax", "absent", "class", "instance", "incomplete", "bad key", "same key"],
)
def test_a_faulty_package_is_named_in_one_line(install, source, cause):
    install(source)
    done = cli.run("simulate", "mystery")
    named = "Error: The game numbers (numbers_game:Toy) of the package numbers-game"
    assert done.exit_code == 1 and done.stderr.startswith(f"{named}: {cause}")
    assert done.stderr.count("\n") == 1


async def test_a_faulty_package_does_not_stop_a_backup(hogwarts, install, tmp_path):
    install("class Toy(")
    assert hogwarts.run("backup", tmp_path / "copy").exit_code == 0
