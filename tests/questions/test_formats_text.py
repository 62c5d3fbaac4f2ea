"""Red-DiscordBot's YAML, OpenTriviaQA's text, Aiken, GIFT, flashcards and chat bots' lists."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hogwarts_mud.questions.question import Question
from tests.questions.packs import read, refusal

WHO = Question("Who?", "Me")


def test_red_answers_stay_as_written(tmp_path):
    text = """\
$schema: ../trivia.json
AUTHOR: Someone
DESCRIPTION: >-
  A list.
CONFIG:
  max_score: 5
Which?:
- no
- 007
- 1:30
- 1.10
- 2001-02-03
- null
"Which: again?": [a, b]
Which?:\xa0one
"""
    assert read(tmp_path, text) == [
        Question("Which?", "no", ("007", "1:30", "1.10", "2001-02-03", "null")),
        Question("Which: again?", "a", ("b",)),
        Question("Which?", "one"),
    ]


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ("Q?:\n", "there is no answer"),
        ("Q?:\n- Part 2: The End\n", "put it in quotes if it has a colon"),
        ("Q?:\n- *STARS\n", "undefined alias"),
        ("Q?:\n- !bang\n", "is a tag"),
        ("Say: what?:\n- x\n", "not valid YAML"),
        ('Q?:\n- "open\n', "not valid YAML"),
        ("No colon?\n- x\n", "followed by a colon"),
        pytest.param("Q?: " + "[" * 100_000 + "\n", "nest", id="deep"),
    ],
)
def test_a_bad_red_entry_costs_only_itself(tmp_path, entry, cause):
    first, fault, last = read(tmp_path, f"Who?:\n- Me\n\n# note\n{entry}Who?:\n- Me\n")
    assert first == last == WHO
    assert fault.startswith("line 5: ") and cause in fault


def test_aliases_are_followed_but_cannot_multiply(tmp_path):
    rungs = "".join(f"Q{n}?: &a{n} [{f'*a{n - 1},' * 9}]\n" for n in range(1, 30))
    first, second, *rest = read(tmp_path, f"Who?: &a0 [Me]\nWho?: *a0\n{rungs}", "a.yaml")
    assert first == second == WHO
    assert [fault.partition(":")[0] for fault in rest] == [f"line {n}" for n in range(3, 32)]


def test_other_yaml_is_refused(tmp_path):
    assert refusal(tmp_path, "- a\n- b\n", "a.yaml").startswith("not a Red trivia list")


def test_trivia_qa(tmp_path):
    text = """\
My pack

#Q I have keys,

A lock is no use to me.
What am I?
^ A piano
A A map
B A  piano
C A very long
drum

#Q No answer here
A Yes

#Q Which letter?
^ B
A B
B A

I lost my mark
^ Yes

#Q Which?
^ One
A Two
B Three
#Q Who?
^ Me
"""
    riddle = "I have keys, A lock is no use to me. What am I?"
    assert read(tmp_path, text) == [
        Question(riddle, "A piano", wrong=("A map", "A very long drum")),
        "line 13: there is no ^ line with the answer",
        Question("Which letter?", "B", wrong=("A",)),
        "line 22: this ^ answer has no #Q question of its own",
        'line 24: the answer "One" is not one of the choices',
        WHO,
    ]


def test_aiken(tmp_path):
    text = """\
Week one

1. Who wrote it,
and when?
A) You
B) Me
ANSWER: B
No key?
A. Yes
B. No

A. Smith is who?
a. Me
b. You
c. Her
Answer: A, C

Which?
A. One
B. Two
ANSWER: C
"""
    assert read(tmp_path, text) == [
        Question("Who wrote it, and when?", "Me", wrong=("You",)),
        "line 8: the choices A, B and so on should end in an ANSWER: line",
        Question("A. Smith is who?", "Me", ("Her",), ("You",)),
        'line 18: the answer "C" is not one of the choices',
    ]


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("// note\n::A title::Who?{=Me}", WHO),
        ("Who? {Me}", WHO),
        ("Who? {=Me =%0%*#No}", WHO),
        ("Who? {=Me =I}", Question("Who?", "Me", ("I",))),
        ("Who? {~You#No =Me#Yes ~%50%Us ####Well}", Question("Who?", "Me", wrong=("You",))),
        ("Who? {~%50%Me ~%50%I ~%-100%You}", Question("Who?", "Me", ("I",), ("You",))),
        ("Cats {~bark =purr} a lot.", Question("Cats _____ a lot.", "purr", wrong=("bark",))),
        ("Cats bark.{F#They purr}", Question("Cats bark.", "False", wrong=("True",))),
        (r"1 \= \{x\}\: so?{=x\=1}", Question("1 = {x}: so?", "x=1")),
        ("[html]<p>Who?</p>{=[html]<p>Me</p>}", WHO),
        ("Legs?{#8:0}", Question("Legs?", "8")),
        ("$CATEGORY: $course$/top/Art\n\nWho?{=Me}", WHO._replace(category="Art")),
        ("Legs?{#8:2}", "a range of numbers"),
        ("Pair them {=a -> b =c -> d}", "a matching question"),
        ("Write an essay {}", "there is no answer"),
        ("Who? {~Me ~You}", "there is no answer"),
        ("Law? {\n=Ohm\n~E=mc2\n}", "needs a backslash"),
        ("Sum? {=1+1=2 ~3}", "needs a backslash"),
        ("Sum? {~x=3 =y}", "needs a backslash"),
        ("Law? {=E = mc2 ~Ohm}", "needs a backslash"),
        ("Language? {=C# ~Java}", "needs a backslash"),
        ("Who? {~You~Us=Me}", Question("Who?", "Me", wrong=("You", "Us"))),
        ("Who? {= Me = I}", Question("Who?", "Me", ("I",))),
        ("Who? {=Me", "one {...} of answers"),
    ],
)
def test_gift(tmp_path, written, expected):
    first, found, last = read(tmp_path, f"Who? {{=Me}}\n\n{written}\n\nWho? {{=Me}}")
    assert first == last._replace(category=None) == WHO
    assert expected in found if isinstance(expected, str) else found == expected


def test_anki_with_its_own_columns_and_cloze_notes(tmp_path):
    text = (
        "#separator:Semicolon\n#html:true\n#guid column:1\n#deck column:2\n#tags column:5\n"
        'x1;Quiz::Art;"<div>Who;&nbsp;then?</div>";Me;tag\n'
        "x2;Maps;{{c1::Oslo::city}} is in Norway;;\n"
        "x3;Maps;{{c1::Oslo}} is in {{c2::Norway}};;\n"
        'x4;Maps;"<img src=""a.png"">";Oslo;\n'
    )
    assert read(tmp_path, text) == [
        Question("Who; then?", "Me", category="Art"),
        Question("_____ is in Norway", "Oslo", category="Maps"),
        "line 8: a cloze note may have only one gap",
        "line 9: left out: it needs a picture, a sound or a link",
    ]


@pytest.mark.parametrize(
    "text", ["hat\tchapeau\ncat\tchat\n", "hat,chapeau\ncat,chat\n", "hat\tchapeau;cat\tchat;"]
)
def test_quizlet_is_read_and_the_assumption_named(tmp_path, text, caplog):
    assert read(tmp_path, text) == [Question("hat", "chapeau"), Question("cat", "chat")]
    assert "every row is read as question then answer" in caplog.text


def test_the_side_of_a_card_that_asks_is_the_question(tmp_path):
    assert read(tmp_path, "Me\tWho?\nMe\tWho?\n") == [WHO, WHO]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Art: who*Me*I", Question("Art: who", "Me", ("I",))),
        ("What is 2*3?*6*six", Question("What is 2*3?", "6", ("six",))),
        ("Who`s there`Me`I", Question("Who's there", "Me", ("I",))),
        ("Who?*Ann #Lee#", Question("Who?", "Ann Lee", ("Lee",))),
        ("Which keys?*C# and F#", Question("Which keys?", "C# and F#")),
        ("What is 2*3*6", "the answer is unclear"),
        ("Which show had Hawkeye?*M*A*S*H", "the answer is unclear"),
        ("No answer", "there is no * before an answer"),
    ],
)
def test_chat_bots_lists(tmp_path, line, expected):
    plain = "Who?`Me" if "`" in line else "Who?*Me"
    first, found, last = read(tmp_path, f"{plain}\n\n{line}\n{plain}\n")
    assert first == last == WHO
    assert expected in found if isinstance(expected, str) else found == expected


def as_gift(question, answer, wrong):
    question, answer, wrong = (
        re.sub(r"[\\~=#{}:]", r"\\\g<0>", t) for t in (question, answer, wrong)
    )
    return f"::t::{question} {{~{wrong} ={answer}}}\n\n"


def as_aiken(question, answer, wrong):
    return f"{question}\nA. {wrong}\nB. {answer}\nANSWER: B\n\n"


SIGNS = st.text("ab1~=#{}:\\,;*é", max_size=8)


@pytest.mark.parametrize("write", [as_gift, as_aiken])
@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.tuples(SIGNS, SIGNS, SIGNS), min_size=1, max_size=3))
def test_what_is_written_in_a_format_reads_back(tmp_path_factory, write, signs):
    rows = [(f"Is it{a} so?", f"yes{b}", f"no{c}") for a, b, c in signs]
    found = read(tmp_path_factory.getbasetemp(), "".join(write(*row) for row in rows))
    assert found == [Question(question, answer, wrong=(wrong,)) for question, answer, wrong in rows]


@pytest.mark.parametrize("line", ["owl*Which bird hoots?", "Birds`Which bird hoots?`owl"])
def test_an_irc_list_that_does_not_start_with_its_questions_is_refused(tmp_path, line):
    assert "its questions come after the first" in refusal(tmp_path, f"{line}\n" * 2)


def test_an_explanation_in_aiken_is_no_part_of_the_next_question(tmp_path):
    text = "Who?\nA. Me\nB. You\nANSWER: A\nExplanation: it was.\n" * 2
    assert read(tmp_path, text) == [Question("Who?", "Me", wrong=("You",))] * 2


def test_the_first_card_need_not_end_in_a_question_mark(tmp_path):
    assert read(tmp_path, "Name the author\tMe\nWho?\tMe\nWho?\tMe\n")[1:] == [WHO, WHO]


def test_a_picture_whose_address_has_no_scheme_is_left_out(tmp_path):
    assert "left out" in read(tmp_path, "Who? i.example.org/a1.png:\n- Me\n", "a.yaml")[0]


def test_one_line_of_gift_with_commas_and_a_semicolon_is_not_taken_for_cards(tmp_path):
    found = read(tmp_path, as_gift("Is it, so?", "yes,", "no;"))
    assert found == [Question("Is it, so?", "yes,", wrong=("no;",))]
