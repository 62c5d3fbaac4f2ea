"""Model-written, model-labelled answers, by the kind of rule that they need."""

import json
import tomllib
from pathlib import Path

import pytest

from hogwarts_mud.questions.judge.verdict import RIGHT, WRONG, judge
from hogwarts_mud.questions.question import Question, checked_question

FIXTURES = Path(__file__).parent.parent / "fixtures"
KINDS = tomllib.loads((FIXTURES / "judge-kinds.toml").read_text(encoding="utf-8"))


def question_of(case: dict) -> Question:
    return checked_question(
        case["question"], case["answer"], case.get("accept", ()), case.get("wrong", ())
    )


def verdicts(name: str) -> list[tuple[dict, str]]:
    cases = map(json.loads, (FIXTURES / name).read_text(encoding="utf-8").splitlines())
    return [(case, judge(question_of(case), case["typed"])) for case in cases]


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_of_answer(kind):
    mistakes = [
        (case["answer"], typed, verdict)
        for case in KINDS[kind]
        for label in ("right", "refused")
        for typed in case.get(label, ())
        if ((verdict := judge(question_of(case), typed)) == RIGHT) != (label == "right")
    ]
    assert mistakes == []


def test_each_example_gets_its_verdict():
    judged = verdicts("judge-examples.jsonl")
    assert [case for case, verdict in judged if verdict != case["verdict"]] == []


def test_the_boxs_cases_are_judged_as_well_as_documented():
    judged = verdicts("judge-cases.jsonl")

    def share_accepted(label):
        accepted = [verdict == RIGHT for case, verdict in judged if case["verdict"] == label]
        return sum(accepted) / len(accepted)

    assert share_accepted(RIGHT) >= 0.97
    assert share_accepted(WRONG) <= 0.01
