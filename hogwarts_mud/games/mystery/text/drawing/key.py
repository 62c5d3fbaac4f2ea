"""The key to the signs: for the bar under the panel, and for any rows that the panel can spare."""

from collections.abc import Iterator
from functools import lru_cache

from hogwarts_mud.engine.events import Seat
from hogwarts_mud.engine.voice import piece_sign
from hogwarts_mud.games.mystery.board import Board
from hogwarts_mud.games.mystery.text.drawing import signs
from hogwarts_mud.text.layout import fit, width
from hogwarts_mud.text.style import BOLD, FAINT, TYPED, CachedLine, Line, Span, line

ROWS = 4  # in which the board's key fits, beside a large board
_OWN_MARKS = {
    "×": "crossed off",
    "!": "your pick",
    "+": "has",
    "-": "lacks",
    "~": "unsure",
    "*": "see notes",
}


@lru_cache(maxsize=128)
def _entry(sign: Span, meaning: str) -> Line:
    return CachedLine((sign, Span(f" {meaning}", FAINT)))


_HAS, _LACKS = _entry(signs.HELD, "has it"), _entry(signs.RULED_OUT, "has not")


def _fixtures(board: Board, opened: frozenset[str]) -> Iterator[Line]:
    """What does not move on the board."""
    meanings = {"door": signs.DOOR, "stairs": signs.STAIRS}
    for passage in board.passages.values():
        is_open = passage.id in opened
        if passage.kind == "broken":
            meaning = "bridge" if is_open else "gap, until its key is drawn"
        else:
            meaning = f"secret way, {board.passage_name(passage) if is_open else 'still shut'}"
        meanings[meaning] = signs.passage_sign(passage, is_open)
    return (_entry(sign, meaning) for meaning, sign in meanings.items())


@lru_cache(maxsize=512)
def bar_key(
    kinds: frozenset[str],
    board: Board,
    opened: frozenset[str],
    seat: Seat | None,
    is_unaided: bool,
    has_clues: bool,
    own_signs: frozenset[str],
) -> tuple[Line, ...]:
    """The signs of these panes, the most needed first. `map` leads, since it has the rest."""
    key = []
    if "board" in kinds and "board key" not in kinds:
        key.append(_entry(Span("map", TYPED), "key"))
    if kinds & {"sheet", "checklist"}:
        key += [
            _entry(Span(sign, signs.MARKED), meaning)
            for sign, meaning in _OWN_MARKS.items()
            if sign in own_signs and ("sheet" in kinds or sign not in "+-")
        ]
        key += [_entry(signs.OPEN, "maybe"), _entry(signs.RULED_OUT, "no")]
        key += [] if is_unaided else [_entry(signs.ANSWER, "answer")]
    if "sheet" in kinds:
        key += [_HAS, *([_entry(Span("A", signs.CLUE), "has an A card")] if has_clues else [])]
    elif "checklist" in kinds and seat:
        key.append(_entry(signs.HELD, "yours"))
    if "board" in kinds:
        hat = _entry(piece_sign(seat or 1, seat), "you" if seat else "a hat")
        key += [] if "players" in kinds else [hat]
        key.append(_entry(signs.GHOST, "Ghost"))
        key += [_entry(signs.IN_REACH, "in reach")] if seat else []
        if "board key" not in kinds:
            key += [_entry(Span(signs.MOVED_FROM, BOLD), "moved from"), *_fixtures(board, opened)]
    return tuple(key)


@lru_cache(maxsize=128)
def draw_board_key(board: Board, opened: frozenset[str], rows: int, columns: int) -> list[Line]:
    lines = [_entry(Span(signs.MOVED_FROM, BOLD), "moved from")]
    for entry in _fixtures(board, opened):
        if width(longer := line(lines[-1], "   ", entry)) <= columns:
            lines[-1] = longer
        else:
            lines.append(entry)
    return [CachedLine(fit(each, columns)) for each in [*lines, *[()] * rows][:rows]]


@lru_cache(maxsize=32)
def draw_sheet_key(columns: int) -> list[Line]:
    return [CachedLine(fit(line(_HAS, "  ", _LACKS), columns))]
