"""The escape codes and text that turn one row of the screen into another."""

import re
from functools import lru_cache

from hogwarts_mud.terminal.client import encode, style_change
from hogwarts_mud.terminal.screen.style_codes import STYLE_OF, code_of
from hogwarts_mud.text.layout import clip, is_one_column_each
from hogwarts_mud.text.style import PLAIN, Line, Row, line

_UNSTYLED, _ERASE_TO_END = code_of(PLAIN), "\x1b[K"
_CHANGED = re.compile(rb"[^\0]+(?:\0{1,5}[^\0]+)*")  # a short gap costs less to send than to skip
_ONE_STYLE = re.compile(r"(.)\1*", re.DOTALL)


@lru_cache(maxsize=4096)
def _part_cells(part: Line) -> tuple[str, str, bool]:
    characters = "".join([text for text, _ in part])
    styles = "".join([code_of(style) * len(text) for text, style in part])
    return characters, styles, is_one_column_each(characters)


def _cells(row: Row) -> tuple[str, str, bool]:
    """The row's characters, the code of each one's style, and whether each takes one column."""
    characters, styles, is_even = "", "", True
    for part in row:
        more_characters, more_styles, even = _part_cells(part)
        characters, styles = characters + more_characters, styles + more_styles
        is_even = is_even and even
    return characters, styles, is_even


def _differences(old: str, new: str) -> bytes:
    """A byte for each cell, 0 if unchanged. Each string has the characters, then their styles."""
    before, after = old.encode("utf-32-le", "replace"), new.encode("utf-32-le", "replace")
    bits = int.from_bytes(before, "little") ^ int.from_bytes(after, "little")
    bits |= bits >> 4 * len(after)  # the styles, onto the characters
    return (bits | bits >> 8 | bits >> 16).to_bytes(len(after), "little")[: len(after) // 2 : 4]


def row_changes(
    old: Row | None, new: Row, columns: int, colour: bool, rich: bool
) -> tuple[int, str]:
    """The column to start at, from 1, and what to send there. An `old` of None is not known.

    A first part that keeps its width is compared alone, since screens share their boards.
    """
    if old and len(old) > 1 and len(new) > 1:
        (before, _, was_even), (after, _, is_even) = _part_cells(old[0]), _part_cells(new[0])
        if was_even and is_even and (split := len(after)) == len(before) < columns:
            first = rest = 0, ""
            if old[0] != new[0]:
                first = _changes(old[:1], new[:1], 0, split, colour, rich)
            if old[1:] != new[1:]:
                rest = _changes(old[1:], new[1:], split, columns - split, colour, rich)
            if first[1] and rest[1]:
                return first[0], f"{first[1]}\x1b[{rest[0]}G{rest[1]}"
            return first if first[1] else rest
    return _changes(old, new, 0, columns, colour, rich)


@lru_cache(maxsize=4096)
def _changes(
    old: Row | None, new: Row, left: int, columns: int, colour: bool, rich: bool
) -> tuple[int, str]:
    """As `row_changes`, for parts that have `left` columns before them."""
    (text, styles, is_even), (old_text, old_styles, was_even) = _cells(new), _cells(old or ())
    if old is None or not (is_even and was_even):
        # Erased first: after a full row, erasing would take its last column too.
        return left + 1, _ERASE_TO_END + encode(clip(line(*new), columns), colour, rich)
    text, end = text[:columns], min(len(text), columns)
    before = old_text[:end].ljust(end) + old_styles[:end].ljust(end, _UNSTYLED)
    differs = _differences(before, text + styles[:end])
    sent, style, first, at = [], PLAIN, -1, -1
    for changed in _CHANGED.finditer(differs):
        if first < 0:
            first = changed.start()
        else:
            sent.append(f"\x1b[{left + changed.start() + 1}G")
        at = changed.end()
        for run in _ONE_STYLE.finditer(styles, changed.start(), at):
            was, style = style, STYLE_OF[run[1]]
            sent += style_change(was, style, colour, rich), text[run.start() : run.end()]
    sent.append(style_change(style, PLAIN, colour, rich))
    if end < min(len(old_text), columns):
        if first < 0:
            return left + end + 1, _ERASE_TO_END
        sent.append(_ERASE_TO_END if at == end else f"\x1b[{left + end + 1}G{_ERASE_TO_END}")
    return left + first + 1, "".join(sent)
