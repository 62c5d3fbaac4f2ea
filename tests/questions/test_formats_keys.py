"""What a key means among its options, and files of the kinds that people really have."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hogwarts_mud.questions.question import Question
from hogwarts_mud.settings.config import HOME
from hogwarts_mud.settings.files import SetupError
from tests.questions.packs import read, refusal
from tests.support.cli import run

FIXTURES = HOME / "tests/fixtures"  # its packs are model-written
EXPECTED = json.loads((FIXTURES / "packs-expected.json").read_text())
BIRDS = ["Owl", "Crow", "Gull"]


def table(*keys, options="Owl,Crow,Gull"):
    rows = "".join(f'Which{" else" * (n % 9)}?,{options},"{key}"\n' for n, key in enumerate(keys))
    return f"question,option 1,option 2,option 3,correct\n{rows}"


def answers(entries):
    return [each if isinstance(each, str) else each.answer for each in entries]


@pytest.mark.parametrize("name", EXPECTED)
def test_each_kind_of_file(name):
    done = run("questions", "check", FIXTURES / "packs" / name, "--json")
    found = [json.loads(row) for row in done.stdout.splitlines()]
    assert (done.exit_code, done.stderr) == (0, "")
    assert [{key: row[key] for key in EXPECTED[name][0]} for row in found] == EXPECTED[name]


def test_a_refusal_names_the_missing_column_and_those_found():
    done = run("questions", "check", FIXTURES / "packs/unknown-answer-column.csv")
    assert done.exit_code == 1
    assert 'nothing is named "answer"' in done.stderr and '"right_one_id"' in done.stderr


@settings(derandomize=True, deadline=None, max_examples=80)
@given(st.lists(st.integers(0, 2), min_size=1, max_size=5), st.integers(0, 1), st.booleans())
def test_an_index_gives_the_right_key_or_stops(tmp_path_factory, places, first, as_json):
    entries = [{"question": "Which?", "answers": BIRDS, "correct": n + first} for n in places]
    text = json.dumps(entries) if as_json else table(*(n + first for n in places))
    folder, right = tmp_path_factory.getbasetemp(), [BIRDS[n] for n in places]
    assert answers(read(folder, text, key_style=f"from-{first}")) == right
    if (2 if first else 0) in places:
        assert answers(read(folder, text)) == right
    else:
        with pytest.raises(SetupError, match=r"--keys from-1.*--keys from-0"):
            read(folder, text)


def test_the_last_row_can_settle_the_first(tmp_path):
    assert answers(read(tmp_path, table(*[1] * 300, 0)))[0] == "Crow"


def test_a_file_that_counts_both_ways_stops_but_one_slip_is_only_reported(tmp_path):
    assert '"Owl" with --keys from-1, but "Crow"' in refusal(tmp_path, table(0, 1, 3))
    *found, slip = answers(read(tmp_path, table(1, *[3] * 6, 0)))
    assert found == ["Owl", *["Gull"] * 6]
    assert slip == 'line 9: the answer "0" is not one of the choices, counting from 1'


@pytest.mark.parametrize("key", ["1,3", "1 3", "A; C", "AC", "a and c", "Owl|Gull", "[1, 3]"])
def test_several_right_options_are_all_accepted(tmp_path, key):
    assert read(tmp_path, table(key)) == [Question("Which?", "Owl", ("Gull",), ("Crow",))]


@pytest.mark.parametrize(
    "key",
    ["C", "c)", "Option C", "3.0", "3E+00", "option_3", "C) Gull", "C - Gull", "(c) Gull", "gull"],
)
@pytest.mark.parametrize("options", ["Owl,Crow,Gull", "A) Owl,B) Crow,C) Gull"])
def test_ways_to_name_one_option(tmp_path, key, options):
    found = read(tmp_path, table(key, options=options))
    assert found == [Question("Which?", "Gull", wrong=("Owl", "Crow"))]


@pytest.mark.parametrize(
    "entry",
    [
        {"options": {"b": "Crow", "a": "Owl"}, "answer": "a"},
        {"choices": ["Owl", "Crow"], "answerIndex": 0},
        {"answers": [{"text": "Owl", "correct": True}, {"text": "Crow", "correct": False}]},
        {"options": ["Crow"], "answer": "Owl"},
        {"options": ["Crow", "Owl"], "correct": [False, True]},
        {"answers": {"a": "Crow", "b": "Owl"}, "correct_answers": {"a": "false", "b": "true"}},
        {"options": [{"id": 2, "text": "Owl"}, {"id": 1, "text": "Crow"}], "answer": 2},
        {"options": [{"id": 7, "text": "Crow"}, {"id": 1, "text": "Owl"}], "correctOptionId": 1},
        {"options": {"O": "Owl", "C": "Crow"}, "answer": "O"},
        {"options": {"b": "Owl", "c": "Crow"}, "answer": "b"},
        {"options": {"1": "Owl", "2": "Crow"}, "answer": "1"},
        {"answers": ["Owl", "Crow"], "right": 0},
    ],
)
def test_shapes_of_options_in_json(tmp_path, entry):
    text = json.dumps({"question": "Which?"} | entry)
    assert read(tmp_path, text) == [Question("Which?", "Owl", wrong=("Crow",))]


@pytest.mark.parametrize(
    "keys",
    [("Owl", "Crow", "Gul"), *(("Wren", "Tit", key) for key in ("The Owl", "B", "Owl (tawny)"))],
)
def test_a_key_that_does_not_fit_the_files_way_is_reported(tmp_path, keys):
    *found, fault = answers(read(tmp_path, table(*keys)))
    assert found == list(keys[:2])
    assert fault == f'line 4: the answer "{keys[2]}" is not one of the choices'


def test_keys_that_point_into_unknown_columns_are_not_taken_for_answers(tmp_path):
    text = "question,first,second,answer\nWhich?,Owl,Crow,2\nWhich?,Elm,Oak,1\n"
    assert 'pointed into "first", "second"' in refusal(tmp_path, text)
    assert answers(read(tmp_path, text, key_style="text")) == ["2", "1"]


def test_a_row_for_each_option_is_not_taken_for_answers(tmp_path):
    text = "question,answer,is_correct\nWhich?,Owl,no\nWhich?,Crow,yes\n"
    assert "could each be the key" in read(tmp_path, text)[0]


def test_options_that_are_true_and_false_are_no_flags(tmp_path):
    entry = {"question": "Owls bark.", "answers": {"a": "true", "b": "false"}, "correct": "b"}
    assert answers(read(tmp_path, json.dumps(entry))) == ["false"]


def test_one_slip_does_not_turn_indexes_among_numbers_into_answers(tmp_path):
    assert "two ways" in refusal(tmp_path, table(1, 3, 7, options="14,16,18"))


def test_alternatives_that_may_be_choices_are_not_accepted(tmp_path):
    entry = {"question": "Which?", "alternatives": BIRDS}
    assert 'pointed into "alternatives"' in refusal(tmp_path, json.dumps(entry | {"answer": 0}))
    assert "may be choices or answers" in read(tmp_path, json.dumps(entry | {"answer": "Owl"}))[0]


def test_a_list_as_numpy_writes_it(tmp_path):
    assert answers(read(tmp_path, "question,choices,answer\nWhich?,['Owl' 'Crow'],0")) == ["Owl"]


def test_a_key_is_not_counted_across_a_missing_column(tmp_path):
    text = table(1, 2).replace("option 1", "first")
    assert "skip a number" in read(tmp_path, text, key_style="from-1")[0]


def test_an_index_with_no_choices_is_no_answer(tmp_path):
    *_, fault = read(tmp_path, table(0, 1) + "Total,,,,1\n")
    assert fault == 'line 4: the answer "1" names a choice, but there are none'


def test_a_run_of_letters_names_several_options(tmp_path):
    assert read(tmp_path, table("ABC")) == [Question("Which?", "Owl", ("Crow", "Gull"))]


@pytest.mark.parametrize("labels", [("first", "third"), ("II", "III"), ("Б", "В")])
def test_labels_of_an_unknown_kind_are_not_taken_for_answers(tmp_path, labels):
    text = table(*labels * 2)
    assert all("is not one of the choices" in fault for fault in read(tmp_path, text))
    assert answers(read(tmp_path, text, key_style="text")) == [*labels * 2]


@pytest.mark.parametrize("keys", [("2", "1;2"), ("B)", "A)"), ("2.0", "1.0"), ("2", "1", "Owl")])
def test_most_keys_pointing_into_unknown_columns_is_enough_to_stop(tmp_path, keys):
    text = "question,o1,o2,answer\n" + "".join(f"Which?,Owl,Crow,{key}\n" for key in keys)
    assert 'pointed into "o1", "o2"' in refusal(tmp_path, text)


def test_digits_beside_wrong_choices_or_row_numbers_are_answers(tmp_path):
    assert answers(read(tmp_path, "question,answer,wrong,notes\nLegs?,8,6,Spiders")) == ["8"]
    assert answers(read(tmp_path, "id,question,answer\n1,Legs?,8")) == ["8"]


def test_a_lone_letter_names_no_option(tmp_path):
    entry = {"q": "Which?", "a": ["Owl", "Crow"], "c": 1}
    assert "says which choice is right" in read(tmp_path, json.dumps(entry))[0]


def test_a_question_named_text_and_a_category_with_a_title(tmp_path):
    entry = {"text": "Which?", "answer": "Owl", "category": {"id": 3, "title": "Birds"}}
    assert read(tmp_path, json.dumps(entry)) == [Question("Which?", "Owl", category="Birds")]


def entries(*pairs):
    return json.dumps([{"question": "Which?", "options": o, "correct": key} for o, key in pairs])


def test_the_file_settles_whether_0_and_1_are_flags_or_indexes(tmp_path):
    pair = (["Owl", "Crow"], [0, 1])
    assert '--keys from-0, but "Crow" with --keys flags' in refusal(tmp_path, entries(pair))
    assert answers(read(tmp_path, entries(pair, (BIRDS, [0, 0, 1])))) == ["Crow", "Gull"]
    assert read(tmp_path, entries(pair, (BIRDS, [2])))[0] == Question("Which?", "Owl", ("Crow",))


def test_flags_in_a_cell_are_no_indexes(tmp_path):
    assert answers(read(tmp_path, table("0,0,1", "1,0,0"))) == ["Gull", "Owl"]


def test_1_and_0_may_be_true_and_false(tmp_path):
    bare = "question,answer\nBats fly.,1\nCats fly.,0\n"
    with_options = entries((["True", "False"], 1), (["True", "False"], 0))
    for text in (bare, with_options):
        assert "--keys flags" in refusal(tmp_path, text)
        found = read(tmp_path, text, key_style="flags")
        assert [(q.answer, *q.wrong) for q in found] == [("True", "False"), ("False", "True")]
    assert answers(read(tmp_path, bare, key_style="text")) == ["1", "0"]


def test_true_and_false_are_counted_like_the_files_other_options(tmp_path):
    text = entries((["True", "False"], 0), (BIRDS, 0), (["True", "False"], 1))
    assert answers(read(tmp_path, text)) == ["True", "Owl", "False"]


def test_t_and_f_name_true_and_false(tmp_path):
    assert answers(read(tmp_path, table("T", "F", options="True,False,"))) == ["True", "False"]


@pytest.mark.parametrize("key", ["ABC", "B - Owl"])
def test_a_key_that_only_looks_like_letters_is_reported(tmp_path, key):
    *_, fault = read(tmp_path, table("Owl", "Gull", key))
    assert fault == f'line 4: the answer "{key}" is not one of the choices'


@pytest.mark.parametrize("name", ["pack.yaml", "pack.txt"])
@pytest.mark.parametrize(
    "entry", ["Q: Who?\nA: Me\n", "Question: Who, then?\nAnswer: Me, too\n", "- q: Who?\n  a: Me\n"]
)
def test_labelled_lines_are_refused_as_such(tmp_path, entry, name):
    assert "labelled lines such as" in refusal(tmp_path, entry * 2, name)


def test_a_table_with_a_key_column_and_no_header_is_told_what_to_add(tmp_path):
    cause = refusal(tmp_path, "Which hoots?,Owl,Crow,Hen,A\nWhich moos?,Pig,Cow,Dog,B\n")
    assert "a table of 5 columns" in cause and '"option 1"' in cause
