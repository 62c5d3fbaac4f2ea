import json
import shutil
import socket
import sqlite3
from contextlib import closing
from pathlib import Path

import click
import pytest

from hogwarts_mud.cli.main import main
from tests.support.cli import run
from tests.support.disk import FILE_NAME
from tests.support.server import run_cli


@pytest.fixture
def data(tmp_path):
    shutil.copy(Path(__file__).parent.parent / "fixtures/format-1.sqlite", tmp_path / FILE_NAME)
    return ["--data", tmp_path]


def test_games_are_listed(data, tmp_path):
    rows = [json.loads(row) for row in run("games", "--json", *data).stdout.splitlines()]
    assert [(row["id"], row["status"], bool(row["winner"])) for row in rows] == [
        (1, "finished", True), (2, "abandoned", False), (3, "running", False),
    ]  # fmt: skip
    assert "Ann, Oak, Ash" in run(*data, "games").stdout
    assert "Ann, Oak, Ash" in run("=".join(map(str, data)), "games").stdout
    nothing = run("games", "--json", "--data", tmp_path / "none")
    assert (nothing.exit_code, nothing.stdout, (tmp_path / "none").exists()) == (0, "", False)


@pytest.mark.parametrize("command", ["games", "audit", "questions reports", "replay 1"])
def test_times_are_in_utc_and_say_so_whatever_the_zone(tmp_path, monkeypatch, command):
    shutil.copy(Path(__file__).parent.parent / "fixtures/format-2.sqlite", tmp_path / FILE_NAME)
    run("replay", 3, "--as", "all", "--data", tmp_path)  # for the audit log
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db, db:
        db.execute("UPDATE games SET began_at = 1800000000")
        for table in ("audit", "reports", "records"):
            db.execute(f"UPDATE {table} SET at = 1800000000")
    monkeypatch.setenv("TZ", "HST10")
    monkeypatch.setenv("COLUMNS", "200")
    assert "2027-01-15 08:00:00 UTC" in run_cli(*command.split(), "--data", tmp_path).stdout


def test_a_replay_has_secrets_by_default_only_once_the_game_has_ended(data):
    assert "Hidden under the trapdoor" in run("replay", 1, *data).stdout
    assert run("replay", 3, *data).stdout == run("replay", 3, "--as", "public", *data).stdout
    as_oak = run("replay", 1, "--as", "OAK", *data).stdout
    assert ("You get" in as_oak, "Ann gets" in as_oak, "Ann rolls" in as_oak) == (True, False, True)
    assert (
        "Choose from Ann, Oak, Ash, public or all" in run("replay", 1, "--as", "Zed", *data).stderr
    )
    assert "There is no game 9" in run("replay", 9, *data).stderr


def test_simulate_repeats_itself_for_a_seed():
    command = ["simulate", "mystery", "--bots", "normal,easy,easy", "--games", 9, "--json"]
    result = json.loads(run(*command, "--seed", 1).stdout)
    assert (result["games"], result["unfinished"], sum(result["wins"].values())) == (9, 0, 9)
    assert json.loads(run(*command, "--seed", 1).stdout) == result
    assert json.loads(run(*command, "--seed", 2).stdout) != result
    assert "Median length" in run(*command[:-1]).stdout


def test_simulate_counts_the_round_limit_as_unfinished(tmp_path):
    (tmp_path / "c.toml").write_text("[limits]\nrounds = 2")
    done = run("simulate", "mystery", "--games", 3, "--json", "--config", tmp_path / "c.toml")
    assert json.loads(done.stdout)["unfinished"] == 3


@pytest.mark.parametrize(("bots", "cause"), [("easy", "2 to 6"), ("easy,wise", "not a level")])
def test_simulate_refuses_a_bad_table(bots, cause):
    assert cause in run("simulate", "mystery", "--bots", bots).stderr


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("prot = 1", "c.toml: server.prot: unknown key"),
        ('world = "nowhere"', "castle.toml: cannot be read"),
        ("ssh_port = PORT", "c.toml: server.host and server.ssh_port: cannot listen on 127.0.0.1"),
    ],
)
def test_a_bad_start_says_why_in_one_line(tmp_path, setting, message):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        setting = setting.replace("PORT", str(busy.getsockname()[1]))
        (tmp_path / "c.toml").write_text(f"[server]\n{setting}")
        done = run_cli("--config", tmp_path / "c.toml", "--data", tmp_path / "data")
    (line,) = done.stderr.splitlines()
    assert (done.returncode, done.stdout, message in line) == (1, "", True)


def subcommands(group, *words):
    for name, command in group.commands.items():
        if isinstance(command, click.Group):
            yield from subcommands(command, *words, name)
        elif name != "init":  # which reads none
            yield pytest.param([*words, name], command, id=" ".join([*words, name]))


@pytest.mark.parametrize(("words", "command"), list(subcommands(main)))
@pytest.mark.parametrize(
    ("text", "cause"),
    [(None, "cannot be read"), ("[server", "not valid TOML"), ("prot = 1", "prot: unknown key")],
)
def test_every_subcommand_refuses_a_broken_config(tmp_path, words, command, text, cause):
    config = tmp_path / "c.toml"
    if text:
        config.write_text(text)
    given = {"key": "mystery", "game_id": 1, "name": "Minerva"}
    needed = [given.get(each.name, tmp_path / "file") for each in command.params if each.required]
    data = ["--data", tmp_path / "data"] * any(each.name == "data" for each in command.params)
    done = run(*words, *needed, "--config", config, *data)
    assert (done.exit_code, done.stdout) == (1, "")
    assert done.stderr.startswith(f"Error: {config}: {cause}")
    assert not (tmp_path / "data").exists()
