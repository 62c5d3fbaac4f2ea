"""The escape codes and text that turn one row of the screen into another.

Of each part of a row, it sends from the first cell that changed to the last.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import compress, count
from operator import ne

from hogwarts_mud.terminal.client import encode
from hogwarts_mud.text.layout import clip, is_one_column_each, width
from hogwarts_mud.text.style import CachedLine, Line, Row, Span, line

_ERASE_TO_END = "\x1b[K"
_LONG_SPAN = 8  # a shorter one is sooner sent whole than compared


def row_changes(
    number: int, old: Row | None, new: Row, columns: int, colour: bool, rich: bool
) -> str:
    """What to send for the row of this number, from 1. An `old` of None is not known."""
    if old is None:
        return f"\x1b[{number};1H{_ERASE_TO_END}{encode(clip(line(*new), columns), colour, rich)}"
    if len(old) != len(new):
        old, new = (line(*old),), (line(*new),)
    sent = ""
    for index, before in enumerate(old):
        after = new[index]
        if before is after or before == after:
            continue
        left = sum(map(width, new[:index])) if index else 0
        is_shared = type(after) is CachedLine and (type(before) is CachedLine or not before)
        find = _shared_changes if is_shared else _changes
        start, text, keeps_width = find(before, after, columns - left, colour, rich)
        if left + start < columns:
            sent += f"\x1b[{number};{left + start + 1}H{text}"
        if not keeps_width and new[index + 1 :]:  # the parts after it have moved
            rest = clip(line(*new[index + 1 :]), columns - left - width(after))
            return sent + ("" if before else _ERASE_TO_END) + encode(rest, colour, rich)
    return sent


def _changes(old: Line, new: Line, columns: int, colour: bool, rich: bool) -> tuple[int, str, bool]:
    """The column to start at, what to send there, and whether the two are as wide."""
    if not old:
        return 0, encode(clip(new, columns), colour, rich), not width(new)
    same = _equal_start(old, new, min(len(old), len(new)))
    start, old, new = width(new[:same]), [*old[same:]], [*new[same:]]
    if letters := _equal_letters(old, new, 1):
        start += letters
        old[0], new[0] = (Span(text[letters:], style) for text, style in (old[0], new[0]))
    old_width, new_width = width(old), width(new)
    if old_width == new_width:
        if same := _equal_start(reversed(old), reversed(new), min(len(old), len(new))):
            del old[-same:], new[-same:]
        if letters := _equal_letters(old, new, -1):
            new[-1] = Span(new[-1].text[:-letters], new[-1].style)
    text = encode(clip(new, columns - start) if start + new_width > columns else new, colour, rich)
    # Erased first: after a full row, erasing would take its last column too.
    erase = "" if old_width == new_width else _ERASE_TO_END
    return start, erase + text, old_width == new_width


_shared_changes = lru_cache(maxsize=512)(_changes)  # the screens of a table have rows in common


def _equal_start(old: Iterable[object], new: Iterable[object], most: int) -> int:
    return next(compress(count(), map(ne, old, new)), most)


def _equal_letters(old: Line, new: Line, step: int) -> int:
    """How many cells the first spans begin with alike, or with a step of -1 the last spans end."""
    if not (old and new):
        return 0
    at = min(step, 0)
    (before, old_style), (after, new_style) = old[at], new[at]
    if len(after) < _LONG_SPAN or old_style != new_style or not is_one_column_each(before + after):
        return 0
    return _equal_start(before[::step], after[::step], min(len(before), len(after)))
