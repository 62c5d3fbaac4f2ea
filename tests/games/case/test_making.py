"""The cases that are made: one solution each, harder by the level, and explained truly."""

import re
from functools import cache
from itertools import pairwise

import pytest

from hogwarts_mud.games.case.levels import LEVELS, effort
from hogwarts_mud.games.case.proof import only_solution
from hogwarts_mud.games.case.reasoning import Reasoning
from hogwarts_mud.games.case.solver import Rule, Solver
from tests.games.case.brute_force import solutions
from tests.games.case.opened import CASE, opened


@cache
def cases(level):
    return [opened(bytes([level, number]), level) for number in range(5)]


@pytest.mark.parametrize("level", LEVELS)
def test_trying_every_deal_finds_one_solution_even_from_only_the_lines_that_are_cited(level):
    for case in cases(level):
        assert solutions(case.words) == {case.solution}
        cited = set(re.findall(r"line (\d)", " ".join(Reasoning(case.view).steps())))
        rows = [row for row in case.words.split("\n") if row[0] in cited or not row[0].isdigit()]
        assert solutions("\n".join(rows)) == {case.solution}


def test_a_case_with_a_needed_line_taken_out_is_caught_by_both_checks():
    case = cases(1)[0]
    evidence = case.view.evidence
    assert len(solutions(re.sub(r"(?m)^[1-4]\. .*$", "", case.words))) > 1
    assert only_solution(CASE.cards, evidence._replace(record=evidence.record[4:])) is None


def test_each_level_is_harder_and_the_first_is_only_crossing_off():
    def efforts(level):
        return [effort(Solver(CASE.cards, case.view.evidence).chain()) for case in cases(level)]

    assert all(sum(efforts(low)) < sum(efforts(high)) for low, high in pairwise(LEVELS))
    assert all(case.words.count("showed you") == 9 for case in cases(1))
    for level, too_simple in ((3, Rule.NOBODY), (5, Rule.ONE_OF), (7, Rule.FULL)):
        assert not any(Solver(CASE.cards, c.view.evidence, too_simple).solved for c in cases(level))


def test_a_step_cites_only_earlier_steps():
    for case in (*cases(6), *cases(7)):
        for number, step in enumerate(Reasoning(case.view).steps(), 1):
            assert all(int(cited) < number for cited in re.findall(r"step (\d+)", step))
