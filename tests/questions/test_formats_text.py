"""Red-DiscordBot's YAML and OpenTriviaQA's text."""

import pytest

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
        ("Q?:\n- *STARS\n", "is an alias"),
        ("Q?: !!python/object/apply:os.getcwd []\n", "is a tag"),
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
    first, second, *rest = read(tmp_path, f"Who?: &a0 [Me]\nWho?: *a0\n{rungs}")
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
