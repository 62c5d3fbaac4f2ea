"""Adjusting the game: what is settled before play."""

from collections.abc import Sequence
from typing import Any

from hogwarts_mud.engine.game import Adjustment, SeatInfo
from hogwarts_mud.games.trivia import editions
from hogwarts_mud.text.dates import days_between
from hogwarts_mud.text.refusals import Illegal

CHARMS = Adjustment(
    "charms",
    [str(count) for count in range(1, 11)],
    "6",
    per_seat=True,
    purpose="How many different charms it takes to win.",
)
FINAL = Adjustment("final", ("on", "off"), "on", purpose="Whether a win takes a final question.")
_HARRYS_BIRTHDAY = (7, 31)
_CHARMS_AND_SEATS = 13


def terms(seats: Sequence[SeatInfo]) -> dict[str, Any]:
    targets = [int(seat.adjustments.get(CHARMS.name, CHARMS.usual)) for seat in seats]
    if max(targets) > (most := _CHARMS_AND_SEATS - len(seats)):
        raise Illegal(
            f"With {len(seats)} seats nobody may need more than {most} charms. The deck would "
            "run out and the leader keep being robbed, so the game would seldom end."
        )
    days = [
        min((days_between(day, _HARRYS_BIRTHDAY) for day in seat.birthdays), default=None)
        for seat in seats
    ]
    # Only the order is kept, so that no stored game holds a birthday.
    order = sorted({count for count in days if count is not None})
    return {
        editions.TERM: editions.LATEST,
        "targets": targets,
        "final": seats[0].adjustments.get(FINAL.name, FINAL.usual) == "on",
        "levels": [seat.bot for seat in seats],
        "birthdays": [None if count is None else order.index(count) for count in days],
    }
