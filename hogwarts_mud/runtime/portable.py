"""Plain data as JSON that another process, or the next release, can read."""

import logging
from functools import cache
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, PlainSerializer, TypeAdapter, ValidationError

log = logging.getLogger(__name__)
T = TypeVar("T")

# A reading of `Clock.now`. It is saved as a distance from now, so no time passes in between.
Moment = Annotated[
    float,
    AfterValidator(lambda seconds, info: seconds + info.context["now"]),
    PlainSerializer(lambda at, info: at - info.context["now"], float),
]


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def dump(data: object, now: float = 0) -> bytes:
    kind: type = type(data)
    return _adapter(kind).dump_json(data, context={"now": now})


def load(kind: type[T], saved: bytes | None, now: float = 0, **context: object) -> T | None:
    """None if there is nothing, or it cannot be read. Fields that are unknown are passed over."""
    as_a_key: type = kind
    try:
        context["now"] = now
        return _adapter(as_a_key).validate_json(saved, context=context) if saved else None
    except ValidationError as error:  # whose own words would quote what is private
        places = [each["loc"] for each in error.errors()[:3]]
        log.warning("a saved %s could not be read, at %s", kind.__name__, places)
        return None
