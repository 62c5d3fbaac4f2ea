"""The viewer's spells, with what they do if there is room."""

from collections import Counter
from functools import lru_cache
from itertools import chain

from hogwarts_mud.games.trivia.board import Board
from hogwarts_mud.games.trivia.cards import Card
from hogwarts_mud.games.trivia.text.drawing.phrases import cut, packed
from hogwarts_mud.games.trivia.text.wording import SPELL_STYLE, rule
from hogwarts_mud.text.layout import fit, wrap
from hogwarts_mud.text.style import BOLD, FAINT, RULE, CachedLine, Line, Span, line

_DOT = Span(" · ", FAINT)
_NO_SPELLS = line(Span("None yet. Spell spaces give one.", FAINT))


@lru_cache(maxsize=1024)
def spell_rows(board: Board, hand: tuple[Card, ...], columns: int, rows: int) -> list[Line]:
    counts = Counter(card.kind for card in hand)
    cards = {card.kind: card for card in hand}.values()
    names = [
        line(Span(card.name, SPELL_STYLE), f" ×{n}" if (n := counts[card.kind]) > 1 else "")
        for card in cards
    ]
    described = [
        wrap(line(name, f": {rule(board, card)}"), columns, indent=2)
        for name, card in zip(names, cards, strict=True)
    ]
    for brief in range(len(names) + 1):  # the oldest are the first to go by name alone
        lines = [*packed(names[:brief], _DOT, columns), *chain(*described[brief:])]
        if len(lines) < rows:
            break
    return [_heading(columns), *map(CachedLine, cut(lines or [_NO_SPELLS], columns, rows - 1))]


@lru_cache(maxsize=64)
def _heading(columns: int) -> Line:
    return CachedLine(fit(line(RULE, Span(" Your spells ", BOLD)), columns, RULE))
