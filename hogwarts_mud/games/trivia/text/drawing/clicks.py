"""The command that a click on the panel gives."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from hogwarts_mud.engine.decision import Ask
from hogwarts_mud.games.trivia import asks
from hogwarts_mud.games.trivia.text.drawing.geometry import Scale, boxes
from hogwarts_mud.games.trivia.text.drawing.pieces import move_ends
from hogwarts_mud.games.trivia.text.drawing.question import CHOICE_LETTER
from hogwarts_mud.games.trivia.text.wording import SPELL_STYLE
from hogwarts_mud.games.trivia.view import TriviaView
from hogwarts_mud.text.layout import text_width
from hogwarts_mud.text.style import Row, Span, line


def clicked(
    view: TriviaView,
    ask: Ask | None,
    rows: Sequence[Row],
    scale: Scale | None,
    row: int,
    column: int,
) -> str:
    """`scale` is that of the board, if it is drawn."""
    if scale and row < scale.rows and column < scale.columns:
        at = boxes(view.board, scale)
        ends = (end for end in move_ends(view, ask) if at[end].holds(row, column))
        return next((f"move {end}" for end in ends), "")
    spells = {card.name: card for card in view.hand}
    for text, style in _back_from(rows[: row + 1], column) if row < len(rows) else ():
        if text.startswith("─"):  # a rule, where another part of the panel begins
            break
        if style == SPELL_STYLE and (card := spells.get(text)):
            needs_a_name = card.target == "player" and len(view.seats) > 2
            return f"cast {card.kind} " if needs_a_name else f"cast {card.kind}"
        if style == CHOICE_LETTER:
            return f"{'answer' if isinstance(ask, asks.Pick) else 'side'} {text.rstrip(') ')}"
    return ""


def _back_from(rows: Sequence[Row], column: int) -> Iterator[Span]:
    """The span at a column of the last row, and those before it in its pane, however it wraps."""
    passed = []
    for span in line(*rows[-1]):
        passed.append(span)
        column -= text_width(span.text)
        if column < 0:
            break
    else:
        return
    yield from reversed(passed)
    for row in takewhile(lambda row: len(row) == len(rows[-1]), reversed(rows[:-1])):
        yield from reversed(row[-1])
