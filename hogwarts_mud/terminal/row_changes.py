"""The escape codes and text that turn one row of the screen into another."""

import re
from functools import lru_cache
from operator import ne

from hogwarts_mud.terminal.client import encode, style_change
from hogwarts_mud.terminal.style_codes import STYLE_OF, code_of
from hogwarts_mud.text.layout import clip, is_one_column_each
from hogwarts_mud.text.style import PLAIN, Line, Row, line

_UNSTYLED, _ERASE_TO_END = code_of(PLAIN), "\x1b[K"
_CHANGED = re.compile(rb"\x01+(?:\x00{1,5}\x01+)*")  # a short gap costs less to send than to skip
_ONE_STYLE = re.compile(r"(.)\1*", re.DOTALL)


@lru_cache(maxsize=4096)
def _part_cells(part: Line) -> tuple[str, str]:
    characters = "".join([text for text, _ in part])
    return characters, "".join([code_of(style) * len(text) for text, style in part])


def _cells(row: Row) -> tuple[str, str]:
    """The row's characters, and the code of each one's style."""
    characters = styles = ""
    for part in row:
        more_characters, more_styles = _part_cells(part)
        characters, styles = characters + more_characters, styles + more_styles
    return characters, styles


@lru_cache(maxsize=2048)
def row_changes(
    old: Row | None, new: Row, columns: int, colour: bool, rich: bool
) -> tuple[int, str]:
    """The column to start at, from 1, and what to send there. An `old` of None is not known."""
    (text, styles), (old_text, old_styles) = _cells(new), _cells(old or ())
    if old is None or not is_one_column_each(text + old_text):
        # Erased first: after a full row, erasing would take its last column too.
        return 1, _ERASE_TO_END + encode(clip(line(*new), columns), colour, rich)
    text, end = text[:columns], min(len(text), columns)
    before = zip(old_text.ljust(end), old_styles.ljust(end, _UNSTYLED), strict=True)
    differs = bytes(map(ne, zip(text, styles, strict=False), before))
    sent, style, first, at = [], PLAIN, -1, -1
    for changed in _CHANGED.finditer(differs):
        if first < 0:
            first = changed.start()
        else:
            sent.append(f"\x1b[{changed.start() + 1}G")
        at = changed.end()
        for run in _ONE_STYLE.finditer(styles, changed.start(), at):
            was, style = style, STYLE_OF[run[1]]
            sent += style_change(was, style, colour, rich), text[run.start() : run.end()]
    sent.append(style_change(style, PLAIN, colour, rich))
    if end < min(len(old_text), columns):
        if first < 0:
            return end + 1, _ERASE_TO_END
        sent.append(_ERASE_TO_END if at == end else f"\x1b[{end + 1}G{_ERASE_TO_END}")
    return first + 1, "".join(sent)
