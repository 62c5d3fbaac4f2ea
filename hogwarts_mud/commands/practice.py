"""Practice at the Mystery puzzle."""

from hogwarts_mud.commands import table_options
from hogwarts_mud.commands.call import Call
from hogwarts_mud.commands.command import CommandSet, is_free

commands = CommandSet("Opening a table")


@commands.command(
    "case [LEVEL]",
    "A three-minute Mystery puzzle, from level 1 to 7.",
    complete=lambda call, typed: () if typed else call.app.games["case"].adjustments[0].values,
    offered=is_free,
)
async def case(call: Call) -> None:
    spec = table_options.solo_table(call.app.games["case"], call.rest)
    await call.app.hosting.play_at_once(call.visit, spec)
