"""The schema is exact. `tests/support/client.py` holds every object of every test to it."""

import jsonschema_rs
import pytest

from hogwarts_mud.games.quiz.game import Quiz
from tests.support.client import SCHEMA, VALIDATOR
from tests.support.world import MYSTERY, TRIVIA

_OPTIONAL = {"legal", "cause"}
_KEYED_BY_ID = {"exits", "checklist", "marks", "options"}


def spoiled(part, name=""):
    """Changes the object in place, one field at a time at any depth, and yields what it did."""
    if isinstance(part, list) and part:
        yield from spoiled(part[0])
    elif isinstance(part, dict):
        part["stray"] = 1
        yield f"{name} with a stray field"
        del part["stray"]
        for key, value in list(part.items()):
            if name not in _KEYED_BY_ID and key not in _OPTIONAL:
                del part[key]
                yield f"{name} without {key}"
                part[key] = value
            yield from spoiled(value, key)


def test_it_is_a_schema_and_has_every_field_of_every_event():
    jsonschema_rs.meta.validate(SCHEMA)
    rules = SCHEMA["$defs"]["event"]["then"]["allOf"]
    shapes = {
        (rule["if"]["properties"]["kind"]["const"], *shape["required"])
        for rule in rules
        for shape in rule["then"].get("anyOf", [rule["then"]])
    }
    events = [event for game in (MYSTERY, TRIVIA, Quiz) for event in game.events.values()]
    always_sent = {
        (event.kind, *(name for name in event.__match_args__ if name != "sharers"))
        for event in events
    }
    assert shapes == always_sent
    assert set(SCHEMA["$defs"]["event"]["if"]["properties"]["kind"]["enum"]) == {
        event.kind for event in events
    }


@pytest.mark.parametrize("key", ["mystery", "trivia"])
async def test_a_stray_or_missing_field_fails_it(hogwarts, key):
    ann = await hogwarts.connect("Ann")
    await ann.send("set state on", "look", "say hello", "nonsense")
    await hogwarts.table(ann, bots=2, game=key)
    await ann.send("who", "tables")
    await hogwarts.finish(ann)
    samples = {(o["type"], o.get("kind"), o.get("topic")): o for o in ann.objects()}
    passed = [
        (*sort[:2], change)
        for sort, sample in samples.items()
        for change in spoiled(sample)
        if VALIDATOR.is_valid(sample)
    ]
    assert len(samples) > 25
    # An event does not name its game, and without that field trivia's is Mystery's.
    optional = {("event", "rolled_for_first", " without by_birthday")}
    assert set(passed) <= optional | {("error", None, " without cause")}
