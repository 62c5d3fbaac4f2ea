"""The upper part of the screen: the board, and beside it the checklist and the players.

Each part is cached by the few values that it shows, since a move changes few of them.
"""

from functools import lru_cache
from itertools import zip_longest
from typing import TypeAlias

from hogwarts_mud.engine.decision import Ask
from hogwarts_mud.engine.events import Seat
from hogwarts_mud.engine.voice import Voice, piece_sign, seat_colour
from hogwarts_mud.games.mystery.board import Board
from hogwarts_mud.games.mystery.cards import FACULTY, PILES, Cards
from hogwarts_mud.games.mystery.checklist import Sheet
from hogwarts_mud.games.mystery.text.picture import GHOST, IN_REACH, WIDTH, draw_board, passage_sign
from hogwarts_mud.games.mystery.view import MysteryView
from hogwarts_mud.text.layout import fit, head, text_width, width
from hogwarts_mud.text.style import (
    BOLD,
    FAINT,
    GOOD,
    PLAIN,
    CachedLine,
    Line,
    Row,
    Span,
    Style,
    counted,
    line,
    page,
)

_Cells: TypeAlias = tuple[tuple[str, int], ...]  # each a card or a heading, and its width
_Marks: TypeAlias = tuple[tuple[str, str], ...]
_Hand: TypeAlias = tuple[str, Seat, Span | None, int]  # with no hat once expelled
_NARROW, _WIDE = (9, 13, 10), (18, 24, 21)  # the culprit, spell and victim columns
_PILE_STYLES = {  # the colours of the cards' borders
    pile: Style(ink, bold=True)
    for pile, ink in zip(PILES, ("magenta", "yellow", "red", "blue"), strict=True)
}
_MARKED, _MARK_SIGNS = Style("magenta"), {"no": "-", "yes": "+"}
_MINE = Style("cyan")
_RULE = Span("─", FAINT)
_NO_BOARD = fit((), WIDTH)
_KEY = """
@ is your hat, ▲ another's, and Gh the Ghost. • marks the squares in reach.
A gap in a wall is a door, and a room in reach has a double wall.
Hats start on the Crest. ≡≡ are stairs to the passageways upstairs.
× and a letter is a passage that the green card of that colour will open.
Then = is a bridge, and the two » of one colour are a single step apart.
"""


def board_with_key(view: MysteryView, ask: Ask | None) -> list[Line]:
    return [*draw_board(view, ask), *page(_KEY)]


def panel(view: MysteryView, ask: Ask | None, voice: Voice, columns: int) -> list[Row]:
    room, board, drawn = columns - WIDTH, view.board, view.panel_cache
    widths = _WIDE if room >= sum(_WIDE) else _NARROW
    known = view.hand, view.sheet.out, tuple(voice.marks.items())
    cell = min(room, sum(_WIDE)) // 2
    hats = {seat: piece_sign(seat, view.seat) for seat in view.hats}
    hands = [(name, s, hats.get(s), view.hand_sizes[s]) for s, name in voice.names.items()]
    side = [
        _top_row(view.deck_size, sum(widths) // 2),
        *drawn.of(_checklist, board, view.cards, widths, *known),
        *drawn.of(_players, hands, view.protected, view.turn, cell),
    ]
    left = draw_board(view, ask)
    rows = zip_longest([*left, *[_NO_BOARD] * (len(side) - len(left))], side, fillvalue=())
    return [*rows, (_legend(board, view.opened, view.seat, columns),)]


def _checklist(
    board: Board, cards: Cards, widths: tuple[int, ...], hand: int, out: int, marks: _Marks
) -> list[Line]:
    answers, wide = Sheet(cards, out).answers, widths is _WIDE
    return [
        _row(board, cards, cells, wide, hand & mask, out & mask, answers & mask, marks)
        for cells, mask in _grid(cards, widths)
    ]


@lru_cache(maxsize=256)
def _top_row(deck_size: int, half: int) -> Line:
    deck = Span(f"Hint Deck: {deck_size or 'empty'}", PLAIN if deck_size else FAINT)
    return CachedLine(line(fit([Span("Faculty", _PILE_STYLES[FACULTY])], half), deck))


@lru_cache(maxsize=32)
def _grid(cards: Cards, widths: tuple[int, ...]) -> list[tuple[_Cells, int]]:
    """The checklist's rows, each with its set of cards."""
    half, faculty = sum(widths) // 2, cards.piles[FACULTY]
    rows: list[_Cells] = [
        ((a, half), (b, half)) for a, b in zip(faculty[:4], faculty[4:], strict=True)
    ]
    headings = [pile.title() for pile in PILES[1:]]
    for names in (headings, *zip(*(cards.piles[pile] for pile in PILES[1:]), strict=True)):
        rows.append(tuple(zip(names, widths, strict=True)))
    return [(row, cards.mask([name for name, _ in row if name in cards.hints])) for row in rows]


@lru_cache(maxsize=2048)
def _row(
    board: Board,
    cards: Cards,
    cells: _Cells,
    wide: bool,
    hand: int,
    out: int,
    answers: int,
    marks: _Marks,
) -> Line:
    def entry(card: str) -> Line:
        if card not in cards.hints:
            return line(Span(card, _PILE_STYLES[card.lower()]))
        hint, bit = cards.hints[card], cards.bit(card)
        name = hint.name if wide and hint.room is None else hint.short
        room = Span(f" {board.rooms[hint.room].label}" if wide and hint.room else "", FAINT)
        if bit & hand:
            return line(Span(f"■ {name}", _MINE), room)
        if bit & out:
            return line(Span(f"× {name}", FAINT), room)
        if bit & answers:
            return line(Span(f"✓ {name}", GOOD), room)
        if mark := dict(marks).get(card):
            return line(Span(f"{_MARK_SIGNS.get(mark.lower(), '*')} {name}", _MARKED), room)
        return line(Span("? ", BOLD), name, room)

    return CachedLine(span for card, columns in cells for span in fit(entry(card), columns))


def _players(hands: list[_Hand], safe: Seat | None, turn: Seat | None, columns: int) -> list[Line]:
    cells = [_player(*hand, hand[1] == safe, hand[1] == turn, columns) for hand in hands]
    rows = [line(*cells[first : first + 2]) for first in range(0, len(cells), 2)]
    return [(), *rows] if len(rows) < 3 else rows


@lru_cache(maxsize=256)
def _player(
    name: str, seat: Seat, hat: Span | None, cards: int, safe: bool, to_play: bool, columns: int
) -> Line:
    status = " safe" if safe else ""
    note = f" {counted(cards, 'card')}{status}" if hat else " out"
    if hat and len(name + note) > columns - 4:
        note = f" {cards}{status}"
    name = head(name, columns - 4 - len(note))
    named = Span(name, Style(seat_colour(seat), reverse=to_play))
    gap = " " * (columns - 3 - text_width(name) - len(note))
    return line(hat or Span(f" {seat}", FAINT), " ", named, Span(note, FAINT), gap)


@lru_cache(maxsize=512)
def _legend(board: Board, opened: frozenset[str], seat: Seat | None, columns: int) -> Line:
    def key(sign: Span, meaning: str) -> Line:
        return line(" ", sign, Span(f" {meaning} ", FAINT))

    you = key(piece_sign(seat, seat), "you") if seat else ()
    left = line(_RULE, you, key(GHOST, "Ghost"), key(IN_REACH, "reach") if seat else ())
    passages = board.passages.values()
    shut = [passage for passage in passages if passage.id not in opened]
    secrets = [passage for passage in passages if passage not in shut and passage.kind == "secret"]
    for examples, meaning in ((shut, "shut"), (secrets, "hop")):
        left = line(left, key(passage_sign(opened, examples[0]), meaning) if examples else ())
    mine = key(Span("■", _MINE), "yours") if seat else ()
    marks = (key(Span("?", BOLD), "maybe"), key(Span("×", FAINT), "no"), mine)
    right = line(*marks, key(Span("✓", GOOD), "yes"))
    start = min(WIDTH - 1, columns - width(right))
    return CachedLine(fit(line(fit(left, start, _RULE), right), columns, _RULE))
