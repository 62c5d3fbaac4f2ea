"""Looking at the room, and at whoever or whatever is in it."""

from collections.abc import Iterable, Sequence

from hogwarts_mud.app.descriptions import describe_person, describe_room, room_text, spoken
from hogwarts_mud.castle import nouns
from hogwarts_mud.castle.rooms import OPPOSITE, Room
from hogwarts_mud.commands.call import Call
from hogwarts_mud.commands.command import CommandSet
from hogwarts_mud.commands.exploring import is_exploring, named, way_to
from hogwarts_mud.commands.sights import sights, things_in_reach
from hogwarts_mud.tables.wording import describe_score, describe_table
from hogwarts_mud.text.refusals import NotUnderstood
from hogwarts_mud.text.style import Line, line, listed, marked

commands = CommandSet("Anywhere", mid_question=True)
_THE_ROOM = ("", "around", "about", "here", "room", "the room", "am i", "am i?")
_WAYS = {word: way for way in OPPOSITE for word in (way, way[0])}


def _complete_thing(call: Call, typed: Sequence[str]) -> Iterable[str]:
    if typed or call.table:
        return ()
    castle, visit = call.app.castle, call.visit
    return [
        *castle.room_of(visit).listed_things,
        *castle.cast.in_room(visit.room),
        *things_in_reach(call),
    ]


@commands.command(
    "look [THING]",
    "Where you are, and who is there.",
    "l",
    "where",
    "examine",
    "x",
    "read",
    for_spectators=True,
    complete=_complete_thing,
)
async def look(call: Call) -> None:
    table, visit, rooms = call.table, call.visit, call.app.castle.plan.rooms
    view = table.view(visit) if table else None
    room_id = view.room() or "" if view else visit.room
    room, typed = rooms.get(room_id), call.rest.lower().removeprefix("at ")
    if typed not in _THE_ROOM:
        rows = _look_at(call, room_id, typed)
    elif table is None:
        call.send(room_text(call.app, visit))
        return
    elif view is None:
        rows = [describe_table(table, visit), *describe_score(table)]
    else:
        rows = [*(describe_room(room) if room else []), *table.report(visit, "look")]
        rows += describe_score(table)
    call.reply(rows)


def _look_at(call: Call, room_id: str, typed: str) -> list[Line]:
    """A person's name gives way to what the room has by that very name, but not to a near miss."""
    if typed in ("me", "self", "myself"):
        return [describe_person(call.app, call.visit)]
    room = call.app.castle.plan.rooms.get(room_id)
    room = call.app.castle.room_of(call.visit) if is_exploring(call) and not call.table else room
    if room and typed in _WAYS:
        return [_way(call, room, _WAYS[typed])]
    seen = sights(call, room_id, room) if room else []
    if rows := nouns.exactly(typed, seen):
        return rows
    if other := call.app.visits.with_name(typed):
        return [describe_person(call.app, other)]
    if rows := nouns.best(typed, seen):
        return rows
    castle = call.app.castle
    if room and nouns.best(typed, [([room.name], room)]):
        return describe_room(room)
    if is_exploring(call) and (key := named(call, dict(castle.lore.characters), typed)):
        return [marked(way_to(call, key))]
    looks = listed((f"`look {name}`" for name in (room.listed_things if room else ())), "or")
    raise NotUnderstood("You see nothing like that here." + (looks and f" You could {looks}."))


def _way(call: Call, room: Room, way: str) -> Line:
    for direction, to in room.exits.items():
        if direction == way:
            return marked(f"That way lies {call.app.castle.plan.rooms[to].name}: `{way}`.")
    if text := nouns.exactly({"up": "ceiling", "down": "floor"}.get(way, ""), room.scenery):
        return spoken(text, call.visit)
    return line(f"There is no way {way} from here.")
