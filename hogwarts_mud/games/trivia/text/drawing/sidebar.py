"""The players above the viewer's spells, or in a narrow margin the key and the viewer's score."""

from functools import lru_cache

from hogwarts_mud.engine.events import Seat
from hogwarts_mud.engine.voice import Voice, piece_sign
from hogwarts_mud.games.trivia.text.drawing.arrangement import (
    LEAST_FOR_SPELLS,
    MOST_EACH,
    rows_for_each,
)
from hogwarts_mud.games.trivia.text.drawing.players import player_rows
from hogwarts_mud.games.trivia.text.drawing.signs import SPACES_KEY, start_sign
from hogwarts_mud.games.trivia.text.drawing.spells import spell_rows
from hogwarts_mud.games.trivia.view import TriviaView
from hogwarts_mud.text.style import FAINT, Line, Span, counted, line


def players_and_spells(view: TriviaView, voice: Voice, columns: int, rows: int) -> list[Line]:
    """Every player has the same number of rows, so that none shifts during a game."""
    lines = player_rows(view, voice, columns, rows_for_each(rows, len(view.seats), bool(view.seat)))
    return lines + _spells(view, columns, rows - len(lines))


def players_in_full(view: TriviaView, voice: Voice, columns: int, rows: int) -> list[Line]:
    """A player with little to show leaves their rows to the others."""
    for each in range(MOST_EACH, 0, -1):
        lines = [row for row in player_rows(view, voice, columns, each) if row]
        if len(lines) <= rows - (LEAST_FOR_SPELLS if view.hand else 0):
            break
    return lines + _spells(view, columns, rows - len(lines))


def _spells(view: TriviaView, columns: int, rows: int) -> list[Line]:
    if view.seat is None or rows < LEAST_FOR_SPELLS:
        return []
    return view.panel_cache.of(spell_rows, view.board, tuple(view.hand), columns, rows)


def margin(view: TriviaView, mover: Seat | None) -> tuple[Line, ...]:
    """`mover` is the seat whose last start is marked on the board."""
    if (seat := view.seat) is None:
        return _key(mover)
    return _key(mover) + _score(seat, len(set(view.charms[seat])), view.targets[seat])


@lru_cache(maxsize=8)
def _key(mover: Seat | None) -> tuple[Line, ...]:
    if mover is None:
        return *SPACES_KEY, (), ()
    moved = line(start_sign(mover), Span(" moved", FAINT))
    return *SPACES_KEY, moved, line(Span("from here", FAINT))


@lru_cache(maxsize=256)
def _score(seat: Seat, held: int, target: int) -> tuple[Line, ...]:
    you = line(piece_sign(seat, seat), " You:")
    return you, line(counted(held, "charm")), line(f"{target} needed")
