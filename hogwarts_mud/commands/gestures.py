"""Gestures as commands: `wave`, `bow Ann`, `smile at Ann`."""

import re
from functools import partial

from hogwarts_mud.app.descriptions import spoken
from hogwarts_mud.castle.lore import Character
from hogwarts_mud.castle.phrases import Gesture
from hogwarts_mud.commands.call import Call
from hogwarts_mud.commands.command import Command
from hogwarts_mud.commands.exploring import is_exploring, named
from hogwarts_mud.text.clean import quoted
from hogwarts_mud.text.match import Names
from hogwarts_mud.text.refusals import Illegal, NotUnderstood

_BEFORE_A_NAME = re.compile(r"^(at|to|with|for) +", re.IGNORECASE)


def command_for(call: Call) -> Command | None:
    gesture = call.app.phrasebook.gesture_named.get(call.verb)
    return Command(f"{call.verb} [NAME]", "", partial(_make, gesture)) if gesture else None


async def _make(gesture: Gesture, call: Call) -> None:
    typed = _BEFORE_A_NAME.sub("", call.rest)
    talk, visit = call.app.talk, call.visit
    if typed.lower() in ("", "all", "everyone"):
        await talk.gesture(visit, gesture, "")
    elif character := _character(call, typed):
        await talk.gesture(visit, gesture, character.name)
        if character.reaction:
            call.reply([spoken(character.reaction, visit)])
    else:
        await talk.gesture(visit, gesture, _target(call, typed))


def _character(call: Call, typed: str) -> Character | None:
    """The one who is meant, unless a person who is there has that very name."""
    app, visit = call.app, call.visit
    if not is_exploring(call) or app.visits.with_name(typed) in app.talk.audience(visit):
        return None
    here = app.castle.cast.in_room(visit.room)
    return here.get(named(call, dict(here), typed.lower()) or "")


def _target(call: Call, typed: str) -> str:
    """The name of someone who is there. What was typed is never passed on."""
    app, visit = call.app, call.visit
    other = app.visits.with_name(typed)
    if other is visit or typed.lower() in ("me", "self", "myself"):
        raise Illegal(f"That is you. `{call.verb}` alone will do.")
    names = [each.name for each in app.talk.audience(visit) if each is not visit]
    if other and other.name in names:
        return other.name
    names += (each.name for each in call.table.seats.occupants()) if call.table else ()
    try:
        return Names("person here", {name: name for name in names}).one(typed)
    except NotUnderstood:
        raise NotUnderstood(
            f"Nobody here is called {quoted(typed)}. Name someone who is here, or just type "
            f"`{call.verb}`."
        ) from None
