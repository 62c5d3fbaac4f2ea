"""When a terminal's bell rings: for a turn, a `tell`, an invitation, or one's name in talk."""

import re
from collections.abc import Mapping

from hogwarts_mud.app.app import App
from hogwarts_mud.engine.events import TurnBegan
from hogwarts_mud.protocol import messages as m
from hogwarts_mud.runtime.rate_limits import TokenBucket
from hogwarts_mud.text.clean import fold
from hogwarts_mud.visits.visit import Visit

_RINGS_AT_ONCE, _SECONDS_A_RING = 3, 60  # for each cause, from all other people together


class Bell:
    def __init__(self, app: App) -> None:
        self._tables = app.tables
        # Apart, so that being talked about does not silence a `tell` or an invitation.
        self._direct, self._mentions = (
            TokenBucket(1 / _SECONDS_A_RING, app.clock, _RINGS_AT_ONCE * _SECONDS_A_RING)
            for _ in range(2)
        )
        self._new_turn = True  # since a decision was last put

    def rings_for(self, message: m.Message, visit: Visit) -> bool:
        """Takes each message that the visit is shown, in order."""
        match message:
            case m.Happened(event=TurnBegan()):
                self._new_turn = True
            case m.Asked(in_window=False) if self._new_turn:
                self._new_turn = False
                return visit.preferences.bell is True
            case m.Text(topic="invitation", data={"from": sender}):
                return not visit.ignores_name(sender) and _spend_a_ring(visit, self._direct)
            case m.Text(topic="said", data={"channel": "warn"}):
                return not visit.origin.operator  # even if they have turned it off
            case m.Text(topic="report"):
                return bool(visit.preferences.bell)
            case m.Text(topic="said", data=said) if said:
                rings = self._direct if said["channel"] == "tell" else self._mentions
                return self._is_addressed(visit, said) and _spend_a_ring(visit, rings)
        return False

    def _is_addressed(self, visit: Visit, said: Mapping[str, str]) -> bool:
        table = self._tables.of(visit)
        occupant = table.occupant(visit) if table else None
        names = {visit.name, occupant.name} if occupant else {visit.name}
        if said["speaker"] in (*names, visit.origin.operator):
            return False
        return said["channel"] == "tell" or any(_has_word(said["words"], each) for each in names)


def _spend_a_ring(visit: Visit, rings: TokenBucket) -> bool:
    if not visit.preferences.bell or rings.wait():
        return False
    rings.spend(1)
    return True


def _has_word(text: str, word: str) -> bool:
    text, word = fold(text), fold(word)
    return word in text and re.search(rf"(?<!\w){re.escape(word)}(?!\w)", text) is not None
