"""How the board, the players and the question share a space."""

from functools import lru_cache
from typing import Literal, NamedTuple

from hogwarts_mud.games.trivia.text.drawing.geometry import SCALES, SMALL, SMALLEST, Scale

_LEAST_BESIDE, _MOST_BESIDE = 32, 60  # columns for the players
_LEAST_QUESTION = 4  # rows, with its rule
MOST_EACH = 4  # rows for a player
LEAST_FOR_SPELLS, _SPELL_ROWS = 2, 4  # rows, with their heading
_ALL_OF_A_PLAYER = 90  # characters under a name


class Arrangement(NamedTuple):
    scale: Scale
    question_rows: int
    players: Literal["beside", "below", "tab"]
    player_columns: int
    player_rows: int  # with the spells

    def shows_all_of(self, seats: int) -> bool:
        """Whether the players have room for everything, and so need no tab."""
        details = rows_for_each(self.player_rows, seats, has_spells=True) - 1
        return details * self.player_columns >= _ALL_OF_A_PLAYER

    @property
    def rows(self) -> int:
        below = self.player_rows + 1 if self.players == "below" else 0
        return self.scale.rows + self.question_rows + below


@lru_cache(maxsize=256)
def arrange(columns: int, rows: int, seats: int) -> Arrangement:
    """The largest board that leaves room for the rest; or the players go under a tab."""
    question = _LEAST_QUESTION + (0 if columns >= 120 else 1 if columns >= 64 else 3)
    for scale in SCALES[:-1]:
        beside, under = columns - scale.columns - 1, rows - scale.rows
        if beside >= _LEAST_BESIDE and under >= (_LEAST_QUESTION if scale.has_walls else 0):
            width = min(beside, _MOST_BESIDE)
            return Arrangement(scale, min(question, under), "beside", width, scale.rows)
        below = min(under - question - 1, 3 * seats + _SPELL_ROWS)
        if scale.has_walls and scale.columns <= columns and below >= 2 * seats + _SPELL_ROWS:
            return Arrangement(scale, question, "below", columns, below)
    small = SMALL if SMALL.columns <= columns else SMALLEST
    under = rows - small.rows
    below = max(min(under - question - 1, 3 * seats + _SPELL_ROWS), seats)
    if under - below - 1 > _LEAST_QUESTION:
        return Arrangement(small, min(question, under - below - 1), "below", columns, below)
    return Arrangement(small, min(question, under), "tab", 0, 0)


def rows_for_each(rows: int, seats: int, has_spells: bool) -> int:
    """How many of a pane's rows each player has. The rest are for the viewer's spells."""
    kept = max(LEAST_FOR_SPELLS, min(rows // 4 + 1, _SPELL_ROWS)) if has_spells else 0
    return min(max((rows - kept) // seats, 1), MOST_EACH)
