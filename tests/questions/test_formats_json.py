"""Our own format, and Open Trivia DB's."""

import base64
import html
import json
from urllib.parse import quote, quote_plus

import pytest

from hogwarts_mud.questions.question import Question
from tests.questions.packs import read

FULL = Question("Is &amp; 1+1%?", "Two & π", ("2",), ("Three", "Four"), "Sums: Hard", "hard")
BARE = Question("Who?", "Me")
WHO = '{"question": "Who?", "answer": "Me"}'


def response(encode=html.escape, **options):
    entry = {
        "type": encode("multiple"),
        "difficulty": encode("hard"),
        "category": encode(FULL.category),
        "question": encode(FULL.question),
        "correct_answer": encode(FULL.answer),
        "incorrect_answers": [encode(text) for text in FULL.wrong],
    }
    return json.dumps({"response_code": 0, "results": [entry]}, **options)


def test_what_check_prints_reads_back(tmp_path):
    entries = [FULL._asdict(), BARE._asdict()]
    assert read(tmp_path, "\n".join(map(json.dumps, entries))) == [FULL, BARE]
    assert read(tmp_path, json.dumps(entries, indent=2)) == [FULL, BARE]


def test_numbers_stay_as_written_and_other_keys_are_ignored(tmp_path):
    text = '{"Question": "N?", "answer": 1.10, "accept": "x", "wrong": [true, 7], "id": {"a": 1}}'
    assert read(tmp_path, text) == [Question("N?", "1.10", ("x",), ("True", "7"))]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"question": "Q?", "answer": "A"', "not valid JSON (Expecting ',' delimiter)"),
        ("nonsense", "not valid JSON (Expecting value)"),
        ('{"question": "Q?", "answer": "A",}', "a comma with nothing valid after it"),
        ("17", "an entry should be an object"),
        ('{"question": "Q?", "answer": ["A", "B"]}', "says which choice is right"),
        ('{"question": "Q?", "answer": "A", "answer": "B"}', '"answer" is given twice'),
        ('{"question": "Q?", "answer": "A", "acept": ["B"]}', "did you mean accept?"),
        ('{"question": "Q?", "answer": "C", "choices": ["Oak", "Elm"]}', "not one of the choices"),
        pytest.param('{"question": ' + "[" * 100_000, "nested too deeply", id="deep"),
        pytest.param('{"question": "' + "x" * 300_000 + '"}', "longer than 250,000", id="long"),
    ],
)
def test_a_bad_line_costs_only_itself(tmp_path, line, cause):
    first, fault, last = read(tmp_path, f"{WHO}\n{line}\n{WHO}\n")
    assert first == last == BARE
    assert fault.startswith("line 2: ") and cause in fault


def test_a_pretty_array_has_lines_and_survives_a_slip(tmp_path):
    text = json.dumps([{"question": "Q?"}, {"question": "slip"}, json.loads(WHO)], indent=2)
    assert read(tmp_path, text.replace('"slip"', "slip")) == [
        'line 2: nothing is named "answer" (found "question")',
        "line 5: not valid JSON (Expecting value)",
        BARE,
    ]


def test_an_array_cut_short_says_so(tmp_path):
    entry, fault = read(tmp_path, f"[{WHO},\n")
    assert entry == BARE and "cut short" in fault


@pytest.mark.parametrize(
    "encode",
    [
        lambda text: html.escape(text).replace("π", "&pi;"),
        lambda text: quote(text, safe=""),
        quote_plus,
        lambda text: base64.b64encode(text.encode()).decode(),
    ],
)
def test_open_trivia_is_decoded_once(tmp_path, encode):
    assert read(tmp_path, response(encode)) == [FULL._replace(accept=())]


@pytest.mark.parametrize("layout", ["{0}{0}", "{0}\n{0}\n", "[{0},{0}]"])
def test_several_responses(tmp_path, layout):
    assert read(tmp_path, layout.format(response(indent=1))) == [FULL._replace(accept=())] * 2


def test_a_spare_comma_ending_a_response(tmp_path):
    assert read(tmp_path, response().removesuffix("}") + ",\n}") == [FULL._replace(accept=())]


def test_a_bare_list_with_a_boolean_question(tmp_path):
    entry = {"type": "boolean", "question": "It&#039;s wet.", "correct_answer": "True"}
    text = json.dumps([entry | {"incorrect_answers": ["False"]}])
    assert read(tmp_path, text) == [Question("It's wet.", "True", wrong=("False",))]


@pytest.mark.parametrize(
    "failed", ['{"response_code":5,"results":[]}', '{"results": [], "response_code": 5}']
)
def test_a_failed_response_is_named(tmp_path, failed):
    assert read(tmp_path, f"{response()}\n{failed}") == [
        FULL._replace(accept=()),
        "line 2: Open Trivia DB sent response_code 5 (too many requests)",
    ]


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize(
    "group",
    [
        lambda entries: {"Art": entries},
        lambda entries: {"title": "Quiz", "meta": {"by": "me"}, "quiz": {"Art": entries}},
        lambda entries: [{"category": "Art", "tags": ["x"], "questions": entries}],
        lambda entries: {"categories": [{"name": "Art", "questions": entries}]},
        lambda entries: {"Art": {"medium": entries, "hard": []}},
        lambda entries: {"Art": {f"q{n}": entry for n, entry in enumerate(entries)}},
    ],
)
def test_groups_give_their_category(tmp_path, group, indent):
    text = json.dumps(group([json.loads(WHO)] * 2), indent=indent)
    assert read(tmp_path, text) == [BARE._replace(category="Art")] * 2


def test_a_group_may_be_longer_than_any_entry(tmp_path):
    entries = [json.loads(WHO) | {"note": "x" * 100_000}] * 3
    text = json.dumps({"Art": entries, "Maps": {"easy": entries}})
    found = [(each.category, each.difficulty) for each in read(tmp_path, text)]
    assert found == [("Art", "medium")] * 3 + [("Maps", "easy")] * 3
