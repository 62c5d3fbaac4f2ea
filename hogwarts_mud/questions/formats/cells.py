"""A number or a date in a workbook as the text that a person sees."""

import re
from datetime import datetime, time, timedelta
from decimal import ROUND_HALF_UP, Decimal, localcontext
from fractions import Fraction

_DIGITS = re.compile(r"([#0][#0,]*)(?:\.(0*)(#*))?")
# Padding, colours, conditions and locales, then the marks around literal text.
_UNSEEN = re.compile(r'[_*].|\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|["\\]')


def shown(value: object, number_format: str) -> str:
    pattern = _UNSEEN.sub(r"\1", number_format[:255].partition(";")[0])
    if isinstance(value, datetime):
        return _date(value, pattern.lower())
    if isinstance(value, time):
        value = datetime.combine(datetime.min, value) - datetime.min
    if isinstance(value, timedelta):
        return _clock(value, pattern.lower())
    if isinstance(value, int | float) and not isinstance(value, bool):
        return _number(value, pattern)
    return str(value)


def _number(value: float, pattern: str) -> str:
    plain = f"{value:.15g}"  # Excel's precision, which hides binary rounding
    sign = "-" if value < 0 else ""
    if "?/" in pattern:
        whole, part = divmod(Fraction(abs(value)).limit_denominator(999), 1)
        return sign + (" ".join(str(term) for term in (whole, part) if term) or "0")
    digits = _DIGITS.search(pattern)
    if not digits or "E+" in pattern:
        return plain
    fixed, optional = len(digits[2] or ""), len(digits[3] or "")
    number = abs(Decimal(plain)) * (100 if "%" in pattern else 1)
    with localcontext(rounding=ROUND_HALF_UP):
        text = f"{number:{',' if ',' in digits[1] else ''}.{fixed + optional}f}"
    units, _, decimals = text.partition(".")
    decimals = decimals.rstrip("0").ljust(fixed, "0")
    text = units.zfill(digits[1].count("0")) + (f".{decimals}" if decimals else "")
    return f"{sign}{pattern[: digits.start()]}{text}{pattern[digits.end() :]}".strip()


def _date(value: datetime, pattern: str) -> str:
    """Dates in figures follow the viewer's locale, so they are given in ISO's order."""
    text = value.isoformat()[:10]
    if "mmm" in pattern or not ("d" in pattern and "y" in pattern):
        parts = {"d": str(value.day), "m": f"{value:%B}", "y": str(value.year)}
        text = " ".join(parts[letter] for letter in parts if letter in pattern)
    elapsed = value - datetime.combine(value, time())
    return f"{text} {_clock(elapsed, pattern)}" if elapsed and "h" in pattern else text


def _clock(value: timedelta, pattern: str) -> str:
    minutes, seconds = divmod(round(value.total_seconds()), 60)
    hours, minutes = divmod(minutes, 60)
    if pattern.startswith("m") and "h" not in pattern:
        return f"{hours * 60 + minutes}:{seconds:02}"
    rest = f":{minutes:02}" + (f":{seconds:02}" if seconds else "")
    if "am/pm" in pattern:
        return f"{hours % 12 or 12}{rest} {'AM' if hours < 12 else 'PM'}"
    return f"{hours}{rest}"
