"""Fitting styled text into terminal columns."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from wcwidth import wcwidth

from hogwarts_mud.text.style import FAINT, PLAIN, Line, Span, Style

_PICTURE, _ELLIPSIS = Span("", Style("picture")), Span("...", FAINT)


@lru_cache(maxsize=4096)
def _columns(character: str) -> int:
    return max(wcwidth(character), 0)


@lru_cache(maxsize=4096)
def _measured(text: str) -> int:
    return sum(map(_columns, text))


def text_width(text: str) -> int:
    return len(text) if text.isascii() else _measured(text)


def is_one_column_each(text: str) -> bool:
    return text.isascii() or set(map(_columns, set(text))) == {1}


def width(styled: Line) -> int:
    total = 0
    for text, _ in styled:  # `text_width` written out, since every row of every frame comes here
        total += len(text) if text.isascii() else _measured(text)
    return total


def head(text: str, columns: int) -> str:
    """The longest start of `text` that fits."""
    if text.isascii():
        return text[: max(columns, 0)]
    for index, character in enumerate(text):
        columns -= _columns(character)
        if columns < 0:
            return text[:index]
    return text


def clip(styled: Line, columns: int) -> Line:
    if width(styled) <= columns:
        return tuple(styled)
    kept = []
    for span in styled:
        needed = text_width(span.text)
        if needed > columns:
            kept.append(Span(head(span.text, columns), span.style))
            break
        kept.append(span)
        columns -= needed
    return tuple(kept)


def fit(styled: Line, columns: int, fill: Span | None = None) -> Line:
    """Clips or pads a line to exactly this width."""
    if (spare := columns - width(styled)) < 0:
        styled = clip(styled, columns)
        spare = columns - width(styled)
    if spare <= 0:
        return tuple(styled)
    return (*styled, Span(fill.text * spare, fill.style) if fill else Span(" " * spare))


def cut_short(styled: Line, columns: int) -> Line:
    """The whole words that fit before an ellipsis, so that no number loses a digit."""
    return (*wrap(styled, columns - len(_ELLIPSIS.text))[0], _ELLIPSIS)


def picture(rows: Iterable[Line]) -> list[Line]:
    """Marks a drawing's rows, which `wrap` will cut short and not break."""
    return [(_PICTURE, *row) for row in rows]


def wrap(styled: Line, columns: int, indent: int = 0) -> list[Line]:
    """Breaks a line, at spaces if it can. Later rows are indented as the first, or by `indent`."""
    if width(styled) <= columns:
        return [tuple(styled)]
    if styled[0] == _PICTURE:
        return [cut_short(styled[1:], columns)]
    first = styled[0].text
    indent = min(indent or len(first) - len(first.lstrip(" ")), columns // 2)
    rows: list[Line] = []
    spans, text, style, at = iter(styled), "", PLAIN, 0
    for start, end in _breaks("".join([span.text for span in styled]), columns, indent):
        row = [Span(" " * indent)] if rows and indent else []
        while at < end:  # `text` is what is left of a span, and begins `at`
            if not text:
                text, style = next(spans)
            if part := text[max(start - at, 0) : end - at]:
                row.append(Span(part, style))
            text, at = text[end - at :], min(at + len(text), end)
        rows.append(tuple(row))
    return rows


def _breaks(text: str, columns: int, indent: int) -> Iterator[tuple[int, int]]:
    """Where each row starts and ends. Spaces that do not fit are dropped."""
    start, room = 0, columns
    while (end := start + len(head(text[start:], room))) < len(text):
        word = max(text.rfind(" ", start, end) + 1, start)
        if text[end] == " ":
            yield start, start + len(text[start:end].rstrip(" "))
            start = len(text) - len(text[end:].lstrip(" "))
        else:
            fits_a_row = text_width(text[word:].partition(" ")[0]) <= columns - indent
            end = word if fits_a_row and word > start else max(end, start + 1)
            yield start, end
            start = end
        room = columns - indent
    if start < len(text):
        yield start, end
