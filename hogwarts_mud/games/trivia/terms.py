"""Adjusting the game: what is settled before play."""

from collections.abc import Mapping, Sequence
from typing import Any

from hogwarts_mud.engine.events import Event
from hogwarts_mud.engine.game import Adjustment, SeatInfo
from hogwarts_mud.engine.record import BIRTHDAYS, LESSON, Opening
from hogwarts_mud.games.trivia import editions
from hogwarts_mud.games.trivia.events import RolledForFirst
from hogwarts_mud.settings.files import SetupError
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
        BIRTHDAYS: [None if count is None else order.index(count) for count in days],
    }


def without_birthdays(agreed: Mapping[str, Any], set_up: Sequence[Event]) -> dict[str, Any]:
    """Keeps of the birthdays' order only who won a tie by it, which the table was told."""
    order, kept = dict(enumerate(agreed[BIRTHDAYS], 1)), {}
    if tie := next((e for e in set_up if isinstance(e, RolledForFirst) and e.by_birthday), None):
        highest = max(roll for _, roll in tie.rolls)
        tied = {seat: order[seat] for seat, roll in tie.rolls if roll == highest}
        kept = {seat: int(rank > min(tied.values())) for seat, rank in tied.items()}
    return {**agreed, BIRTHDAYS: [kept.get(seat) for seat in order]}


def check(opening: Opening) -> None:
    """Refuses terms that `terms` cannot have given. The rules refuse a bot's unknown level."""
    agreed, seats = opening.terms, opening.seats
    if not (
        all(len(agreed[key]) == seats for key in ("targets", "levels", BIRTHDAYS))
        and all(type(each) is int and str(each) in CHARMS.values for each in agreed["targets"])
        and isinstance(agreed["final"], bool)
        and (seats == 2 or LESSON not in agreed)
    ):
        raise SetupError("terms", "they do not fit the seats, or are out of range")
