"""Streaks: the days in a row on which an account played a puzzle to its end."""

from collections.abc import Iterable
from typing import NamedTuple

from hogwarts_mud.store.daily import Try


class Streak(NamedTuple):
    current: int  # it lasts until a whole day is missed
    best: int


def streak(tries: Iterable[Try], game: str, today: int) -> Streak:
    runs: dict[int, int] = {}  # by their last day
    for day in sorted(each.day for each in tries if each.game == game and each.completed):
        runs[day] = runs.pop(day - 1, 0) + 1
    return Streak(runs.get(today) or runs.get(today - 1, 0), max(runs.values(), default=0))
