"""The one decision of a case."""

from dataclasses import dataclass

from hogwarts_mud.engine.decision import PASS, Action, Ask
from hogwarts_mud.games.mystery.cards import PILES, Cards
from hogwarts_mud.games.mystery.text.naming import USAGE
from hogwarts_mud.text.refusals import Illegal


@dataclass(frozen=True)
class Accuse(Ask):
    kind = "accuse"
    cards: Cards

    def check(self, action: Action) -> None:
        is_whole = action.verb == "accuse" and self.cards.one_of_each(action.args, PILES)
        if not is_whole and action != PASS:
            raise Illegal(f"Name one card of each kind: `{USAGE['accuse']}`. `pass` gives up.")

    def default(self) -> Action:
        return PASS
