"""The upper part of the screen: the board, the players, your spells and the question."""

from collections.abc import Sequence
from functools import partial
from itertools import zip_longest

from hogwarts_mud.engine.decision import Ask
from hogwarts_mud.engine.panel import Panel, Space
from hogwarts_mud.engine.voice import Voice
from hogwarts_mud.games.trivia.text.drawing import sidebar, signs
from hogwarts_mud.games.trivia.text.drawing.arrangement import (
    LEAST_FOR_SPELLS,
    Arrangement,
    arrange,
)
from hogwarts_mud.games.trivia.text.drawing.clicks import clicked
from hogwarts_mud.games.trivia.text.drawing.pieces import draw_board, move_ends
from hogwarts_mud.games.trivia.text.drawing.question import (
    QuestionPane,
    heading_rule,
    question_pane,
)
from hogwarts_mud.games.trivia.view import TriviaView
from hogwarts_mud.text.style import CachedLine, Line, Row, line

BOARD, PLAYERS, QUESTION = "board", "players", "question"
_ROOM_FOR_THE_KEY = 80  # columns, with four tabs
_GAP, _BLANK = CachedLine(line(" ")), ((),)


def panel(view: TriviaView, ask: Ask | None, voice: Voice, space: Space) -> Panel:
    plan = arrange(space.columns, space.rows, len(view.seats))
    question = question_pane(view, voice, space.columns, plan.question_rows)
    tabs = [BOARD, PLAYERS] if plan.needs_players_tab else [BOARD]
    if question.heading is None:
        tabs.append(QUESTION)
    tab = space.tab if space.tab in tabs else _likeliest_tab(view, question)
    key: list[Line] = []
    if tab == BOARD:
        rows, key = _board_tab(view, ask, voice, plan, question)
    elif tab == PLAYERS:
        rows = [*zip(sidebar.players_in_full(view, voice, space.columns, plan.rows))]
    else:
        rows = _question_tab(view, voice, plan, space)
    rows += [_BLANK] * (plan.rows - len(rows))
    click = partial(clicked, view, ask, rows, plan.scale if tab == BOARD else None)
    return Panel(rows, key, tabs, tab, click if view.seat else None)


def _likeliest_tab(view: TriviaView, question: QuestionPane) -> str:
    """The question, where it does not fit under the board: while open, and until a rival rolls."""
    if not question.is_cut or view.turn is None:
        return BOARD
    rival_to_roll = view.seat not in (None, view.turn) and view.rolls_left > 0
    return QUESTION if view.asked[-1].answer is None or rival_to_roll else BOARD


def _board_tab(
    view: TriviaView, ask: Ask | None, voice: Voice, plan: Arrangement, question: QuestionPane
) -> tuple[list[Row], list[Line]]:
    """The rows, and the key to those of their signs that they do not explain themselves."""
    ends = move_ends(view, ask)
    board, mover = draw_board(view, voice, ends, plan.scale)
    beside: Sequence[Line] = ()
    if plan.players == "beside":
        beside = sidebar.players_and_spells(view, voice, plan.player_columns, plan.player_rows)
    elif plan.has_margin:
        beside = sidebar.margin(view, mover)
    rows: list[Row] = [*zip_longest(board, [_GAP] * len(beside), beside, fillvalue=())]

    key = [*signs.SPACES_KEY] if plan.needs_key else []
    if key and plan.players == "beside" and plan.columns >= _ROOM_FOR_THE_KEY:
        key = [signs.WHOLE_KEY]  # set closer, so that all of it fits
    start = signs.start_key(mover, voice, view.last_move_skipped) if mover else ()
    if question.heading is not None:
        rows.append((heading_rule(question.heading, start, plan.columns),))
    rows += zip(question.rows)
    if plan.players == "below":
        rows += [_BLANK] * (plan.scale.rows + plan.question_rows - len(rows))
        rows.append((heading_rule(signs.CATEGORIES_KEY if key else (), (), plan.columns),))
        rows += zip(sidebar.players_and_spells(view, voice, plan.columns, plan.player_rows))
        key = key[-1:]
    if plan.scale.has_short_names:
        key += signs.SHORT_NAMES_KEY
    if ends:
        key.append(signs.MOVE_END_KEY)
    if start and question.heading is None:
        key.append(start)
    return rows, key


def _question_tab(view: TriviaView, voice: Voice, plan: Arrangement, space: Space) -> list[Row]:
    """The question, which may take all of the space, and the players if it leaves room."""
    heading, text, _ = question_pane(view, voice, space.columns, space.rows)
    lines = [*text] if heading is None else [heading_rule(heading, (), space.columns), *text]
    if (spare := plan.rows - len(lines) - 1) >= len(view.seats) + LEAST_FOR_SPELLS:
        lines.append(heading_rule((), (), space.columns))
        lines += sidebar.players_and_spells(view, voice, space.columns, spare)
    return [*zip(lines)]
