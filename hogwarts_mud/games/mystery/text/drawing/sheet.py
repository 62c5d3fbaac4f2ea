"""The detective's sheet: a row for each card, and a column for each player."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import groupby
from string import ascii_uppercase

from hogwarts_mud.engine.events import Seat
from hogwarts_mud.engine.voice import Voice, piece_sign, seat_colour
from hogwarts_mud.games.mystery import marks as own_marks
from hogwarts_mud.games.mystery.cards import Cards
from hogwarts_mud.games.mystery.hands import KnownHand, known_hands
from hogwarts_mud.games.mystery.text.drawing import signs
from hogwarts_mud.games.mystery.text.drawing.checklist import Verdicts, entry
from hogwarts_mud.games.mystery.text.drawing.rooms import narrow_sign
from hogwarts_mud.games.mystery.view import MysteryView
from hogwarts_mud.text.layout import fit, head, text_width, width
from hogwarts_mud.text.style import FAINT, RULE, CachedLine, Line, Span, Style, line

GUTTER, LEAST_CELL = 9, 4  # for a pile's name; for a player's column with a rule beside it
_WIDEST_CELL, _CELL_BESIDE_WHOLE_NAMES = 12, 7
_DIVIDER, _UNKNOWN = Span("│", FAINT), Span("·", FAINT)


class Form:
    """Where everything goes on a sheet of these cards. Its first row names the players.

    Each pile has a heading if there are rows enough, or else its name in a gutter if that fits,
    or else a bracket.
    """

    def __init__(
        self, cards: Cards, shown: tuple[str, ...], seats: int, rows: int, columns: int
    ) -> None:
        self.cards, self.seats, self.columns = cards, seats, columns
        piles = [(p, [*ids]) for p, ids in groupby(shown, lambda card: cards.hints[card].pile)]
        has_headings = rows >= len(shown) + len(piles)
        self.rows = (
            [each for pile, ids in piles for each in (pile, *ids)] if has_headings else ["", *shown]
        )
        short, whole = name_columns(cards, False), name_columns(cards, True)
        has_gutter = not has_headings and columns >= GUTTER + short + LEAST_CELL * seats
        has_bracket = not has_headings and columns > short + seats
        self.gutter = GUTTER if has_gutter else int(has_bracket)
        room = columns - self.gutter
        self.whole_names = room >= whole + _CELL_BESIDE_WHOLE_NAMES * seats
        self.name = whole if self.whole_names else min(short, room - seats)
        self.cell = min((room - self.name) // seats, _WIDEST_CELL)
        self.is_ruled = self.cell >= LEAST_CELL - 1
        self.signs_in_a_cell = self.cell - 1 if self.cell > 1 else 1

    def at(self, row: int, column: int) -> tuple[str, Seat | None]:
        """The card at a place, or "", and the player whose column it is, if any."""
        card = self.rows[row] if row < len(self.rows) else ""
        seat = (column - self.gutter - self.name) // self.cell + 1
        is_a_card = card in self.cards.hints and seat <= self.seats
        return card if is_a_card else "", seat if seat > 0 else None


def name_columns(cards: Cards, whole: bool) -> int:
    return 3 + max(text_width(card.name if whole else card.short) for card in cards.hints.values())


def draw_sheets(view: MysteryView, voice: Voice, forms: tuple[Form, ...]) -> dict[Form, list[Line]]:
    sheet, names = view.sheet, tuple(voice.names.values())
    known = Verdicts(view.hand, sheet.out, sheet.answers), known_hands(view)
    return view.panel_cache.of(_sheets, forms, view.seat, names, *known, {**voice.marks})


def _sheets(
    forms: tuple[Form, ...],
    viewer: Seat | None,
    names: tuple[str, ...],
    verdicts: Verdicts,
    hands: Mapping[Seat, KnownHand],
    marks: Mapping[str, str],
) -> dict[Form, list[Line]]:
    cards, room = forms[0].cards, min(form.signs_in_a_cell for form in forms)
    marks = signs.own_signs(marks)
    columns = [_column(cards, seat, hand, marks, room) for seat, hand in hands.items()]

    def rows(form: Form) -> Iterator[Line]:
        yield _header(form, viewer, names)
        for card in form.rows[1:]:
            if card in cards.hints:
                cells = tuple(column[card] for column in columns)
                yield _row(form, card, verdicts.of(cards.bit(card)), marks.get(card, ""), cells)
            else:
                yield _heading(form, card)

    return {form: [*rows(form)] for form in forms}


def _column(
    cards: Cards, seat: Seat, hand: KnownHand, marks: Mapping[str, str], room: int
) -> dict[str, str]:
    """The signs in each of a player's cells: what is known, the reader's mark, then any clues."""
    cells = dict.fromkeys(cards.hints, "")
    cells |= dict.fromkeys(cards.ids(hand.lacks), signs.RULED_OUT.text)
    cells |= dict.fromkeys(cards.ids(hand.has), signs.HELD.text)
    for card in cells if marks else ():
        if mark := marks.get(own_marks.cell(card, seat)):
            cells[card] = (cells[card] + mark)[:room]
    for letter, clue in zip(ascii_uppercase, hand.has_one_of, strict=False):
        named = cards.ids(clue)
        if all(len(cells[card]) < room for card in named):  # part of a clue would be false
            cells |= {card: cells[card] + letter for card in named}
    return cells


def _sign(text: str, seat: Seat) -> Span:
    if text == signs.HELD.text:
        return Span(text, Style(seat_colour(seat)))
    if text == signs.RULED_OUT.text:
        return signs.RULED_OUT
    return Span(text, signs.CLUE if text.isalpha() else signs.MARKED)


def _cell(form: Form, shown: Line) -> Line:
    room = form.cell - 1 if form.is_ruled else form.cell
    centred = fit(line(" " * ((room - width(shown)) // 2), shown), room)
    return line(_DIVIDER, centred) if form.is_ruled else centred


@lru_cache(maxsize=1024)
def _row(form: Form, card: str, verdict: Verdicts, mark: str, cells: tuple[str, ...]) -> Line:
    hint = form.cards.hints[card]
    pile = form.cards.piles[hint.pile]
    if form.gutter == GUTTER:
        beside = f"{hint.pile.title() if card == pile[0] else '':>{GUTTER - 2}}│ "
    else:
        beside = {pile[0]: "╭", pile[-1]: "╰"}.get(card, "│")[: form.gutter]
    gutter = Span(beside, signs.PILE_STYLES[hint.pile])
    name = fit(entry(hint.name if form.whole_names else hint.short, verdict, mark), form.name)
    blank = () if form.is_ruled else (_UNKNOWN,)
    drawn = (
        _cell(form, [_sign(each, seat) for each in text] or blank)
        for seat, text in enumerate(cells, 1)
    )
    return CachedLine(fit(line(gutter, name, *drawn), form.columns))


def _pile_name(form: Form, pile: str) -> Line:
    if not pile:
        label = "Held by hat" if form.signs_in_a_cell < len("You") else "Held by"
        return fit(line(Span(label, FAINT)), form.gutter + form.name)
    name = line(Span(f"{pile.title()} ", signs.PILE_STYLES[pile]))
    return fit(name, form.gutter + form.name, RULE)


@lru_cache(maxsize=256)
def _heading(form: Form, pile: str) -> Line:
    rule = ("┼" if form.is_ruled else "─").ljust(form.cell, "─") * form.seats
    return CachedLine(fit(line(_pile_name(form, pile), Span(rule, FAINT)), form.columns))


@lru_cache(maxsize=128)
def _header(form: Form, viewer: Seat | None, names: tuple[str, ...]) -> Line:
    """Names the players if they can be told apart in a cell, or else shows their hats."""
    room, spans = form.signs_in_a_cell, [*_pile_name(form, form.rows[0])]
    texts = [head("You" if s == viewer else name, room) for s, name in enumerate(names, 1)]
    for seat, text in enumerate(texts, 1):
        hat = piece_sign(seat, viewer)
        if room < len("You") or texts.count(text) > 1:
            text = (hat if room > 1 else narrow_sign(hat)).text
        padded = fit(line(" " * ((room - text_width(text)) // 2), text), room)
        chip = Span("".join(span.text for span in padded), hat.style)
        spans += fit(line(" " if form.is_ruled else "", chip), form.cell)
    return CachedLine(fit(spans, form.columns))
