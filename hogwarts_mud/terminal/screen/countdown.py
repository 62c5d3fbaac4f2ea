"""The time left for a decision. It goes by the second only when short, since each tick is sent."""

import math

_BY_THE_SECOND = 15
_STEPS = (20, 30, 60)  # and then whole minutes


def _rounded_up(left: float) -> int:
    if left <= _BY_THE_SECOND:
        return math.ceil(left)
    return next((step for step in _STEPS if left <= step), math.ceil(left / 60) * 60)


def time_left(left: float) -> str:
    shown = _rounded_up(left)
    return f"{shown // 60} min" if shown >= 60 else f"{shown} s"


def seconds_to_change(left: float) -> float:
    """How long until `time_left` reads differently."""
    shown = _rounded_up(left)
    if shown <= _BY_THE_SECOND:
        return left - (shown - 1)
    return left - max(shown - 60, *(step for step in (_BY_THE_SECOND, *_STEPS) if step < shown))
