"""Encodings, telling the format, and files that are refused whole."""

import gzip
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hogwarts_mud.questions import reading
from hogwarts_mud.questions.question import Question
from hogwarts_mud.settings.files import SetupError
from tests.questions.packs import read, refusal

CAFE = Question("Who runs the café’s till?", "Zoë")
PACKS = {
    "jsonl": '{"question": "Who runs the café’s till?", "answer": "Zoë"}\n\n'
    '{"question": "Q?", "answer": ""}\n',
    "csv": "question,answer\nWho runs the café’s till?,Zoë\nQ?,\n",
    "yaml": "Who runs the café’s till?:\n- Zoë\nQ?: []\n",
    "qa": "#Q Who runs the café’s till?\n^ Zoë\n#Q Q?\n^\n",
}
EXPECTED = [CAFE, "line 3: there is no answer"]


@pytest.mark.parametrize("kind", PACKS)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_encoding_and_line_ends_change_nothing(tmp_path, kind, newline, encoding):
    raw = PACKS[kind].replace("\n", newline).encode(encoding)
    assert read(tmp_path, raw) == EXPECTED


@pytest.mark.parametrize("kind", PACKS)
@pytest.mark.parametrize("name", ["a.csv", "a.json", "a.YAML", "a.txt", "a.xlsx"])
def test_content_outweighs_the_extension(tmp_path, kind, name):
    assert read(tmp_path, PACKS[kind], name) == EXPECTED


@pytest.mark.parametrize("kind", PACKS)
@pytest.mark.parametrize("sign", ["\u2028", "\x0c"])
def test_only_cr_and_lf_end_a_line(tmp_path, kind, sign):
    assert read(tmp_path, PACKS[kind].replace("runs the", f"runs{sign}the")) == EXPECTED


@pytest.mark.parametrize("kind", PACKS)
def test_text_pasted_from_a_chat_or_a_terminal(tmp_path, kind):
    text = PACKS[kind].replace("Zoë", "\x1b[32mZoë\x1b[0m")
    assert read(tmp_path, f"```text\n{text}```\n") == [CAFE, "line 4: there is no answer"]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r\r\n"])
def test_utf8_and_windows_lines_in_one_file(tmp_path, newline):
    asked = Question("Who said that the café’s “new” till was broken?", "José")
    entry = f"#Q {asked.question}\n^ José\n\n".replace("\n", newline)
    assert read(tmp_path, (entry.encode() + entry.encode("cp1252")) * 5) == [asked] * 10


def test_another_encoding_than_utf8_is_named_unless_it_was_given(tmp_path, caplog):
    read(tmp_path, PACKS["csv"])
    read(tmp_path, PACKS["csv"].encode("cp1250"), encoding="cp1250")
    assert caplog.messages == []
    read(tmp_path, PACKS["csv"].encode("cp1252"))
    assert caplog.messages == [f"{tmp_path / 'pack'}: read as Windows-1252"]


@pytest.mark.parametrize(
    ("encoding", "question", "answer"),
    [
        ("cp1252", "¿Qué año llegó la señora a São Tomé con £5?", "Þórður Guðmundsson"),
        ("cp1251", "Как называется самая длинная река в этой стране?", "Волга"),
        ("cp1250", "Która rzeka przepływa przez największe miasto Śląska?", "Wisła i Łaba"),
        ("cp1250", "Která řeka protéká největším městem v této zemi?", "Vltava, přítok Labe"),
        ("cp932", "日本でいちばん高い山はどれですか?", "富士山です"),
    ],
)
def test_legacy_encodings(tmp_path, encoding, question, answer):
    raw = f"question;answer\n{question};{answer}\n".encode(encoding)
    assert read(tmp_path, raw) == [Question(question, answer)]


def test_the_old_mac_encoding_is_read_when_it_is_named(tmp_path):
    raw = "question;answer\rWho ran the café?;Renée’s fiancé\r".encode("mac-roman")
    assert read(tmp_path, raw, encoding="mac-roman")[0].answer == "Renée’s fiancé"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "the file is empty"),
        (b"\xef\xbb\xbf \r\n", "the file is empty"),
        (b"[]", "there are no questions"),
        (b"question,answer\n", "there are no questions"),
        (b"AUTHOR: me\n", "there are no questions"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500), "an old .xls"),
        (bytes(range(256)), "a binary file"),
        (gzip.compress(b"question,answer", mtime=0), "a gzip archive"),
        (b"\n<!DOCTYPE html>\n<html>", "a web page"),
        (b"PK\x03\x04 and no more", "a damaged workbook"),
        ("question,answer".encode("utf-16")[:-1], "needs another --encoding"),
        (b"Dear all, here is the quiz.\n", 'no header row that names a "question"'),
    ],
)
def test_a_file_that_is_no_pack_is_refused_with_the_cause(tmp_path, content, cause):
    assert cause in refusal(tmp_path, content)


def test_a_folder_and_a_missing_file(tmp_path):
    with pytest.raises(SetupError, match="a folder"):
        list(reading.read_questions(tmp_path))
    with pytest.raises(SetupError, match="No such file"):
        list(reading.read_questions(tmp_path / "none"))


@pytest.mark.parametrize("limit", ["MOST_BYTES", "MOST_LINES", "MOST_ENTRIES"])
def test_limits(tmp_path, monkeypatch, limit):
    monkeypatch.setattr(reading, limit, 1)
    assert refusal(tmp_path, PACKS["csv"]).endswith(f" 1 {limit[5:].lower()}; split it")


def test_our_own_format_loads_no_heavy_library(tmp_path):
    read(tmp_path, '{"question": "Who?", "answer": "Me"}')
    code = (
        "import pathlib, sys; from hogwarts_mud.questions.reading import read_questions;"
        "list(read_questions(pathlib.Path(sys.argv[1])));"
        "print({'yaml', 'openpyxl', 'ftfy'} & set(sys.modules))"
    )
    command = [sys.executable, "-c", code, tmp_path / "pack"]
    assert subprocess.check_output(command, cwd=Path(__file__).parents[2]).strip() == b"set()"


SCRAPS = [*"\"'{}[],;|:?-*&!#^\\\n\r\t \0\x85é1A", "#Q ", "- ", ": ", "question", '"results":[']
OTHERS = [
    "Who?\nA. Me\nB. You\nANSWER: A\n",
    "::a:: Who? {=Me ~%50%You#no}\n\nHow many? {#3:0}\n",
    "#separator:tab\n#deck column:1\nA::B\t{{c1::Who}}?\t<b>Me</b>\n",
    "Who?*Me*I\nWhere*Here\n",
    "hat\tchapeau\ncat\tchat\n",
    "question,a,b,correct\nWho?,Me,You,0\nWhere?,1,2,1\n",
    '{"Art": [{"q": "Who?", "answers": [{"text": "Me", "correct": true}, "You"]}]}',
]


@settings(derandomize=True, deadline=None, max_examples=400)
@given(
    st.sampled_from([*PACKS.values(), *OTHERS]),
    st.lists(st.tuples(st.integers(0, 90), st.integers(0, 9), st.sampled_from(SCRAPS)), max_size=9),
)
def test_damage_is_never_a_traceback(tmp_path_factory, text, edits):
    for at, length, scrap in edits:
        text = text[:at] + scrap + text[at + length :]
    try:
        assert read(tmp_path_factory.getbasetemp(), text)
    except SetupError as error:
        assert "\n" not in str(error)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("in_utf8", [0, 2, 5, 9])
def test_lines_of_utf8_and_windows_text_can_share_a_file(tmp_path, newline, in_utf8):
    texts = ["Who wrote “Émile”?", "Which café is Zoë’s?", "What cost £5 – or less?"]
    asked = [*texts, *["Which of the keepers hid the key under the stairs?"] * 20] * 10
    raw = b"".join(
        f"#Q {text}\n^ Me\n\n".replace("\n", newline).encode(
            "utf-8" if number % 10 < in_utf8 else "cp1252"
        )
        for number, text in enumerate(asked)
    )
    assert read(tmp_path, raw) == [Question(text, "Me") for text in asked]
