import csv
import json

import openpyxl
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
    (report,) = rows(questions("reports", "--json"))
    key = {"WHO HOPS?": "trevor", "Who flies?": "Hedwig", "Who bites?": "Norbert"}[
        report["question"]
    ]
    assert [report[part] for part in ("player", "note", "answer")] == ["Ann", "too easy", key]
    assert f"Key: {key}, in pack pets.\n  Note: too easy" in questions("reports").stdout
    assert (questions("done", "1", "2").exit_code, len(rows(questions("reports", "--json")))) == (
        1,
        1,
    )
    assert (questions("done", "1").exit_code, rows(questions("reports", "--json"))) == (0, [])
    assert rows(questions("reports", "--all", "--json")) == [report | {"done": True}]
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


def test_check_shows_questions_as_asked_and_prints_letters(questions, tmp_path):
    text = "question,answer\nZoë is a toad.,false\nWho is https://a.example/b.png,Me\n"
    (tmp_path / "a.csv").write_bytes(text.encode("cp850"))
    done = questions("check", "a.csv", "--encoding", "cp850")
    assert done.stdout.startswith("True or false? Zoë is a toad.\n  Answer: false\n  Wrong: true\n")
    assert (done.exit_code, "1 question read, 0 bad, 1 left out." in done.stdout) == (0, True)
    assert "Zoë" in questions("check", "a.csv", "--encoding", "cp850", "--json").stdout
    assert "line 3: left out" in questions("import", "a.csv", "--encoding", "cp850").stderr
    assert rows(questions("list", "--json")) == [{"name": "a", "questions": 1}]
    assert "needs another --encoding" in questions("check", "a.csv", "--encoding", "utf-8").stderr
    assert "no text encoding" in questions("check", "a.csv", "--encoding", "base64").stderr


def test_an_import_stops_until_the_flag_says_how_keys_count(questions, tmp_path):
    (tmp_path / "a.csv").write_text("question,a,b,c,correct\nWho hops?,Norbert,Trevor,Errol,1\n")
    refused = questions("import", "a.csv", "--skip-bad")
    assert (refused.exit_code, '"Trevor" with --keys from-0' in refused.stderr) == (1, True)
    questions("import", "a.csv", "--keys", "from-0")
    assert rows(questions("export", "a"))[0]["answer"] == "Trevor"


def test_a_corrected_file_replaces_its_keys_and_leaves_other_questions(questions, tmp_path):
    (tmp_path / "a.csv").write_text(
        "question,answer,wrong\nWho hops?,Errol,\nOdd one?,Elm,Cod|Eel\nOdd one?,Red,Two|Six\n"
    )
    questions("import", "a.csv")
    (tmp_path / "a.csv").write_text(
        "question,answer,wrong\nWho hops?,Trevor,\nOdd one?,Cod,Elm|Oak"
    )
    assert "Replaced the answer of 2 questions" in questions("import", "a.csv").stdout
    assert [row["answer"] for row in rows(questions("export", "a"))] == ["Red", "Trevor", "Cod"]


AWKWARD = ["=1+1", "-4", "@home", "007", "1/2", "'=x", "'90s", "a|b;c", "<b>x</b> &amp;", "#N/A"]
AWKWARD += ['["a"]', '"Hi", Zoë', "_x0041_", "B", "1997"]


@pytest.mark.parametrize("name", ["out.jsonl", "out.csv", "out.xlsx"])
def test_an_export_reads_back_the_same_and_holds_no_formula(questions, tmp_path, name):
    pack = [
        {"question": f"{text} ?", "answer": text, "accept": [f"{text}0"], "wrong": [f"{text}1"]}
        | {"category": text, "difficulty": "hard"}
        for text in AWKWARD
    ]
    (tmp_path / "a.json").write_text(json.dumps(pack))
    questions("import", "a.json")
    assert questions("export", "a", name).exit_code == 0
    assert rows(questions("check", name, "--json")) == rows(questions("export", "a")) == pack
    assert "exists already" in questions("export", "a", name).stderr
    if name == "out.csv":
        table = list(csv.reader((tmp_path / name).read_text("utf-8-sig").splitlines()))
        assert [row[1] for row in table[1:6]] == [f"'{text}" for text in AWKWARD[:5]]
    if name == "out.xlsx":
        sheet = openpyxl.load_workbook(tmp_path / name).active
        assert [(cell.value, cell.data_type) for cell in sheet["B"][1:6]] == [
            (text, "s") for text in AWKWARD[:5]
        ]


def test_export_names_what_is_wrong(questions, tmp_path):
    (tmp_path / "a.csv").write_text(GOOD)
    questions("import", "a.csv")
    assert "There is no pack 'b'" in questions("export", "b").stderr
    assert ".jsonl, .csv or .xlsx" in questions("export", "a", "a.pdf").stderr
