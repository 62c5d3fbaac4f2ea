"""Adjusting the game: what is settled before play."""

from collections.abc import Sequence
from typing import Any

from hogwarts_mud.engine.game import Adjustment, Sitter
from hogwarts_mud.games.trivia import editions
from hogwarts_mud.text.dates import days_between
from hogwarts_mud.text.refusals import Illegal

CHARMS = Adjustment("charms", [str(count) for count in range(1, 11)], "6", per_seat=True)
FINAL = Adjustment("final", ("on", "off"), "on")
_HARRYS_BIRTHDAY = (7, 31)
_CHARMS_AND_SEATS = 13


def terms(sitters: Sequence[Sitter]) -> dict[str, Any]:
    targets = [int(sitter.adjustments.get(CHARMS.name, CHARMS.usual)) for sitter in sitters]
    if max(targets) > (most := _CHARMS_AND_SEATS - len(sitters)):
        raise Illegal(
            f"With {len(sitters)} seats nobody may need more than {most} charms. The deck would "
            "run out and the leader keep being robbed, so the game would seldom end."
        )
    days = [
        min((days_between(day, _HARRYS_BIRTHDAY) for day in sitter.birthdays), default=None)
        for sitter in sitters
    ]
    # Only the order is kept, so that no stored game holds a birthday.
    order = sorted({count for count in days if count is not None})
    return {
        editions.TERM: editions.LATEST,
        "targets": targets,
        "final": sitters[0].adjustments.get(FINAL.name, FINAL.usual) == "on",
        "levels": [sitter.bot for sitter in sitters],
        "birthdays": [None if count is None else order.index(count) for count in days],
    }
