"""How hard a case is: the hardest kind of step that it needs, and the effort of all its steps."""

from collections.abc import Iterable
from typing import NamedTuple

from hogwarts_mud.games.case.solver import Rule, Step

_EFFORT = {Rule.NOBODY: 1, Rule.ONE_OF: 2, Rule.FULL: 3, Rule.ELSEWHERE: 4, Rule.FILL: 4}


class Level(NamedTuple):
    needs: Rule  # it cannot be solved without a step at least this hard
    hardest: Rule
    effort: range
    advice: str


_CROSS_OFF = "Cross off each card that you were shown. One of each kind will be left."
_NOBODY = "A card that nobody has is under the trapdoor."
_ONE_OF = "If someone showed one of four cards, and cannot have three, they have the other."
_COUNT = "Count hands too: someone whose three cards you know has no others."
LEVELS = {
    1: Level(Rule.LAST, Rule.LAST, range(1), _CROSS_OFF),
    2: Level(Rule.NOBODY, Rule.NOBODY, range(2, 3), _NOBODY),
    3: Level(Rule.ONE_OF, Rule.ONE_OF, range(4, 6), _ONE_OF),
    4: Level(Rule.ONE_OF, Rule.ONE_OF, range(6, 9), _ONE_OF),
    5: Level(Rule.FULL, Rule.FULL, range(9, 12), _COUNT),
    6: Level(Rule.FULL, Rule.FILL, range(13, 16), _COUNT),
    7: Level(Rule.ELSEWHERE, Rule.FILL, range(17, 30), _COUNT),
}


def effort(chain: Iterable[Step]) -> int:
    """Reading the record and crossing off count for nothing."""
    return sum(_EFFORT.get(step.rule, 0) for step in chain)
