"""The only commands that a stranger has."""

from collections.abc import Iterable
from dataclasses import replace

from hogwarts_mud.app.door import greet_stranger
from hogwarts_mud.commands.call import Call
from hogwarts_mud.commands.command import CommandSet
from hogwarts_mud.text.refusals import NotUnderstood

_BORROWED = ("login", "register", "signin", "set", "quit")


def door_commands(general: Iterable[CommandSet]) -> CommandSet:
    """A few of everyone's commands, which here a spectator has too, and two of its own."""
    commands = CommandSet("Getting in", for_spectators=True)
    for command in (one for each in general for one in each.commands if one.name in _BORROWED):
        commands.add(replace(command, for_spectators=True))

    @commands.command(
        "invitation CODE",
        "Give your invitation code, before `register`.",
        offered=lambda call: call.app.access.needs_membership_codes,
    )
    async def invitation(call: Call) -> None:
        if not call.rest:
            raise NotUnderstood("It goes `invitation CODE`, and then `register NAME`.")
        if call.app.access.needs_membership_codes:
            await call.app.access.take_code(call.visit, call.rest)
            call.notify("That invitation is good. Now `register NAME`.")
        else:
            call.notify("No invitation is needed here: `register NAME`.")

    @commands.command("help", "How to get in.", "?")
    async def show_help(call: Call) -> None:
        greet_stranger(call.app, call.visit)

    return commands
