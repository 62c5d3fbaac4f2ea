"""Looking at the room, and at whoever or whatever is in it."""

from collections.abc import Iterable, Sequence

from hogwarts_mud.app.descriptions import (
    describe_person,
    describe_room,
    room_text,
)
from hogwarts_mud.commands.call import Call
from hogwarts_mud.commands.command import CommandSet
from hogwarts_mud.tables.wording import describe_score, describe_table
from hogwarts_mud.text.match import Names
from hogwarts_mud.text.style import line

commands = CommandSet("Anywhere", mid_question=True)


def _complete_thing(call: Call, typed: Sequence[str]) -> Iterable[str]:
    return () if typed or call.table else call.app.castle.plan.rooms[call.visit.room].things


@commands.command(
    "look [THING]",
    "Where you are, and who is there.",
    "l",
    "where",
    "examine",
    for_spectators=True,
    complete=_complete_thing,
)
async def look(call: Call) -> None:
    table, visit, rooms = call.table, call.visit, call.app.castle.plan.rooms
    view = table.view(visit) if table else None
    room = rooms.get(view.room() or "") if view else rooms[visit.room]
    named = call.rest.lower().removeprefix("at ").removeprefix("around")
    if named and call.verb != "where":
        things = room.things if room else {}
        if other := call.app.visits.with_name(named):
            rows = [describe_person(other)]
        else:
            rows = [
                line(things[Names("thing here", {k: k for k in things}, typos=True).one(named)])
            ]
    elif table is None:
        call.send(room_text(call.app, visit))
        return
    elif view is None:
        rows = [describe_table(table, visit), *describe_score(table)]
    else:
        rows = [*(describe_room(room) if room else []), *table.report(visit, "look")]
        rows += describe_score(table)
    call.reply(rows)
