"""Gestures as commands: `wave`, `bow Ann`, `smile at Ann`."""

import re
from functools import partial

from hogwarts_mud.castle.phrases import Gesture
from hogwarts_mud.commands.call import Call
from hogwarts_mud.commands.command import Command
from hogwarts_mud.text.clean import quoted
from hogwarts_mud.text.match import Names
from hogwarts_mud.text.refusals import Illegal, NotUnderstood

_BEFORE_A_NAME = re.compile(r"^(at|to|with|for) +", re.IGNORECASE)


def command_for(call: Call) -> Command | None:
    gesture = call.app.phrasebook.gesture_named.get(call.verb)
    return Command(f"{call.verb} [NAME]", "", partial(_make, gesture)) if gesture else None


async def _make(gesture: Gesture, call: Call) -> None:
    typed = _BEFORE_A_NAME.sub("", call.rest)
    is_to_all = typed.lower() in ("", "all", "everyone")
    await call.app.talk.gesture(call.visit, gesture, "" if is_to_all else _target(call, typed))


def _target(call: Call, typed: str) -> str:
    """The name of someone who is there. What was typed is never passed on."""
    app, visit = call.app, call.visit
    named = app.visits.with_name(typed)
    if named is visit or typed.lower() in ("me", "self", "myself"):
        raise Illegal(f"That is you. `{call.verb}` alone will do.")
    names = [each.name for each in app.talk.audience(visit) if each is not visit]
    if named and named.name in names:
        return named.name
    names += (each.name for each in call.table.seats.occupants()) if call.table else ()
    try:
        return Names("person here", {name: name for name in names}).one(typed)
    except NotUnderstood:
        raise NotUnderstood(
            f"Nobody here is called {quoted(typed)}. It goes `{call.verb}` or `{call.verb} NAME`."
        ) from None
