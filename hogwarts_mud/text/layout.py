"""Fitting styled text into terminal columns."""

import re
from functools import lru_cache

from wcwidth import wcwidth

from hogwarts_mud.text.style import Line, Span

_WORDS = re.compile(r" +|[^ ]+")


@lru_cache(maxsize=4096)
def _columns(character: str) -> int:
    return max(wcwidth(character), 0)


def text_width(text: str) -> int:
    return len(text) if text.isascii() else sum(map(_columns, text))


def width(styled: Line) -> int:
    return sum(text_width(span.text) for span in styled)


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
    """Clipped or padded to exactly this width."""
    clipped = clip(styled, columns)
    text, style = fill or Span(" ")
    return (*clipped, Span(text * (columns - width(clipped)), style))


def wrap(styled: Line, columns: int, indent: int = 0) -> list[Line]:
    """Broken at spaces where it can be. Rows after the first begin `indent` columns in."""
    if width(styled) <= columns:
        return [styled]
    indent = min(indent, columns // 2)
    rows: list[list[Span]] = [[]]
    used = 0
    for word in _words(styled):
        needed = width(word)
        if used + needed > columns and word[0].text.isspace():
            used = columns
            continue
        if used + needed > columns and needed <= columns - indent:
            rows.append([Span(" " * indent)])
            used = indent
        for text, style in word:
            while text_width(text) > columns - used:
                part = head(text, columns - used) or (text[0] if used <= indent else "")
                rows[-1].append(Span(part, style))
                rows.append([Span(" " * indent)])
                text, used = text[len(part) :], indent
            rows[-1].append(Span(text, style))
            used += text_width(text)
    return [tuple(row) for row in rows]


def _words(styled: Line) -> list[list[Span]]:
    """Runs of spaces and of other characters. A word may change style midway, as before a comma."""
    words: list[list[Span]] = []
    for text, style in styled:
        for part in _WORDS.findall(text):
            if words and not part.isspace() and not words[-1][-1].text.isspace():
                words[-1].append(Span(part, style))
            else:
                words.append([Span(part, style)])
    return words
