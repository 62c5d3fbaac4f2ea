"""Tries at the daily puzzles. A day is counted from 1970, in UTC."""

from typing import NamedTuple

from hogwarts_mud.engine.features import Attempt

NOT_FINISHED = "not finished"


class NewTry(NamedTuple):
    day: int
    account_id: int | None


class TryResult(NamedTuple):
    attempt: Attempt
    completed: bool  # it was answered, and played to its end in time
    points: int  # for the house, if it is or becomes an account's


class Try(NamedTuple):
    game_id: int
    game: str
    day: int
    words: str | None  # None until it has ended
    marks: str  # a Y or an N for each
    solved: bool
    completed: bool
    seconds: float
    points: int


class Placing(NamedTuple):
    place: int
    account_id: int
    name: str
    house: str
    words: str


class Board(NamedTuple):
    players: int
    placings: list[Placing]  # the first few, and then the reader's own
