"""The commands of a replay's player."""

import re
from collections.abc import Iterable, Sequence
from functools import partial

from hogwarts_mud.app.descriptions import back_in_the_room
from hogwarts_mud.commands.call import Call
from hogwarts_mud.commands.command import CommandSet
from hogwarts_mud.engine.events import ALL, PUBLIC
from hogwarts_mud.engine.text import Verb
from hogwarts_mud.protocol.messages import Rewound
from hogwarts_mud.replay.player import ReplayPlayer
from hogwarts_mud.text.clean import whole_number
from hogwarts_mud.text.refusals import NotUnderstood

commands = CommandSet("In a replay", for_spectators=True)
_SLOWEST, _FASTEST = 0.25, 16


def _paused(call: Call) -> ReplayPlayer:
    player = call.app.archive.replay_of(call.visit)
    assert player
    player.play(0)
    return player


def _number(call: Call, usual: int | None = None) -> int:
    number = whole_number(call.rest) if call.rest else usual
    if number is None:
        raise NotUnderstood(f"It goes `{call.verb} N`, with a number.")
    return number


@commands.command("step [N]", "Go on. So do Enter and the right arrow.", "next", "n", "forward")
async def step(call: Call) -> None:
    _paused(call).step(_number(call, 1))


@commands.command("back [N]", "Go back. So does the left arrow.", "b", "previous")
async def back(call: Call) -> None:
    _paused(call).step(-_number(call, 1))


@commands.command("round N", "Jump to a round. `start` and `end` jump too.", "jump", "start", "end")
async def jump(call: Call) -> None:
    player = _paused(call)
    if call.verb == "start":
        player.jump(1)
    elif call.verb == "end":
        player.jump(len(player.stored.records))
    else:
        player.jump_to_round(_number(call))


@commands.command("position N", "Jump to a position, as the status counts them.")
async def position(call: Call) -> None:
    _paused(call).jump(_number(call))


@commands.command("play [SPEED]", "Let it run: `play 4` is four times as fast.", "speed")
async def play(call: Call) -> None:
    typed = re.fullmatch(r"(\d{0,2}\.?\d{1,2})x?", call.rest.lower() or "1")
    if typed is None or not _SLOWEST <= float(typed[1]) <= _FASTEST:
        raise NotUnderstood(f"A speed is {_SLOWEST} to {_FASTEST}. To play a game, first `leave`.")
    player = _paused(call)
    if player.at_the_end:
        player.jump(1)
    player.play(float(typed[1]))


@commands.command("pause", "Stop it running.", "stop")
async def pause(call: Call) -> None:
    _paused(call)


def _complete_viewer(call: Call, typed: Sequence[str]) -> Iterable[str]:
    player = call.app.archive.replay_of(call.visit)
    return [PUBLIC, ALL, *map(str.lower, player.names.values())] if player and not typed else ()


@commands.command(
    "as NAME|public|all",
    "See it from a seat, as a spectator, or with every secret.",
    "view",
    complete=_complete_viewer,
)
async def look_as(call: Call) -> None:
    await call.app.archive.look_as(call.visit, _paused(call), call.rest)


@commands.command("look", "Where everything stood.", "where", "l", "map")
async def look(call: Call) -> None:
    await _report("look", call)


@commands.command("leave", "Close the replay.", "close")
async def close(call: Call) -> None:
    call.app.archive.close_player(call.visit)
    call.send(Rewound())
    if call.table:
        call.app.tables.tell_again(call.table, call.visit)
    else:
        back_in_the_room(call.app, call.visit, "The replay is closed.")


def reports(verbs: Iterable[Verb]) -> CommandSet:
    """The game's verbs that report on how it stands, for the moment that is being shown."""
    found = CommandSet(commands.heading, for_spectators=True)
    for verb in verbs:
        if verb.kind == "report":
            found.command(verb.usage, verb.summary, *verb.aliases)(partial(_report, verb.name))
    return found


async def _report(topic: str, call: Call) -> None:
    call.reply(_paused(call).report(topic))
