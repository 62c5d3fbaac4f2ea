"""What differs between the releases of Python that the package allows."""

import re

from hogwarts_mud.questions.question import Question
from hogwarts_mud.settings.config import HOME
from tests.questions.packs import read


def test_no_pattern_repeats_a_group_possessively():
    """Before 3.11.5, a last repeat that fails part way is not taken back."""
    possessive = re.compile(r"(?<!\\)\)(?:[*+?]|\{+[\d,]+\}+)\+")
    sources = (HOME / "hogwarts_mud").rglob("*.py")
    assert [path.name for path in sources if possessive.search(path.read_text())] == []


def test_a_list_in_a_cell_is_its_items(tmp_path):
    pack = 'question\tanswer\twrong\nSky?\tBlue\t["Red", "Green"]'
    assert read(tmp_path, pack) == [Question("Sky?", "Blue", wrong=("Red", "Green"))]


def test_any_number_of_comments_may_come_between_entries(tmp_path):
    entry = '{"question": "Sky?", "answer": "Blue"}\n'
    assert read(tmp_path, entry + "// a note\n" * 3000 + entry) == [Question("Sky?", "Blue")] * 2


def test_a_trailing_comma_is_named_alike(tmp_path):
    (fault,) = read(tmp_path, '[{"question": "Sky?",\n"answer": "Blue",\n}]', "a.json")
    assert fault == "line 1: not valid JSON (a comma with nothing valid after it)"
