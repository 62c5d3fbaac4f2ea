"""The short checklist: every card with its verdict, in three columns and nine rows."""

from functools import lru_cache
from typing import NamedTuple, TypeAlias

from hogwarts_mud.engine.voice import Voice
from hogwarts_mud.games.mystery.cards import FACULTY, PILES, Cards
from hogwarts_mud.games.mystery.text.drawing import signs
from hogwarts_mud.games.mystery.view import MysteryView
from hogwarts_mud.text.layout import fit, text_width
from hogwarts_mud.text.style import PLAIN, RULE, CachedLine, Line, Span

ROWS, NARROWEST = 9, 32
_Cells: TypeAlias = tuple[tuple[str, int], ...]  # each a card or a pile, and its width


class Verdicts(NamedTuple):
    """Sets of cards."""

    hand: int
    out: int
    answers: int

    def of(self, cards: int) -> "Verdicts":
        return Verdicts(self.hand & cards, self.out & cards, self.answers & cards)


def entry(name: str, verdict: Verdicts, mark: str) -> Line:
    """One card's sign and name. The reader's `mark` on a settled card only colours its name."""
    if any(verdict):
        sign = signs.HELD if verdict.hand else signs.RULED_OUT if verdict.out else signs.ANSWER
        return sign, Span(f" {name}", signs.MARKED if mark else sign.style)
    if mark:
        return (Span(f"{mark} {name}", signs.MARKED),)
    return signs.OPEN, Span(f" {name}", PLAIN)


def draw_checklist(view: MysteryView, voice: Voice, columns: int) -> list[Line]:
    sheet = view.sheet
    known = view.hand, sheet.out, sheet.answers
    return view.panel_cache.of(_checklist, view.cards, columns, known, {**voice.marks})


def _checklist(
    cards: Cards, columns: int, known: tuple[int, int, int], marks: dict[str, str]
) -> list[Line]:
    marks = signs.own_signs(marks)
    verdicts, (whole_names, grid) = Verdicts(*known), _grid(cards, columns)
    return [
        _row(cards, cells, whole_names, verdicts.of(mask), *(marks.get(c, "") for c, _ in cells))
        for cells, mask in grid
    ]


def card_at(cards: Cards, columns: int, row: int, column: int) -> str:
    for name, width in _grid(cards, columns)[1][row][0]:
        if (column := column - width) < 0:
            return name if name in cards.hints else ""
    return ""


@lru_cache(maxsize=64)
def _grid(cards: Cards, columns: int) -> tuple[bool, list[tuple[_Cells, int]]]:
    """Whether whole names fit, and each row with its set of cards."""
    by_length = sorted(cards.piles[FACULTY], key=lambda card: len(cards.hints[card].short))
    faculty = (
        [FACULTY, *by_length[:2]],
        by_length[5:],
        by_length[2:5],
    )  # the longest over the spells
    stacks = [
        [*top, pile, *cards.piles[pile]] for top, pile in zip(faculty, PILES[1:], strict=True)
    ]
    for whole_names in (True, False):
        names = {c.id: c.name if whole_names else c.short for c in cards.hints.values()}
        widths = [3 + max(text_width(names.get(each, "")) for each in stack) for stack in stacks]
        if sum(widths) - 1 <= columns:
            break
    gap = min((columns + 1 - sum(widths)) // 3, 3)  # less than 0 for names that are too long
    widths = [widths[0] + gap, widths[1] + gap, columns - sum(widths[:2]) - 2 * gap]
    return whole_names, [
        (tuple(zip(row, widths, strict=True)), cards.mask(c for c in row if c in cards.hints))
        for row in zip(*stacks, strict=True)
    ]


@lru_cache(maxsize=512)
def _row(cards: Cards, cells: _Cells, whole_names: bool, verdicts: Verdicts, *marks: str) -> Line:
    spans: list[Span] = []
    for (name, columns), mark in zip(cells, marks, strict=True):
        if card := cards.hints.get(name):
            shown = entry(
                card.name if whole_names else card.short, verdicts.of(cards.bit(name)), mark
            )
        elif name == FACULTY:  # its cards are beside it too, down to the rule
            arrow = " →" if columns > len(name) + 2 else "→"
            shown = (Span(name.title() + arrow, signs.PILE_STYLES[name]),)
        else:
            shown = fit([Span(name.title(), signs.PILE_STYLES[name])], columns, RULE)
        spans += fit(shown, columns)
    return CachedLine(spans)
