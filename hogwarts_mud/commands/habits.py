"""What a line means if it is no command here, but would be one in another MUD.

These are tried last, so that none hides a command, an option's label or an answer.
"""

import re
from dataclasses import replace
from functools import partial

from hogwarts_mud.commands import gestures, small_talk
from hogwarts_mud.commands.call import Call
from hogwarts_mud.commands.command import Command
from hogwarts_mud.commands.deciding import option_named
from hogwarts_mud.commands.sights import in_place_of
from hogwarts_mud.commands.stack import BETWEEN_GAMES, command_named
from hogwarts_mud.text.refusals import Illegal

_SAID = re.compile(r"""(['"])\s*(.*?)\1?""")
_ACTED = re.compile(r"(?:[:;]\s*|emote(?='))((?:[^\W\d]{2}|'s ).*)")  # so not a smiley


def meant_by(call: Call) -> tuple[Call, Command] | None:
    """The command, and the call as it would have been typed for that."""
    if talk := _as_talk(call):
        call = talk
    elif option_named(call):
        return None
    elif not _command(call):
        same, word = call.app.habits.commands, call.verb.lstrip("/+")
        call = replace(call, verb=word) if call.verb not in same else call
        # "hi" is a gesture, but "hi how are you" is talk.
        is_talk = call.rest and same.get(call.verb) in call.app.phrasebook.gesture_named
        if call.verb in same and not (_command(call) or is_talk):
            call = replace(call, verb=same[call.verb])
    command = _command(call) or _answer(call)
    return (call, command) if command else None


def refuse_outside_a_game(call: Call) -> None:
    """Refuses a game's verb, such as `cast`, in the world's own words if it has any."""
    if text := call.app.habits.answers.get(call.verb):
        raise Illegal(text)


def _as_talk(call: Call) -> Call | None:
    """Reads `'hello` and `:grins`."""
    if call.masked:  # a password may begin with any sign
        return None
    if said := _SAID.fullmatch(call.typed):
        return replace(call, verb="say", rest=said[2])
    acted = _ACTED.fullmatch(call.typed)
    return replace(call, verb="emote", rest=acted[1]) if acted else None


def _command(call: Call) -> Command | None:
    unlisted = (each.by_name.get(call.verb) for each in (*BETWEEN_GAMES, small_talk.commands))
    return command_named(call) or next(filter(None, unlisted), None) or gestures.command_for(call)


def _answer(call: Call) -> Command | None:
    text = call.app.habits.answers.get(call.verb)
    return Command(call.verb, "", partial(_reply, text), for_spectators=True) if text else None


async def _reply(text: str, call: Call) -> None:
    opening = call.app.habits.openings.get(call.verb)
    if opening and (rows := in_place_of(call, opening, call.rest)):
        call.reply(rows)
    else:
        call.notify(text)
