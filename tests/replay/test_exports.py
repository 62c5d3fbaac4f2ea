"""A game as one file: what it holds, and what is made of one that is damaged or hostile."""

import hashlib
import json
import os
import re
import shutil
from contextlib import suppress
from functools import reduce
from operator import getitem
from pathlib import Path

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from hypothesis import given, settings
from hypothesis import strategies as st

from hogwarts_mud.games.simulate import play_out
from hogwarts_mud.net.host_key import host_key
from hogwarts_mud.replay import importing
from hogwarts_mud.replay.file_format import timestamp
from hogwarts_mud.replay.signing import signed
from hogwarts_mud.replay.story import annotated_story
from hogwarts_mud.settings.config import HOME
from hogwarts_mud.settings.files import SetupError
from hogwarts_mud.store.seals import seal
from hogwarts_mud.text.style import plain
from tests.support.castle import PASSWORD
from tests.support.cli import run
from tests.support.disk import FILE_NAME
from tests.support.server import COMMAND, PATIENCE, Person
from tests.support.world import TRIVIA, opening_for

FIXTURES = HOME / "tests/fixtures"
FILE = FIXTURES / "exported-1.json"
TEXT = FILE.read_text()
STRANGER = Ed25519PrivateKey.from_private_bytes(bytes(32))


def edited(path, value):
    document = json.loads(TEXT)
    reduce(getitem, path[:-1], document)[path[-1]] = value
    return document


def forged(path, value):
    """Edited by someone who then makes the hashes, the seals and a signature afresh."""
    document, before = edited(path, value), ""
    with suppress(LookupError, TypeError, ValueError, AttributeError):
        materials = json.dumps(document["components"], separators=(",", ":"))
        document["records"][0]["components"] = hashlib.sha256(materials.encode()).hexdigest()
        for record in document["records"]:
            body = {key: each for key, each in record.items() if key not in ("seq", "at")}
            before = record["seal"] = seal(before, record["seq"], timestamp(record["at"]), body)
    return json.dumps(signed(document, STRANGER))


async def test_a_file_replays_elsewhere_and_holds_nothing_private(hogwarts, tmp_path):
    harry, file = await hogwarts.register(address="192.0.2.7"), tmp_path / "game.json"
    ron = await hogwarts.connect("Ron", address="192.0.2.8")
    await harry.send("set birthday 31 july")
    await hogwarts.table(harry, ron, game="trivia charms=1 final=off")
    await harry.send("say good luck")
    assert "still running" in hogwarts.run("export", 1, file).output and not file.exists()
    await hogwarts.finish(harry, ron)
    done, fingerprint = hogwarts.run("export", 1, file), host_key(hogwarts.folder).get_fingerprint()
    private = (PASSWORD, "argon2", "192.0.2", ron.resume, "SHA256:", "account", "good luck")
    assert [each for each in private if each in file.read_text()] == []
    exported = json.loads(file.read_text())["records"][0]["terms"]["birthdays"]
    assert (hogwarts.opening()["terms"]["birthdays"], exported) == ([0, None], [None, None])

    hogwarts.run("export", 1, file, "--talk", "--operator", "Minerva")
    assert [(each["act"], "without" in each["detail"]) for each in hogwarts.audit()] == [
        ("export", True),
        ("export", False),
    ]
    assert [each["operator"] for each in hogwarts.audit()] == ["(command line)", "Minerva"]
    elsewhere = ["--data", tmp_path / "elsewhere"]
    for options in ([], ["--as", "ron"], ["--format", "jsonl"], ["--format", "cast"]):
        here = hogwarts.run("replay", 1, *options).stdout
        assert run("replay", file, *options, *elsewhere).stdout == here != ""
    assert fingerprint in done.stdout and fingerprint in run("verify", file, *elsewhere).stdout
    assert not elsewhere[1].exists()


def test_a_tie_that_birthdays_broke_plays_the_same_without_their_order():
    ties = 0
    for seed in range(30):
        opening = opening_for(TRIVIA, ["easy"] * 4, seed)
        opening.terms["birthdays"] = [3, 1, 2, 1]
        events = next(play_out(TRIVIA, ["easy"] * 4, opening)).events
        opening.terms.update(TRIVIA.exported_terms(opening.terms, events))
        assert next(play_out(TRIVIA, ["easy"] * 4, opening)).events == events
        assert set(opening.terms["birthdays"]) <= {None, 0, 1}
        ties += 0 in opening.terms["birthdays"]
    assert 0 < ties < 30


@pytest.mark.parametrize("number", [1, 2, 3, 4])
def test_games_of_every_format_are_exported_and_verified(tmp_path, number):
    shutil.copy(FIXTURES / f"format-{number}.sqlite", tmp_path / FILE_NAME)
    for game in (1, 2):
        assert run("export", game, tmp_path / "game", "--data", tmp_path).exit_code == 0
        assert run("verify", tmp_path / "game").exit_code == 0


def test_only_an_earlier_export_is_overwritten(tmp_path):
    shutil.copy(FIXTURES / "format-1.sqlite", tmp_path / FILE_NAME)
    (tmp_path / "notes").write_text("mine")
    for target in (FILE_NAME, "notes", ".", "no/such"):
        done = run("export", 2, tmp_path / target, "--data", tmp_path)
        assert done.exit_code == 1 and re.search("not overwritten|cannot be written", done.output)
    assert (tmp_path / "notes").read_text() == "mine" and not [*tmp_path.glob(".*")]
    assert run("audit", "--json", "--data", tmp_path).stdout == ""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_version_1_is_read_however_it_was_saved(tmp_path, encoding):
    text = json.dumps(json.loads(TEXT), indent="\t", ensure_ascii=False)
    (tmp_path / "game").write_text(text, encoding, newline="\r\n")
    done = run("verify", tmp_path / "game")
    assert (done.exit_code, done.stdout) == (0, run("verify", FILE).stdout)


def test_a_file_is_stepped_through_on_a_terminal(tmp_path):
    with Person(
        None, command=[*COMMAND, "replay", FILE, "--play", "--data", tmp_path / "d"]
    ) as ann:
        ann.until("every secret")
        ann.press("as zoë\rend\r")
        ann.until("(?s)as Owls.*Oak wins the game")
        ann.press("leave\r")
        assert ann.process.wait(PATIENCE) == 0
    assert not (tmp_path / "d").exists()


def test_a_forger_shows_as_another_server(tmp_path):
    (tmp_path / "game").write_text(forged(["players", 0, "name"], "Draco"))
    real, fake = (run("verify", each).stdout.splitlines() for each in (FILE, tmp_path / "game"))
    assert real[0] == fake[0] and real[1] != fake[1]


FEWER_BYTES = 5_000_000
BAD_FILES = {
    "it is empty": lambda: " \n",
    "cut short": lambda: TEXT[:-200],
    "too large": lambda: TEXT + " " * FEWER_BYTES,
    "not an exported game": lambda: "[1]",
    "nested": lambda: "[" * 100_000,
    "newer release": lambda: json.dumps(edited(["version"], 2)),
    "same key twice": lambda: TEXT.replace('"id":', '"id": 7, "id":', 1),
    "signature does not match.$": lambda: TEXT.replace('"Ann"', '"Bob"', 1),
    "record 3 was changed": lambda: json.dumps(
        edited(["records", 3, "at"], "2027-01-01T00:00:00.000000Z")
    ),
    "record 2 .*missing": lambda: forged(["records", 2, "seq"], 3),
    "chess, which is not installed": lambda: forged(["game"], "chess"),
    "other rules": lambda: forged(["records", 0, "rules"], 2),
    r"U\+001B": lambda: forged(["players", 0, "name"], "\x1b[2J"),
    r"U\+202E": lambda: forged(["components", "cards", "charm", 0, "name"], "\u202e"),
    "as a server stores it": lambda: forged(["components", "cards", "charm", 0, "name"], "a\nb"),
    "should be 11 rows": lambda: forged(
        ["components", "board", "grid"], json.loads(TEXT)["components"]["board"]["grid"] * 9
    ),
    "less than or equal to 24": lambda: forged(
        ["components", "cards", "curse", 0, "spaces"], 10**12
    ),
    "seats or rounds": lambda: forged(["records", 0, "seats"], 10**12),
    "terms: .*out of range": lambda: forged(["records", 0, "terms", "targets", 0], 10**12),
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_bad_file_is_refused_in_one_line(tmp_path, monkeypatch, cause):
    monkeypatch.setattr("hogwarts_mud.replay.file_format.MOST_BYTES", FEWER_BYTES)
    (tmp_path / "game").write_text(BAD_FILES[cause]())
    for command in ("verify", "replay"):
        done = run(command, tmp_path / "game")
        (said,) = done.output.splitlines()
        assert re.search(cause, said) and said.isprintable()
        assert done.exit_code == (3 if re.search("installed|other rules", cause) else 1)


def test_nothing_is_waited_for(tmp_path, monkeypatch):
    os.mkfifo(tmp_path / "pipe")
    assert "not a file" in run("verify", tmp_path / "pipe").output
    monkeypatch.setattr(importing, "MOST_SECONDS", 0.01)
    monkeypatch.setattr(importing, "verify", lambda raw: [None for _ in range(10**8)])
    assert "seconds to check" in run("verify", FILE).output


@st.composite
def places(draw):
    path, value = [], json.loads(TEXT)
    while not path or (value and isinstance(value, dict | list) and draw(st.integers(0, 5))):
        path.append(
            draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
        )
        value = value[path[-1]]
    return path


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=4,
)


@settings(max_examples=100)
@given(places(), VALUES)
def test_a_forged_file_is_refused_or_told_as_plain_text(path, value):
    try:
        file = importing.imported(forged(path, value).encode(), Path("game"))
        told = "".join(map(plain, annotated_story(file.stored, "all", file.timeline)))
    except SetupError as error:
        told = str(error)
    except importing.Unverified as error:
        told = error.finding.text
    assert "".join(told.split()).isprintable() and "\n" not in told


@settings(max_examples=60)
@given(st.integers(0, len(TEXT) - 2), st.binary(max_size=2), st.booleans())
def test_no_change_to_the_bytes_passes_unless_it_says_the_same(place, put, is_cut):
    content = TEXT[:place].encode() + put + (b"" if is_cut else TEXT[place + 1 :].encode())
    with suppress(SetupError, importing.Unverified):
        importing.imported(content, Path("game"))
        assert json.loads(content) == json.loads(TEXT)
