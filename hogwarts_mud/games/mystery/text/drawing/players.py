"""The players with their hats and hands, and a row for the Hint Deck and the dice."""

from functools import lru_cache
from typing import NamedTuple

from hogwarts_mud.engine.events import Seat
from hogwarts_mud.engine.voice import Voice, piece_sign, seat_colour
from hogwarts_mud.games.mystery.events import CREST_FACE
from hogwarts_mud.games.mystery.text.drawing.signs import PROTECTED
from hogwarts_mud.games.mystery.view import MysteryView
from hogwarts_mud.text.layout import fit, head, text_width, width
from hogwarts_mud.text.style import FAINT, PLAIN, CachedLine, Line, Span, Style, counted, line

_DIE = Style("black", "white", bold=True)
_LEAST_OF_A_NAME, _WIDEST = 6, 50


class _Player(NamedTuple):
    seat: Seat
    name: str
    cards: int | None  # None once expelled
    is_protected: bool
    is_to_play: bool


def _grid(seats: int, rows: int, columns: int) -> tuple[int, int]:
    """How many players are in a row, and the width of each."""
    across = -(-seats // rows)
    return across, min(columns // across, _WIDEST)


def player_at(seats: int, rows: int, columns: int, row: int, column: int) -> Seat | None:
    across, cell = _grid(seats, rows, columns)
    seat = row * across + column // cell + 1
    return seat if column < across * cell and seat <= seats else None


def draw_players(view: MysteryView, voice: Voice, rows: int, columns: int) -> list[Line]:
    hands, hats, safe, turn = view.hand_sizes, view.hats, view.protected, view.turn
    across, cell = _grid(len(hands), rows, columns)
    players = [
        (seat, name, hands[seat] if seat in hats else None, seat == safe, seat == turn)
        for seat, name in voice.names.items()
    ]
    own = (view.seat - 1) // across if view.seat else None  # every viewer shares the other rows
    return [
        _row(view.seat if row == own else None, cell, columns, *players[row * across :][:across])
        for row in range(rows)
    ]


@lru_cache(maxsize=4096)
def _row(
    viewer: Seat | None, cell: int, columns: int, *players: tuple[Seat, str, int | None, bool, bool]
) -> Line:
    cells = (fit(_entry(_Player(*player), viewer, cell - 1), cell) for player in players)
    return CachedLine(fit(line(*cells), columns))


def _entry(player: _Player, viewer: Seat | None, columns: int) -> Line:
    """Says as much as fits. A long name is cut before the number of cards is left out."""
    room, whole = columns - 3, text_width(player.name)
    *wordy, short, least = _notes(player)
    fitting = [note for note in wordy if whole + width(note) <= room]
    fitting += [short] if min(whole, _LEAST_OF_A_NAME) + width(short) <= room else []
    note = fitting[0] if fitting else least
    hat = Span("  ") if player.cards is None else piece_sign(player.seat, viewer)
    style = Style(seat_colour(player.seat), reverse=player.is_to_play)
    return line(hat, " ", Span(head(player.name, room - width(note)), style), note)


def _notes(player: _Player) -> list[Line]:
    """What may follow a name, the longest first."""
    if player.cards is None:
        return [line(Span(text, FAINT)) for text in (" expelled", " out", " out")]
    cards = Span(f" {counted(player.cards, 'card')}", FAINT)
    if not player.is_protected:
        return [line(cards), ()]
    safe = [line(cards, Span(text, FAINT)) for text in (", safe from the Ghost", ", Ghost-proof")]
    return [*safe, line(cards, PROTECTED), line(PROTECTED)]


def draw_status(view: MysteryView, columns: int) -> list[Line]:
    return _status(view.deck_size, view.dice if view.turn else (), columns)


@lru_cache(maxsize=2048)
def _status(deck_size: int, dice: tuple[int, ...], columns: int) -> list[Line]:
    deck = Span(f"Hint Deck: {deck_size or 'empty'}".ljust(16), PLAIN if deck_size else FAINT)
    faces = [Span("crest" if die == CREST_FACE else f" {die} ", _DIE) for die in dice]
    rolled = line("  Dice", *(line(" ", face) for face in faces)) if dice else ()
    if len(deck.text) + width(rolled) > columns:
        rolled = rolled[1:]
    return [CachedLine(fit(line(deck, rolled), columns))]
