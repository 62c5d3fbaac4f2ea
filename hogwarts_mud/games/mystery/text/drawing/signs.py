"""The signs on the board and the sheet."""

from collections.abc import Mapping
from functools import lru_cache

from hogwarts_mud.engine.events import Seat
from hogwarts_mud.engine.voice import seat_colour
from hogwarts_mud.games.mystery.board import Passage
from hogwarts_mud.games.mystery.cards import PILES
from hogwarts_mud.text.style import BOLD, FAINT, GOOD, Span, Style

GHOST = Span("Gh", Style("black", "white", bold=True))
IN_REACH = Span("•", Style("green", bold=True))
DOOR = Span("∩", Style("white", "earth", bold=True))
STAIRS = Span("≡", Style("white", "boards"))
MOVED_FROM = "◎"

OPEN, RULED_OUT, ANSWER = Span("?", BOLD), Span("×", FAINT), Span("✓", GOOD)
HELD = Span("■", Style("cyan"))
CLUE = Style("yellow", bold=True)
MARKED = Style("magenta", bold=True)
_CELL_MARKS = {"has": "+", "lacks": "-", "maybe": "~"}
_CARD_MARKS, _NOTE = {"yes": "!", "no": RULED_OUT.text, "maybe": "~"}, "*"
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


def own_signs(marks: Mapping[str, str]) -> dict[str, str]:
    """The sign of each of a reader's marks. A card that they say someone has is crossed off."""
    signs: dict[str, str] = {}
    for key, mark in marks.items():
        card, is_a_cell, _ = key.partition(":")
        signs[key] = _CELL_MARKS[mark] if is_a_cell else _CARD_MARKS.get(mark.lower(), _NOTE)
        if is_a_cell and mark == "has":
            signs.setdefault(card, RULED_OUT.text)
    return signs
