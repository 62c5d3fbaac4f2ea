"""Reading a day of the year as people type it, and writing dates and times."""

import re
from datetime import UTC, date, datetime

from hogwarts_mud.text.clean import quoted
from hogwarts_mud.text.refusals import Ambiguous, NotUnderstood

DAY = 86400  # seconds
_MONTHS = "january february march april may june july august september october november december"
_LEAP_YEAR = 2000
_UNITS = {"s": 1, "m": 60, "h": 3600, "d": DAY, "w": 7 * DAY}
_UNIT = "(?:[smhdw]|(?:sec|second|min|minute|hr|hour|day|week)s?)"


def month_and_day(typed: str) -> tuple[int, int]:
    """Reads a month and a day. Refusals do not repeat it, since it may be a birthday."""
    parts = re.findall("[a-z]{3,}|[0-9]+", typed.lower().replace("the ", ""))
    numbers = [int(part) for part in parts if part.isdigit() and len(part) <= 2]
    named = [n for n, name in enumerate(_MONTHS.split(), 1) if any(map(name.startswith, parts))]
    readings = set()
    if len(parts) == 2 and len(named) == len(numbers) == 1:
        readings = {(named[0], numbers[0])}
    elif len(parts) == len(numbers) == 2:
        readings = {(numbers[0], numbers[1]), (numbers[1], numbers[0])}
    real = [reading for reading in readings if _exists(*reading)]
    if len(real) > 1:
        raise Ambiguous("Either number could be the month. Name it, as in `31 july`.")
    if not real:
        raise NotUnderstood("Give a day and a month, with no year, as in `31 july`.")
    return real[0]


def _exists(month: int, day: int) -> bool:
    try:
        date(_LEAP_YEAR, month, day)
    except ValueError:
        return False
    return True


def days_between(one: tuple[int, int], other: tuple[int, int]) -> int:
    """The days from one to the other, by the shorter way round the year."""
    days = abs((date(_LEAP_YEAR, *one) - date(_LEAP_YEAR, *other)).days)
    return min(days, 366 - days)


def seconds_in(typed: str) -> int | None:
    """The length of a time such as `30m` or `7d`, or None if it is not one."""
    span = re.fullmatch(r"([1-9][0-9]{0,3})([smhdw])", typed.lower())
    return int(span[1]) * _UNITS[span[2]] if span else None


def with_short_time(typed: str, after: str = "") -> str:
    """Turns `5 minutes` into `5m`, at the start or just after what matches the pattern."""
    return re.sub(rf"(?i)^({after}\d+) *(?=([smhdw])){_UNIT}(?!\S)", r"\1\2", typed)


def end_of(length: str, now: float) -> float | None:
    """When a time such as `12h` runs out, or None if it is `forever`."""
    if (seconds := seconds_in(length)) is None and length.lower() != "forever":
        raise NotUnderstood(f"{quoted(length)} is not a time such as 30m, 12h, 7d or forever.")
    return seconds and now + seconds


def date_and_time(timestamp: float) -> str:
    return f"{datetime.fromtimestamp(timestamp, UTC):%Y-%m-%d %H:%M:%S} UTC"


def exact_time(timestamp: float) -> str:
    return f"{datetime.fromtimestamp(timestamp, UTC):%Y-%m-%dT%H:%M:%S.%f}Z"


def day(timestamp: float) -> str:
    return f"{datetime.fromtimestamp(timestamp, UTC):%Y-%m-%d}"


def month_of(at: float) -> str:
    return f"{datetime.fromtimestamp(at, UTC):%Y-%m}"
