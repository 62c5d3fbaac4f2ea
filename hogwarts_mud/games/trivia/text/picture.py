"""What `map` shows: the board, and a key to all that is on it."""

from hogwarts_mud.engine.decision import Ask
from hogwarts_mud.engine.voice import Voice, piece_sign
from hogwarts_mud.games.trivia.board import CATEGORIES, SPELL
from hogwarts_mud.games.trivia.text.drawing import signs
from hogwarts_mud.games.trivia.text.drawing.geometry import SCALES, SMALLEST
from hogwarts_mud.games.trivia.text.drawing.phrases import packed
from hogwarts_mud.games.trivia.text.drawing.pieces import draw_board, move_ends
from hogwarts_mud.games.trivia.text.summaries import ways_out
from hogwarts_mud.games.trivia.view import TriviaView
from hogwarts_mud.text.layout import wrap
from hogwarts_mud.text.style import Line, Span, line

_LEAST_FOR_WALLS = 100  # columns; a narrower window is likely to be too short for a tall board
_TALLEST = 22  # rows
_HOW_TO_READ = (
    "Play goes clockwise round the ring, and each spoke leads to the Entrance Hall. "
    "A house is one step off its corner."
)


def picture(view: TriviaView, ask: Ask | None, voice: Voice, columns: int) -> list[Line]:
    fitting = (each for each in SCALES if each.columns <= columns and each.rows <= _TALLEST)
    suited = (each for each in fitting if columns >= _LEAST_FOR_WALLS or not each.has_walls)
    ends = move_ends(view, ask)
    board, mover = draw_board(view, voice, ends, next(suited, SMALLEST))
    entries = [
        line(Span(f" {signs.INITIALS[kind]} ", signs.STYLES[kind]), f" {name}")
        for kind, name in {**CATEGORIES, SPELL: "Draw a spell"}.items()
    ]
    entries += [line(piece_sign(s, view.seat), " ", voice.name(s, "You")) for s in view.seats]
    entries += [signs.start_key(mover, voice, view.last_move_skipped)] if mover else []
    entries += [signs.MOVE_END_KEY] if ends else []
    return [
        *board,
        *packed(entries, Span("  "), columns),
        *wrap(line(_HOW_TO_READ), columns),
        *wrap(line(ways_out(view.board)), columns),
    ]
