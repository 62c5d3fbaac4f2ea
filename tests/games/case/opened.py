"""A case as it is opened from a seed, with no server."""

from typing import NamedTuple

from hogwarts_mud.engine.arbiter import Arbiter
from hogwarts_mud.engine.record import Opening
from hogwarts_mud.engine.voice import Voice
from hogwarts_mud.engine.witness import Witness
from hogwarts_mud.text.style import plain
from tests.support.world import WORLD, names

CASE = WORLD.games["case"]


class Opened(NamedTuple):
    view: object
    words: str  # all that the player is told
    solution: tuple  # by the names in those words


def opened(seed, level):
    events = Arbiter(CASE.rules, Opening(1, 1, seed, {"level": level})).start().events
    witness, voice = Witness(CASE, 1, 1), Voice(1, names(1))
    witness.observe(events)
    told = [plain(CASE.text.narrate(event, voice).line) for event in witness.events]
    hidden = next(event.cards for event in events if event.kind == "solution_hidden")
    solution = tuple(CASE.cards.hints[card].short for card in hidden)
    return Opened(witness.view, "\n".join([CASE.text.brief(witness.view), *told]), solution)
