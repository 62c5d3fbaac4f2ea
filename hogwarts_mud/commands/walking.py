"""Walking about the castle."""

from collections.abc import Iterable, Sequence

from hogwarts_mud.castle.descriptions import room_text
from hogwarts_mud.castle.rooms import OPPOSITE
from hogwarts_mud.commands.command import Call, Group
from hogwarts_mud.text.match import Names
from hogwarts_mud.text.refusals import Illegal, NotUnderstood
from hogwarts_mud.text.style import listed

group = Group("In the castle", offered=lambda call: call.table is None or call.table.ended)
_WAYS = {word: way for way in OPPOSITE for word in (way, way[0])}


def _complete_room(call: Call, typed: Sequence[str]) -> Iterable[str]:
    return () if typed else call.castle.plan.rooms


@group.command(
    "go ROOM", "Walk straight to any room on the `map`.", "move", "enter", complete=_complete_room
)
async def go(call: Call) -> None:
    _walk(call, call.rest.lower().removeprefix("to "))


@group.command("north", "Take an exit. So do `south`, `east`, `west`, and `n`...", *_WAYS)
async def take_exit(call: Call) -> None:
    _walk(call, call.verb)


def _walk(call: Call, typed: str) -> None:
    castle, person, table = call.castle, call.person, call.table
    rooms = castle.plan.rooms
    if table and not table.ended:
        play = " `options` lists your moves." if castle.playing_at(person) else ""
        raise Illegal(f"You are at table {table.id}. `leave` it to walk about.{play}")
    if not typed:
        raise NotUnderstood("Go where? Name a room, as in `go library`, or see the `map`.")
    exits = rooms[person.room].exits
    if typed in _WAYS:
        if _WAYS[typed] not in exits:
            ways = listed(f"`{way}`" for way in exits)
            raise Illegal(f"There is no way {_WAYS[typed]}. From here: {ways}.")
        goal = exits[_WAYS[typed]]
    else:
        goal = Names("room", {key: room.name for key, room in rooms.items()}, typos=True).one(typed)
    castle.usher.leave(person)
    if goal != person.room:
        castle.walk(person, goal)
    person.send(room_text(castle, person))
