"""Which questions may be drawn next."""

from collections.abc import Callable

from hogwarts_mud.games.trivia.rules.state import State
from hogwarts_mud.questions.question import DIFFICULTIES


def candidates(state: State, category: str, final: bool) -> list[int]:
    """The pile's best questions. Each preference only breaks the ties of the one before."""
    box, pile = state.box, state.box.piles[category]
    prefers_hard = final and not (state.first_edition or state.is_lesson)
    if not state.first_edition:
        pile = _least(pile, box.lacks_choices)
    if prefers_hard or state.is_lesson:
        pile = _least(pile, box.needs_choices)
    pile = _least(pile, state.times_asked.__getitem__)
    if prefers_hard or state.is_lesson:
        sign = -1 if prefers_hard else 1
        pile = _least(pile, lambda n: sign * DIFFICULTIES.index(box.question(n).difficulty))
    return _least(pile, state.familiarity.__getitem__) if state.familiarity else pile


def _least(pile: list[int], measure: Callable[[int], int]) -> list[int]:
    measures = list(map(measure, pile))
    least = min(measures)
    return [number for number, each in zip(pile, measures, strict=True) if each == least]
