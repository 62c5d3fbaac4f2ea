"""The upper part of the screen: the board, the players, your spells and the question."""

from functools import lru_cache, partial
from itertools import repeat, zip_longest

from hogwarts_mud.engine.decision import Ask
from hogwarts_mud.engine.events import Seat
from hogwarts_mud.engine.panel import Panel, Space
from hogwarts_mud.engine.voice import Voice, piece_sign
from hogwarts_mud.games.trivia.text.drawing import signs
from hogwarts_mud.games.trivia.text.drawing.arrangement import (
    LEAST_FOR_SPELLS,
    MOST_EACH,
    Arrangement,
    arrange,
    rows_for_each,
)
from hogwarts_mud.games.trivia.text.drawing.clicks import clicked
from hogwarts_mud.games.trivia.text.drawing.pieces import draw_board, last_mover, move_ends
from hogwarts_mud.games.trivia.text.drawing.players import player_rows
from hogwarts_mud.games.trivia.text.drawing.question import (
    QuestionPane,
    heading_rule,
    question_pane,
)
from hogwarts_mud.games.trivia.text.drawing.spells import spell_rows
from hogwarts_mud.games.trivia.view import TriviaView
from hogwarts_mud.text.style import FAINT, CachedLine, Line, Row, Span, line

BOARD, PLAYERS, QUESTION = "board", "players", "question"
_GAP, _BLANK = CachedLine(line(" ")), ((),)
_MARGIN = 9  # columns, for a key beside a small board


def panel(view: TriviaView, ask: Ask | None, voice: Voice, space: Space) -> Panel:
    seats, columns = len(view.seats), space.columns
    plan = arrange(columns, space.rows, seats)
    question = question_pane(view, voice, columns, plan.question_rows)
    tabs = [BOARD] if plan.shows_all_of(seats) else [BOARD, PLAYERS]
    if question.heading is None:
        tabs.append(QUESTION)
    tab = space.tab if space.tab in tabs else _likeliest_tab(view, question)
    key: list[Line] = []
    if tab == BOARD:
        rows, key = _board_tab(view, ask, voice, columns, plan, question)
    elif tab == PLAYERS:
        rows = [*zip(_players_in_full(view, voice, columns, plan.rows))]
    else:
        rows = _question_rows(question_pane(view, voice, columns, space.rows), (), columns)
        if (spare := plan.rows - len(rows) - 1) >= seats + 2:
            rows += [(heading_rule((), (), columns),), *zip(_players(view, voice, columns, spare))]
    rows += [_BLANK] * (plan.rows - len(rows))
    click = partial(clicked, view, ask, rows, plan.scale if tab == BOARD else None)
    return Panel(rows, key, tabs, tab, click if view.seat else None)


def _likeliest_tab(view: TriviaView, question: QuestionPane) -> str:
    """The question, where it does not fit under the board: while open, and until a rival rolls."""
    if question.is_whole or question.heading or view.turn is None:
        return BOARD
    rival_to_roll = view.seat not in (None, view.turn) and view.rolls_left > 0
    return QUESTION if view.asked[-1].answer is None or rival_to_roll else BOARD


def _board_tab(
    view: TriviaView,
    ask: Ask | None,
    voice: Voice,
    columns: int,
    plan: Arrangement,
    question: QuestionPane,
) -> tuple[list[Row], list[Line]]:
    """The rows, and the key to their signs."""
    scale, ends = plan.scale, move_ends(view, ask)
    board = draw_board(view, voice, ends, scale)
    key: list[Line] = [signs.MOVE_END_KEY] if ends else []
    mover, seat = last_mover(view, ends), view.seat
    start = signs.start_key(mover, voice) if mover else ()
    beside: list[Line] = []
    if plan.players == "beside":
        beside = _players(view, voice, plan.player_columns, plan.player_rows)
    elif columns > scale.columns + _MARGIN and not scale.has_names:
        score = seat and (view.targets[seat] - view.charms_wanted(seat), view.targets[seat])
        beside = _margin(mover, seat, score)
    lacks_key = not scale.has_names and (plan.players == "beside" or not beside)
    if lacks_key:
        key = [*signs.SPACES_KEY[-1 if plan.players == "below" else 0 :], *key]
    rows: list[Row] = [*zip_longest(board, repeat(_GAP, len(beside)), beside, fillvalue=())]
    rows += _question_rows(question, start, columns)
    if start and question.heading is None:
        key.append(start)
    if plan.players == "below":
        rows += [_BLANK] * (scale.rows + plan.question_rows - len(rows))
        rows.append((heading_rule(signs.CATEGORIES_KEY if lacks_key else (), (), columns),))
        rows += zip(_players(view, voice, columns, plan.player_rows))
    return rows, key


def _question_rows(question: QuestionPane, note: Line, columns: int) -> list[Row]:
    rule = [] if question.heading is None else [heading_rule(question.heading, note, columns)]
    return [*zip([*rule, *question.rows])]


def _players(view: TriviaView, voice: Voice, columns: int, rows: int) -> list[Line]:
    lines = player_rows(view, voice, columns, rows_for_each(rows, len(view.seats), bool(view.seat)))
    return lines + _spells(view, columns, rows - len(lines))


def _players_in_full(view: TriviaView, voice: Voice, columns: int, rows: int) -> list[Line]:
    """As `_players`, but one with little to show leaves their rows to the others."""
    for each in range(MOST_EACH, 0, -1):
        lines = [row for row in player_rows(view, voice, columns, each) if row]
        if len(lines) <= rows - (LEAST_FOR_SPELLS if view.hand else 0):
            break
    return lines + _spells(view, columns, rows - len(lines))


def _spells(view: TriviaView, columns: int, rows: int) -> list[Line]:
    if view.seat is None or rows < LEAST_FOR_SPELLS:
        return []
    return view.panel_cache.of(spell_rows, view.board, tuple(view.hand), columns, rows)


@lru_cache(maxsize=256)
def _margin(mover: Seat | None, seat: Seat | None, score: tuple[int, int] | None) -> list[Line]:
    """The key and the viewer's score, for where the players do not fit beside the board."""
    lines = [*signs.SPACES_KEY, (), ()]
    if mover:
        lines[-2:] = (
            line(signs.start_sign(mover), Span(" moved", FAINT)),
            line(Span("from here", FAINT)),
        )
    if seat and score:
        lines += [
            line(piece_sign(seat, seat), " You:"),
            line("{} of {}".format(*score)),
            line("charms"),
        ]
    return lines
