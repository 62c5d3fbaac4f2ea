"""A record's seal: a hash of it and of the seal before, which covers what the rules do not."""

import hashlib
import json
from collections.abc import Mapping
from typing import Any

from hogwarts_mud.engine.record import BIRTHDAYS
from hogwarts_mud.text.dates import exact_time

FIRST_SEALED_FORMAT = 5
_DIGITS = 16
canonical = json.JSONEncoder(separators=(",", ":"), sort_keys=True).encode


def seal(before: str, seq: int, at: float, body: Mapping[str, Any]) -> str:
    """`before` is the seal of the record before, or empty if there is none."""
    covered = {key: value for key, value in body.items() if key != "seal"}
    if "terms" in covered:  # an export leaves the birthdays out
        covered["terms"] = {**covered["terms"], BIRTHDAYS: None}
    text = canonical([before, seq, exact_time(at), covered])
    return hashlib.sha256(text.encode()).hexdigest()[:_DIGITS]
