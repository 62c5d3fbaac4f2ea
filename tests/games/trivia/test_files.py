"""The box, and world/trivia/ as an operator might change it."""

import re
import shutil
from collections import Counter

import pytest

from hogwarts_mud.games.trivia.board import CATEGORIES
from hogwarts_mud.games.trivia.files import load_materials
from hogwarts_mud.questions.choices import needs_choices
from hogwarts_mud.questions.judge.verdict import judge
from hogwarts_mud.questions.question import DIFFICULTIES, Question
from hogwarts_mud.settings.files import SetupError
from tests.support.world import SETTINGS, TRIVIA

BOX = [Question.restored(entry) for entry in TRIVIA.materials["pack"]["entries"]]


def test_the_box_is_full_and_each_card_is_whole():
    assert Counter(each.category for each in BOX) == dict.fromkeys(CATEGORIES.values(), 168)
    assert {each.difficulty for each in BOX} == set(DIFFICULTIES)
    assert len({each.question.lower() for each in BOX}) == 840
    assert {len(each.wrong) for each in BOX} == {2}
    assert max(len(each.question) for each in BOX) <= 150


def test_no_question_holds_its_own_answer():
    def gives_away(each):
        answer = re.sub("^(an?|the|his|her) ", "", each.answer.lower())
        return re.search(rf"\b{re.escape(answer)}\b", each.question.lower())

    assert list(filter(gives_away, BOX)) == []


def test_no_questions_own_words_are_judged_right():
    def phrases(each):
        words = each.question.split()
        runs = (words[at : at + length] for at in range(len(words)) for length in (1, 2, 3))
        return sorted({each.question, *map(" ".join, runs)})

    assert [(q.answer, p) for q in BOX for p in phrases(q) if judge(q, p) == "right"] == []


def test_no_bare_noun_that_is_accepted_lets_in_another_thing():
    nouns = [
        (each, noun)
        for each in BOX
        for noun in re.findall(r"^(?:An?|The) \w+ ([a-z]+)$", each.answer)
        if noun in map(str.lower, each.accept)
    ]
    assert len(nouns) > 20
    others = [(each, f"a {kind} {noun}") for each, noun in nouns for kind in ("crystal", "toy")]
    assert [typed for each, typed in others if judge(each, typed) == "right"] == []


@pytest.mark.parametrize(
    ("answer", "nickname"),
    [("Ron Weasley", "Ronnie"), ("Hermione Granger", "Mione"), ("Voldemort", "You-Know-Who")],
)
def test_a_nickname_is_accepted(answer, nickname):
    assert {judge(each, nickname) for each in BOX if each.answer == answer} == {"right"}


def test_every_question_can_be_asked_without_its_choices():
    assert list(filter(needs_choices, BOX)) == []


@pytest.mark.parametrize(
    ("answer", "typed"),
    [
        ("A beach ball", "a crystal ball"),
        ("A teddy bear", "a polar bear"),
        ("A food processor", "a word processor"),
        ("A racing bike", "an exercise bike"),
        ("His mother's love", "Dumbledore's love"),
        ("Corned beef", "roast beef"),
        ("The Sorting Hat", "a top hat"),
        ("The tallest tower", "Gryffindor tower"),
        ("The Leaky Cauldron", "the Hog's Head pub"),
    ],
)
def test_another_thing_of_the_same_kind_is_not_judged_right(answer, typed):
    verdicts = {judge(each, typed) for each in BOX if each.answer == answer}
    assert verdicts
    assert "right" not in verdicts


def test_the_judge_tells_each_cards_answers_from_its_wrong_choices():
    def passes(each, typed):
        return judge(each, f"I think {typed.lower()}!") == "right"

    assert [(q.answer, a) for q in BOX for a in (q.answer, *q.accept) if not passes(q, a)] == []
    assert [(q.answer, w) for q in BOX for w in q.wrong if passes(q, w)] == []


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        ("board.toml", "C N W * M", "C N W X M", "row 1, sign 4"),
        ("board.toml", "C N W * M", "C N W M", "11 rows of 15"),
        ("board.toml", "[10, 11]", "[5]", "the die shows only"),
        ("board.toml", 'id = "dungeon"', 'id = "hall"', "used twice"),
        ("cards.toml", '    "Norbert sneezed.",\n', "", "49 lines"),
        ("cards.toml", 'effect = "lose_spell"', 'effect = "gain_charm"', "must do harm"),
        ("cards.toml", 'effect = "exchange"\ntarget = "player"', 'effect = "exchange"', "target"),
        ("cards.toml", "spaces = 6\n", "", "need `spaces`"),
        ("cards.toml", 'area = "dungeon"', 'area = "attic"', "needs an `area`"),
        (
            "questions/magic.jsonl",
            '"answer": "Holly"',
            '"answer": ""',
            "line 1: there is no answer",
        ),
    ],
)
def test_a_fault_is_named_by_file_and_cause(tmp_path, name, old, new, cause):
    folder = shutil.copytree(SETTINGS.server.world_folder / "trivia", tmp_path / "trivia")
    path = folder / name
    path.write_text(path.read_text().replace(old, new, 1))
    with pytest.raises(SetupError, match=f"{name}.*{cause}"):
        load_materials(folder)
