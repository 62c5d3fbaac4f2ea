"""What every format's reader hands back."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, ParamSpec, TypeVar

from hogwarts_mud.questions.question import BadEntry

LONGEST_ENTRY = 250_000  # characters; room for the largest question with every letter escaped


class Draft(NamedTuple):
    """An entry as its file gives it, before its key is settled and its markup removed."""

    question: str
    keys: Sequence[str]  # the right answers: texts, or with `options` perhaps letters or numbers
    accept: Sequence[str] = ()
    wrong: Sequence[str] = ()
    options: Sequence[str] = ()  # blank ones too, since a key may count them
    category: str = ""
    difficulty: str = ""
    picture: str = ""
    is_html: bool | None = None  # None if the file does not say
    names: tuple[str, ...] = ()  # of its columns or fields


# The place is a line number, or a workbook's sheet and row.
Entry = tuple[int | str, Draft | BadEntry]

P = ParamSpec("P")
T = TypeVar("T")


class BadFile(Exception):
    """Why nothing more can be read from a file."""


def attempt(build: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T | BadEntry:
    try:
        return build(*args, **kwargs)
    except BadEntry as fault:
        return BadEntry(*fault.args)  # without the frames and texts that a raised one holds on to
