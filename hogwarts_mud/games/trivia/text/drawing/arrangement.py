"""How the board, the players and the question share a space."""

from functools import lru_cache
from typing import Literal

from hogwarts_mud.games.trivia.text.drawing.geometry import SCALES, SMALL, SMALLEST, Scale

_LEAST_BESIDE, _MOST_BESIDE = 32, 60  # columns for the players
_MARGIN = 9  # columns, for a key beside a small board
_LEAST_QUESTION = 4  # rows, with its rule
MOST_EACH = 5  # rows for a player
LEAST_FOR_SPELLS, _SPELL_ROWS = 2, 4  # rows, with their heading
_ALL_OF_A_PLAYER = 90  # characters under a name


class Arrangement:
    """`player_rows` includes those of the viewer's spells."""

    def __init__(
        self,
        scale: Scale,
        question_rows: int,
        players: Literal["beside", "below", "tab"],
        player_rows: int,
        columns: int,
        seats: int,
    ) -> None:
        self.scale, self.columns, self.question_rows = scale, columns, question_rows
        self.players, self.player_rows = players, player_rows
        spare = columns - scale.columns - 1
        self.player_columns = min(spare, _MOST_BESIDE) if players == "beside" else columns
        self.rows = scale.rows + question_rows + (player_rows + 1 if players == "below" else 0)
        self.has_margin = players != "beside" and spare >= _MARGIN and not scale.has_names
        self.needs_key = not (scale.has_names or self.has_margin)
        details = rows_for_each(player_rows, seats, has_spells=True) - 1
        self.needs_players_tab = details * self.player_columns < _ALL_OF_A_PLAYER


@lru_cache(maxsize=256)
def arrange(columns: int, rows: int, seats: int) -> Arrangement:
    """The largest board that leaves room for the rest; or the players go under a tab."""
    question = _LEAST_QUESTION + (0 if columns >= 120 else 1 if columns >= 64 else 3)
    most_below = 3 * seats + _SPELL_ROWS
    for scale in SCALES[:-1]:
        spare, under = columns - scale.columns, rows - scale.rows
        if spare > _LEAST_BESIDE and under >= (_LEAST_QUESTION if scale.has_walls else 0):
            return Arrangement(scale, min(question, under), "beside", scale.rows, columns, seats)
        below = min(under - question - 1, most_below)
        if scale.has_walls and spare >= 0 and below >= 2 * seats + _SPELL_ROWS:
            return Arrangement(scale, question, "below", below, columns, seats)
    scale = SMALL if SMALL.columns <= columns else SMALLEST
    under = rows - scale.rows
    below = max(min(under - question - 1, most_below), seats)
    if (left := under - below - 1) > _LEAST_QUESTION:
        return Arrangement(scale, min(question, left), "below", below, columns, seats)
    return Arrangement(scale, min(question, under), "tab", 0, columns, seats)


@lru_cache(maxsize=256)
def rows_for_each(rows: int, seats: int, has_spells: bool) -> int:
    """How many of a pane's rows each player has. The rest are for the viewer's spells."""
    for each in range(MOST_EACH, 1, -1):  # the more that each has, the more the spells must have
        if each * seats + (each + 1 if has_spells else 0) <= rows:
            return each
    return 1
