import json

import pytest
from click.testing import CliRunner

from hogwarts_mud.cli.main import main

GOOD = "question,answer\nWho hops?,Trevor\nWho flies?,Hedwig\n"


@pytest.fixture
def questions(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=None):
        command = ["questions", *arguments, "--data", "data"]
        return CliRunner().invoke(main, command, input=stdin, catch_exceptions=False)

    return run


def rows(done):
    return [json.loads(row) for row in done.stdout.splitlines()]


def test_with_no_file_check_reads_the_box(questions):
    done = questions("check", "--json")
    assert (done.exit_code, done.stderr, len(rows(done))) == (0, "", 840)
    assert rows(done)[0].keys() >= {"question", "answer", "wrong", "category"}


def test_a_bad_entry_is_named_and_skipped_and_stops_an_import(questions, tmp_path):
    (tmp_path / "Pub Quiz.csv").write_text(GOOD + "Who purrs?,\n")
    done = questions("check", "Pub Quiz.csv", "missing.csv", "--json")
    assert (done.exit_code, len(rows(done))) == (1, 2)
    assert "Pub Quiz.csv: line 4: there is no answer\nmissing.csv: cannot be read" in done.stderr
    refused = questions("import", "Pub Quiz.csv")
    assert (refused.exit_code, "--skip-bad" in refused.stderr) == (1, True)
    assert not (tmp_path / "data").exists()
    assert "pack=pub-quiz" in questions("import", "Pub Quiz.csv", "--skip-bad").stdout
    assert rows(questions("list", "--json")) == [{"name": "pub-quiz", "questions": 2}]


async def test_importing_twice_adds_nothing_twice_and_the_pack_plays(questions, tmp_path, castles):
    (tmp_path / "pets.csv").write_text(GOOD)
    (tmp_path / "more.tsv").write_text("question\tanswer\nWHO HOPS?\ttrevor\nWho bites?\tNorbert\n")
    hogwarts = await castles()
    assert "Added 2 " in questions("import", "pets.csv").stdout
    assert "Added 0 " in questions("import", "pets.csv", "--category", "Beasts").stdout
    assert "Added 1 " in questions("import", "more.tsv", "--name", "Pets").stdout
    ann = await hogwarts.connect("Ann")
    await hogwarts.table(ann, bots=1, game="trivia pack=pets")
    await hogwarts.until_asked("answer", ann)
    await ann.send("report too easy")
    await hogwarts.finish(ann)
    read = {(each["question"], each["category"]) for each in ann.events("question_read")}
    assert read == {("WHO HOPS?", None), ("Who flies?", "Beasts"), ("Who bites?", None)}
    assert [(r["player"], r["note"]) for r in rows(questions("reports", "--json"))] == [
        ("Ann", "too easy")
    ]
    assert "too easy" in questions("reports").stdout
    assert [questions("remove", "pets").exit_code for _ in range(2)] == [0, 1]


def test_a_pack_with_a_long_name_is_removed_by_the_name_that_is_listed(questions, tmp_path):
    (tmp_path / "pets.csv").write_text(GOOD)
    questions("import", "pets.csv", "--name", f"{'x' * 39} and more")
    (pack,) = rows(questions("list", "--json"))
    assert questions("remove", pack["name"]).exit_code == 0


def test_judge_gives_a_verdict_for_every_line(questions):
    card = {"question": "Which broom?", "answer": "Nimbus 2000", "accept": [], "wrong": ["Comet"]}
    lines = [json.dumps({**card, "typed": typed}) for typed in ("nimbus2000", "nimbus", "")]
    good = questions("judge", stdin="\n".join([*lines, "", '{"answer": 7, "typed": "seven"}']))
    assert (good.exit_code, good.stdout.split()) == (0, ["right", "vague", "wrong", "right"])
    bad = questions("judge", stdin="\n".join(["{", '{"answer": "A"}', lines[0]]))
    assert (bad.exit_code, bad.stdout.split()) == (1, ["wrong", "wrong", "right"])
    assert "line 2: typed" in bad.stderr
