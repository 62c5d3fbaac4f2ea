"""Text with styles beside it, never inside it, so that no one's words can become markup."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias


class Style(NamedTuple):
    """How a span looks. Colours go by name, and the terminal chooses the nearest that it has."""

    foreground: str = ""
    background: str = ""
    bold: bool = False
    reverse: bool = False


PLAIN = Style()
BOLD = Style(bold=True)
FAINT = Style("grey")
TITLE = Style("yellow", bold=True)
GOOD = Style("green", bold=True)
BAD = Style("red", bold=True)
TYPED = Style("typed", bold=True)  # something that the reader could type


class Span(NamedTuple):
    text: str
    style: Style = PLAIN


RULE = Span("─", FAINT)  # to fill a row with

Line: TypeAlias = Sequence[Span]
Piece: TypeAlias = str | Span | Line
Row: TypeAlias = tuple[Line, ...]  # side by side on a screen


class CachedLine(tuple[Span, ...]):
    """A line that is drawn once and shown often. A cache finds it without reading its spans."""

    __slots__ = ()
    __hash__ = object.__hash__


_unstyled = lru_cache(maxsize=1024)(Span)


def line(*pieces: Piece) -> Line:
    spans: list[Span] = []
    for piece in pieces:
        if isinstance(piece, str):
            spans.append(_unstyled(piece))
        elif isinstance(piece, Span):
            spans.append(piece)
        else:
            spans += piece
    return tuple(spans)


def joined(separator: Piece, pieces: Iterable[Piece]) -> Line:
    return line(*[part for piece in pieces for part in (separator, piece)][1:])


@lru_cache(maxsize=1024)
def marked(text: str, style: Style = PLAIN) -> Line:
    """Styles our own sentence, with `commands` in backticks. Pass people's words `quoted`."""
    parts = enumerate(text.split("`"))
    return tuple(Span(part, TYPED if index % 2 else style) for index, part in parts if part)


def page(text: str) -> list[Line]:
    """Styles our own page: `marked` lines, and headings that begin with "# "."""
    return [
        (Span(row[2:], TITLE),) if row.startswith("# ") else marked(row)
        for row in text.strip("\n").split("\n")
    ]


def plain(styled: Line) -> str:
    return "".join(f"`{text}`" if style == TYPED else text for text, style in styled)


def listed(items: Iterable[str], last: str = "and") -> str:
    *most, final = [*items] or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def some_of(names: Sequence[str], most: int = 10) -> str:
    """Lists them, or else the first few and how many more there are."""
    return listed(
        names if len(names) <= most else [*names[: most - 1], f"{len(names) - most + 1} others"]
    )


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
