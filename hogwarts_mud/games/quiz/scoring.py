"""What an answer is worth, and who stands where."""

from functools import lru_cache
from typing import NamedTuple

from hogwarts_mud.engine.events import Seat

FOR_BEING_RIGHT, FOR_SPEED = 1000, 500
SPEED_MILLIS = 30_000  # over which the points for speed fall to none


class Standing(NamedTuple):
    place: int  # shared by equal totals
    seat: Seat
    total: int


def worth(millis: int, picked: bool) -> int:
    """The points for a right answer."""
    left = SPEED_MILLIS - min(max(millis, 0), SPEED_MILLIS)
    return (FOR_BEING_RIGHT + FOR_SPEED * left // SPEED_MILLIS) // (2 if picked else 1)


@lru_cache(maxsize=64)
def standings(totals: tuple[int | None, ...]) -> dict[Seat, Standing]:
    """By seat, the best first. Cached, since everyone at a table is shown the same."""
    ranked = sorted((-total, seat) for seat, total in enumerate(totals, 1) if total is not None)
    places: dict[int, int] = {}
    return {
        seat: Standing(places.setdefault(less, place), seat, -less)
        for place, (less, seat) in enumerate(ranked, 1)
    }


def leaders(totals: tuple[int | None, ...], most: int, own: object) -> list[Standing]:
    """The first so many, of whom the last gives way to the reader's `own` seat if that is lower."""
    everyone = standings(totals)
    shown = list(everyone.values())[:most]
    if isinstance(own, int) and own in everyone and shown and everyone[own] not in shown:
        shown[-1] = everyone[own]
    return shown
