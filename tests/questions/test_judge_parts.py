"""Model-written, model-labelled answers that share some of their words with the key."""

import pytest

from hogwarts_mud.questions.judge.verdict import RIGHT, judge
from hogwarts_mud.questions.question import Question
from hogwarts_mud.questions.reading import read_questions
from hogwarts_mud.settings.config import HOME


@pytest.mark.parametrize(
    ("asked", "forms", "right", "refused"),
    [
        ("Which game?", "Goose Guarding|Guarding Geese|Guarding Goose", "goose guarding", "goose"),
        ("Why does the theft fail?", "The safe was empty", "safe empty", "the safe"),
        ("Why does the theft fail?", "The safe was empty", "the safe is empty", "safe was locked"),
        ("What is in the pail?", "Cold water", "water", "hot water"),
        ("What trips them?", "A vanishing step", "the vanishing stepp", "a vanishing ring"),
        ("Which war?", "World War II", "WWII", "WWI"),
        ("Which door?", "Red", "the red one", "the blue one"),
        ("Who is late?", "Ivy Thorne", "Thorne, the herbalist", "Thorne and the herbalist"),
    ],
)
def test_shared_words_are_not_enough(asked, forms, right, refused):
    answer, *accept = forms.split("|")
    question = Question(asked, answer, tuple(accept))
    assert judge(question, right) == RIGHT
    assert judge(question, refused) != RIGHT


@pytest.mark.parametrize(
    ("asked", "typed"),
    [
        ("giant chess pieces", "mcg"),
        ("jinx something", "dont blink"),
        ("lost cloak", "under his bedsheets"),
    ],
)
def test_forms_that_the_box_accepts(asked, typed):
    files = (HOME / "world/trivia/questions").iterdir()
    box = (each for path in files for each in read_questions(path))
    assert RIGHT in {judge(each, typed) for each in box if asked in each.question}
