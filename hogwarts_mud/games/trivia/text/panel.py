"""The upper part of the screen: the board, everyone's charms, your spells, and the question."""

from collections import Counter
from functools import lru_cache
from itertools import zip_longest

from hogwarts_mud.engine.decision import Ask
from hogwarts_mud.engine.events import Seat
from hogwarts_mud.engine.voice import Voice, piece_sign, seat_colour
from hogwarts_mud.games.trivia import asks, plans
from hogwarts_mud.games.trivia.board import ROWS, SIGNS, Board, House
from hogwarts_mud.games.trivia.cards import Card, Cards
from hogwarts_mud.games.trivia.text.picture import STYLES, WIDTH, draw_board
from hogwarts_mud.games.trivia.text.reports import charms_in_words
from hogwarts_mud.games.trivia.text.wording import SPELL_STYLE, rule
from hogwarts_mud.games.trivia.view import TriviaView
from hogwarts_mud.text.layout import clip, fit, head, wrap
from hogwarts_mud.text.style import (
    BOLD,
    FAINT,
    GOOD,
    PLAIN,
    TITLE,
    CachedLine,
    Line,
    Row,
    Span,
    Style,
    joined,
    line,
    page,
)

_RULE = Span("─", FAINT)
_GAP, _EMPTY_SLOT = CachedLine(line(" ")), Span("·", FAINT)
_QUESTION_ROWS = 2
_WIDE = 60  # columns beside the board
_SHORT = {"creatures": "Creatures", "folk": "Non-magic"}
_KEY = """
Play goes clockwise, and a spoke leads to the Entrance Hall. @ is your piece,
and a z after a name is a turn to be missed.
C is Magical Creatures, N Non-magic Folk, W Wizards, M Magic, P Places, * a spell.
Each house is a step off its corner. A detention area shows the rolls that free
you; >last is any above the previous player's. Charms go by letter, with a
capital for more than one:
"""


def _marks(view: TriviaView, ask: Ask | None) -> dict[str, int]:
    if not isinstance(ask, asks.Move) or view.seat is None:
        return {}
    ways = plans.ranked_routes(view, view.seat, ask.routes)
    return {way.end.place: number for number, way in enumerate(ways, 1)}


def board_with_key(view: TriviaView, ask: Ask | None) -> list[Line]:
    charms = ", ".join(f"{charm.sign} {charm.id}" for charm in view.cards.charms.values())
    return [*draw_board(view, _marks(view, ask)), *page(_KEY), line(f"{charms}.")]


def panel(view: TriviaView, ask: Ask | None, voice: Voice, columns: int) -> list[Row]:
    room, drawn = columns - WIDTH - 1, view.panel_cache
    side = [_heading(room), *(_player(view, voice, seat, room) for seat in view.seats)]
    if view.seat:
        side += drawn.of(_spells, view.board, view.hand.copy(), room, ROWS - len(side))
    board = draw_board(view, _marks(view, ask))
    rows: list[Row] = [*zip_longest(board, [_GAP] * ROWS, side, fillvalue=())]
    asked = view.asked[-1] if view.asked else None
    question = asked and (asked.question, asked.answer, asked.final, asked.category)
    name = asked and voice.name(asked.seat)
    return [*rows, *zip(drawn.of(_question, question, name, columns)), (_legend(columns),)]


def _name_columns(room: int) -> int:
    return 16 if room >= _WIDE else 9


@lru_cache(maxsize=32)
def _heading(room: int) -> Line:
    return clip([Span(" " * (_name_columns(room) + 8) + "Charms     Spells", FAINT)], room)


def _player(view: TriviaView, voice: Voice, seat: Seat, room: int) -> Line:
    words = charms_in_words(view, seat) if room >= _WIDE + 30 else ""
    name = _name(voice.names[seat], seat, seat == view.turn, view.turns_to_miss[seat] > 0, room)
    holdings = tuple(view.charms[seat]), view.targets[seat], view.spell_counts[seat]
    house = view.board.houses[view.houses[seat]]
    row = (piece_sign(seat, view.seat), *name, *_holdings(view.cards, house, *holdings))
    return clip((*row, Span(f"  {words}", FAINT)), room) if words else row


@lru_cache(maxsize=256)
def _name(name: str, seat: Seat, to_play: bool, misses_a_turn: bool, room: int) -> Line:
    columns, note = _name_columns(room), " z" if misses_a_turn else ""
    named = Span(head(name, columns - len(note)), Style(seat_colour(seat), reverse=to_play))
    return fit(line(" ", named, Span(note, BOLD)), columns + 1)


@lru_cache(maxsize=1024)
def _holdings(cards: Cards, house: House, held: tuple[str, ...], target: int, spells: int) -> Line:
    slots = [
        Span(charm.sign.upper() if held.count(key) > 1 else charm.sign, TITLE)
        if key in held
        else _EMPTY_SLOT
        for key, charm in cards.charms.items()
    ]
    score = min(len(set(held)), target)
    return line(
        Span(f" {house.name[:3]} ", Style(house.colour)),
        slots,
        Span(f"{f'{score}/{target}':>4} ", PLAIN if score < target else GOOD),
        Span(f"{spells or '':>2}", SPELL_STYLE),
    )


def _spells(board: Board, hand: list[Card], room: int, rows: int) -> list[Line]:
    counts = Counter(card.kind for card in hand)
    cards = {card.kind: card for card in hand}.values()
    copies = {kind: f" ×{count}" for kind, count in counts.items() if count > 1}
    names = [Span(card.name + copies.get(card.kind, ""), SPELL_STYLE) for card in cards]
    described = [
        line(name, Span(f" {rule(board, card)}", FAINT))
        for name, card in zip(names, cards, strict=True)
    ]
    wrapped = [row for each in described for row in wrap(each, room, indent=2)]
    fitting = (each for each in (wrapped, described) if len(each) < rows)
    shown = next(fitting, wrap(joined(", ", names), room))
    heading = Span("Your spells" if names else "No spells: each * gives you one", FAINT)
    lines = [(), line(heading), *shown] if len(shown) < rows - 1 else [line(heading), *shown]
    return [CachedLine(clip(each, room)) for each in lines[:rows]]


@lru_cache(maxsize=32)
def _legend(columns: int) -> Line:
    keys = (
        line(Span(f" {sign} ", STYLES[kind]), Span(f" {_SHORT.get(kind, kind.title())} ", FAINT))
        for sign, kind in SIGNS.items()
    )
    return CachedLine(fit(line(_RULE, " ", *keys), columns, _RULE))


@lru_cache(maxsize=64)
def _question(
    asked: tuple[str, str | None, bool, str | None] | None, name: Span | None, columns: int
) -> list[Line]:
    text: Line = ()
    heading: Line = ()
    if asked and name:
        question, answer, final, category = asked
        text = line(Span(question, BOLD if answer is None else FAINT))
        if answer:
            text = line(text, Span(" » ", FAINT), Span(answer, BOLD))
        title = " · ".join(filter(None, ["Final question" if final else "", category]))
        heading = line(Span(f" {title or 'Question'}", TITLE if answer is None else FAINT))
        heading = line(heading, Span(" for ", FAINT), name, " ")
    rows = wrap(text, columns)
    if len(rows) > _QUESTION_ROWS:  # the log has all of it
        rows = [rows[0], line(clip(rows[1], columns - 3), "...")]
    rows += [()] * (_QUESTION_ROWS - len(rows))
    return [fit(line(_RULE, heading), columns, _RULE), *rows]
