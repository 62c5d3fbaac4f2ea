"""Walking about the castle."""

from collections.abc import Iterable, Sequence

from hogwarts_mud.app.descriptions import room_text
from hogwarts_mud.castle import nouns
from hogwarts_mud.castle.rooms import OPPOSITE
from hogwarts_mud.commands.call import Call
from hogwarts_mud.commands.command import CommandSet, Meanings
from hogwarts_mud.commands.deciding import why_not_asked
from hogwarts_mud.commands.exploring import way_to
from hogwarts_mud.commands.sights import in_place_of, sights_here
from hogwarts_mud.text.match import Names
from hogwarts_mud.text.refusals import Illegal, NotUnderstood
from hogwarts_mud.text.style import listed

commands = CommandSet("In the castle", offered=lambda call: call.table is None or call.table.ended)
_WAYS = {word: way for way in OPPOSITE for word in (way, way[0])}


def _complete_room(call: Call, typed: Sequence[str]) -> Iterable[str]:
    rooms = call.app.castle.plan.rooms
    return () if typed else Meanings({key: room.title for key, room in rooms.items()})


@commands.command(
    "go ROOM", "Walk straight to any room on the `map`.", "move", "enter", complete=_complete_room
)
async def go(call: Call) -> None:
    _walk(call, call.rest.lower().removeprefix("to "))


@commands.command("north", "Take an exit. So do `south`, `east`, `west`, and `n`...", *_WAYS)
async def take_exit(call: Call) -> None:
    _walk(call, call.verb)


@commands.command("exits", "The ways out of this room.")
async def list_exits(call: Call) -> None:
    _require_no_table(call)
    rooms, exits = call.app.castle.plan.rooms, call.app.castle.room_of(call.visit).exits
    ways = listed(f"`{way}` to {rooms[to].name}" for way, to in exits.items())
    call.notify(f"Exits: {ways or 'none'}.")


def _require_no_table(call: Call) -> None:
    if (table := call.table) and not table.ended:
        if len(call.verb) == 1 and (why := why_not_asked(call)):  # `d` is a choice's letter too
            raise Illegal(why)
        play = " `options` lists your moves." if call.in_game else ""
        raise Illegal(f"You are at {table.label}. `leave` it to walk about.{play}")


def _no_room(call: Call, typed: str, refusal: NotUnderstood) -> None:
    """Answers one who tries to go to a person, a character or the scenery."""
    if other := call.app.visits.with_name(typed):
        raise NotUnderstood(
            f"{other.shown_name} is a player. `go` takes a room, and the `map` has them all."
        )
    if typed in call.app.castle.lore.characters:
        raise NotUnderstood(way_to(call, typed))
    if not (rows := in_place_of(call, "You get no further than looking.", typed)):
        raise NotUnderstood(f"{refusal} `exits` lists the ways from here.")
    call.reply(rows)


def _walk(call: Call, typed: str) -> None:
    app, visit = call.app, call.visit
    rooms = app.castle.plan.rooms
    _require_no_table(call)
    if not typed:
        raise NotUnderstood("Go where? Name a room, as in `go library`, or see the `map`.")
    exits = rooms[visit.room].exits
    if typed in _WAYS:
        if _WAYS[typed] not in exits:
            ways = listed(f"`{way}`" for way in exits)
            raise Illegal(f"There is no way {_WAYS[typed]}. From here: {ways}.")
        goal = exits[_WAYS[typed]]
    else:
        is_here = nouns.exactly(typed, sights_here(call))  # so "brooms" is no slip for "room"
        names = Names("room", {key: room.name for key, room in rooms.items()}, typos=not is_here)
        try:
            goal = names.one(typed)
        except NotUnderstood as refusal:
            _no_room(call, typed, refusal)
            return
    app.seating.depart(visit)
    if goal != visit.room:
        app.castle.walk(visit, goal)
    call.send(room_text(app, visit))
