"""Reading the days that a search runs from and to. Days are those of UTC."""

import math
import re
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta

from hogwarts_mud.text.clean import quoted
from hogwarts_mud.text.dates import DAY, month_and_day
from hogwarts_mud.text.refusals import Ambiguous, NotUnderstood

_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")


def period(since: str | None, until: str | None, now: float) -> tuple[float, float]:
    """From the start of one day to the end of another, as timestamps. Either may be left open."""
    today = datetime.fromtimestamp(now, UTC).date()
    start = -math.inf if since is None else _span(since, today)[0]
    end = math.inf if until is None else _span(until, today)[1]
    if start >= end:
        raise NotUnderstood(f"{quoted(since or '')} comes after {quoted(until or '')}.")
    return start, end


def _span(typed: str, today: date) -> tuple[float, float]:
    """The start and the end of a day, or of the second that an ISO date and time names."""
    words = " ".join(typed.lower().split())
    try:
        if ":" in words:
            moment = datetime.fromisoformat(words.removesuffix(" utc").upper())
            start = moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
            return start, start + 1
        start = datetime(*_day(words, today).timetuple()[:3], tzinfo=UTC).timestamp()
    except Ambiguous:
        raise Ambiguous(
            f"In {quoted(typed)} either number could be the month. Write it like {today}."
        ) from None
    except (ValueError, NotUnderstood):
        raise NotUnderstood(
            f"{quoted(typed)} is not a date such as {today}, 31 july, yesterday or tuesday."
        ) from None
    return start, start + DAY


def _day(words: str, today: date) -> date:
    if words in ("today", "yesterday"):
        return today - timedelta(words == "yesterday")
    name = words.removeprefix("last ")
    for number, weekday in enumerate(_WEEKDAYS):
        if len(name) >= 3 and weekday.startswith(name):
            back = (today.weekday() - number) % 7
            return today - timedelta(back or (0 if name == words else 7))
    if year_first := re.fullmatch(r"(\d{4})([-/.]?)(\d\d?)\2(\d\d?)", words):
        return date(*map(int, year_first.group(1, 3, 4)))
    if year := re.search(r"\b\d{4}\b", words):
        return date(int(year[0]), *month_and_day(words.replace(year[0], " ", 1)))
    day = month_and_day(words)
    with suppress(ValueError):
        if (this_year := date(today.year, *day)) <= today:
            return this_year
    return date(today.year - 1, *day)
