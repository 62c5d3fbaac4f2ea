"""One line that stands for several: `n;e`, and `3n2e`."""

import re
from dataclasses import replace

from hogwarts_mud.commands import account, habits
from hogwarts_mud.commands.call import Call
from hogwarts_mud.commands.password_masking import is_about_a_password
from hogwarts_mud.commands.stack import command_named
from hogwarts_mud.text.refusals import Illegal

_MOST_COMMANDS = 10
_SPEEDWALK = re.compile(r"(?:run +)?((?=.*\d)(?:(?:[1-9]\d?)?[nsewud])+)", re.IGNORECASE)
_STEPS = re.compile(r"(\d*)(\D)")
_FREE_WORDS = re.compile("WORDS|WHY")  # in a command's usage


def may_stack(call: Call) -> bool:
    """Not where a line may be a password, an answer, a move or an operator's act."""
    visit, table = call.visit, call.table
    is_secret = call.masked or visit.may_type_password or visit.password_prompt
    is_asked = ";" not in call.typed and call.app.castle.quizzing.waiting_for(visit)  # "2nd"
    is_playing = (table and table.running) or is_asked
    return not (is_secret or visit.must_log_in or visit.origin.operator or is_playing)


def commands_in(call: Call) -> list[str]:
    """The line's commands. One that takes a person's own words has all the rest of the line."""
    found, rest = list[str](), call.typed
    while rest:
        first, semicolon, others = rest.partition(";")
        if walk := _SPEEDWALK.fullmatch(first.strip()):
            found += (way for n, way in _STEPS.findall(walk[1]) for _ in range(int(n or 1)))
        elif semicolon and _ends_at_a_semicolon(call, first.strip()):
            found.append(first)
        else:
            found.append(rest)
            others = ""
        if len(found) > _MOST_COMMANDS:
            raise Illegal(f"A line has at most {_MOST_COMMANDS} commands or steps: not run.")
        rest = others.lstrip("; ")
    return found or [call.typed]


def _ends_at_a_semicolon(call: Call, typed: str) -> bool:
    if is_about_a_password(typed):
        return False
    verb, _, rest = typed.partition(" ")
    call = replace(call, verb=verb.lower(), rest=rest, typed=typed)
    command = command_named(call)
    if command is None and (meant := habits.meant_by(call)):
        command = meant[1]
    if command is None:
        return any(call.verb in each.verbs for each in call.app.castle.lore.actions.values())
    return command not in account.commands.commands and not _FREE_WORDS.search(command.usage)
