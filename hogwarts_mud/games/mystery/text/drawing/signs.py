"""The signs on the board and the sheet, and the key that says what each means."""

from collections.abc import Iterator
from functools import lru_cache

from hogwarts_mud.engine.events import Seat
from hogwarts_mud.engine.voice import piece_sign, seat_colour
from hogwarts_mud.games.mystery.board import Board, Passage
from hogwarts_mud.games.mystery.cards import PILES
from hogwarts_mud.text.style import BOLD, FAINT, GOOD, CachedLine, Line, Span, Style

GHOST = Span("Gh", Style("black", "white", bold=True))
IN_REACH = Span("•", Style("green", bold=True))
DOOR = Span("∩", Style("white", "earth", bold=True))
STAIRS = Span("≡", Style("white", "boards"))
MOVED_FROM = "◎"
PROTECTED = Span("★", Style("yellow"))

OPEN, RULED_OUT, ANSWER = Span("?", BOLD), Span("×", FAINT), Span("✓", GOOD)
HELD = Span("■", Style("cyan"))
CLUE = Style("yellow", bold=True)
MARKED = Style("magenta", bold=True)
MARKS = {"yes": "+", "no": "-", "has": "+", "lacks": "-", "maybe": "?"}
NOTE = "*"
PILE_STYLES = {  # the colours of the cards' borders
    pile: Style(ink, bold=True)
    for pile, ink in zip(PILES, ("magenta", "yellow", "red", "blue"), strict=True)
}


@lru_cache(maxsize=64)
def origin_sign(piece: Seat | None, ground: str) -> Span:
    """Where a hat, or with None the Ghost, has moved from."""
    return Span(MOVED_FROM, Style(seat_colour(piece) if piece else "white", ground, bold=True))


def passage_sign(passage: Passage, is_open: bool) -> Span:
    """An open secret passage has a letter, which pairs its ends where there is no colour."""
    if passage.kind == "broken":
        text = "==" if is_open else "▒▒"
    else:
        text = f"◆{passage.colour[0]}" if is_open else "◇"
    return Span(text, Style(passage.colour, bold=True))


def _entry(sign: Span, meaning: str) -> Line:
    return CachedLine((sign, Span(f" {meaning}", FAINT)))


def _passages(board: Board, opened: frozenset[str]) -> Iterator[Line]:
    meanings = {}
    for passage in board.passages.values():
        is_open = passage.id in opened
        if passage.kind == "broken":
            meaning = "bridge" if is_open else "gap, until its key is drawn"
        else:
            meaning = f"secret way, {board.passage_name(passage) if is_open else 'still shut'}"
        meanings[meaning] = passage_sign(passage, is_open)
    return (_entry(sign, meaning) for meaning, sign in meanings.items())


@lru_cache(maxsize=512)
def board_key(board: Board, opened: frozenset[str], seat: Seat | None) -> tuple[Line, ...]:
    """The first three are what moves, and the rest what stays."""
    return (
        _entry(GHOST, "Ghost"),
        _entry(Span(MOVED_FROM, BOLD), "moved from"),
        _entry(IN_REACH, "in reach") if seat else _entry(piece_sign(1, None), "a hat"),
        _entry(DOOR, "door"),
        _entry(STAIRS, "stairs"),
        *_passages(board, opened),
    )


YOU_KEY = {seat: _entry(piece_sign(seat, seat), "you") for seat in range(1, 7)}
PROTECTED_KEY = _entry(PROTECTED, "safe from the Ghost")
OUT_KEY, YOURS_KEY = _entry(RULED_OUT, "not it"), _entry(HELD, "yours")
ANSWER_KEY, OPEN_KEY = _entry(ANSWER, "the answer"), _entry(OPEN, "may be it")
HAS_KEY, LACKS_KEY = _entry(HELD, "has it"), _entry(RULED_OUT, "no")
CLUE_KEY = _entry(Span("A", CLUE), "has one of the A cards")
MARKS_KEY = _entry(Span("+ - ?", MARKED), "your marks: yes, no, maybe")
