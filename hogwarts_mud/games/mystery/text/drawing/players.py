"""The players with their hats and hands, and a row for the Hint Deck and the dice."""

from functools import lru_cache
from typing import NamedTuple

from hogwarts_mud.engine.events import Seat
from hogwarts_mud.engine.voice import Voice, piece_sign, seat_colour
from hogwarts_mud.games.mystery.events import CREST_FACE
from hogwarts_mud.games.mystery.view import MysteryView
from hogwarts_mud.text.layout import fit, head, text_width, width
from hogwarts_mud.text.programs import keeping_label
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
        (seat, voice.shown(seat), hands[seat] if seat in hats else None, seat == safe, seat == turn)
        for seat in voice.names
    ]
    own = (view.seat - 1) // across if view.seat else None  # every viewer shares the other rows
    return [
        _row(view.seat if row == own else None, cell, columns, *players[row * across :][:across])
        for row in range(rows)
    ]


@lru_cache(maxsize=1024)
def _row(
    viewer: Seat | None, cell: int, columns: int, *players: tuple[Seat, str, int | None, bool, bool]
) -> Line:
    cells = (fit(_entry(_Player(*player), viewer, cell - 1), cell) for player in players)
    return CachedLine(fit(line(*cells), columns))


def _entry(player: _Player, viewer: Seat | None, columns: int) -> Line:
    """Says as much as fits. A long name is cut before the number of cards is left out."""
    room, whole = columns - 3, text_width(player.name)
    *wordy, short = _notes(player)
    fitting = [note for note in wordy if whole + len(note) <= room]
    fitting += [short] if min(whole, _LEAST_OF_A_NAME) + len(short) <= room else []
    note = fitting[0] if fitting else " out" if player.cards is None else ""
    hat = Span("  ") if player.cards is None else piece_sign(player.seat, viewer)
    colour = seat_colour(player.seat)
    style = Style("black", colour) if player.is_to_play else Style(colour)
    name = head(keeping_label(player.name, room - len(note)), room - len(note))
    return line(hat, " ", Span(name, style), Span(note, FAINT))


def _notes(player: _Player) -> list[str]:
    """What may follow a name, the longest first."""
    if player.cards is None:
        return [" expelled"]
    cards = f" {counted(player.cards, 'card')}"
    if not player.is_protected:
        return [cards]
    return [f"{cards}, safe from the Ghost", f"{cards}, Ghost-proof", " Ghost-proof", " Gh-proof"]


def draw_status(view: MysteryView, columns: int) -> list[Line]:
    return _status(view.deck_size, view.dice if view.turn else (), columns)


@lru_cache(maxsize=512)
def _status(deck_size: int, dice: tuple[int, ...], columns: int) -> list[Line]:
    deck = f"Hint Deck: {deck_size or 'empty'}".ljust(16)
    faces = [Span("crest" if die == CREST_FACE else f" {die} ", _DIE) for die in dice]
    rolled = line("  Dice", *(line(" ", face) for face in faces)) if dice else ()
    if len(deck) + width(rolled) > columns:
        deck = deck.removeprefix("Hint ")
    return [CachedLine(fit(line(Span(deck, PLAIN if deck_size else FAINT), rolled), columns))]
