"""Rooms, tables and company, in words."""

from collections.abc import Iterator, Sequence
from itertools import islice

from hogwarts_mud.castle.castle import Castle
from hogwarts_mud.castle.people import Person
from hogwarts_mud.castle.rooms import Room
from hogwarts_mud.castle.table import Table
from hogwarts_mud.engine.events import PUBLIC
from hogwarts_mud.protocol.messages import Text
from hogwarts_mud.text.style import BOLD, TITLE, Line, Span, counted, line, listed, marked

_MOST_IN_A_ROOM, _MOST_TABLES_IN_A_ROOM, _MOST_IN_A_LIST = 12, 3, 100


def describe_room(room: Room) -> list[Line]:
    return [line(Span(room.title, TITLE)), line(room.description)]


def room_text(
    castle: Castle,
    person: Person,
    before: Sequence[Line] = (),
    after: Sequence[Line] = (),
    asked_for: bool = True,
) -> Text:
    """What the person sees in their room, with the room as data for programs."""
    room = castle.plan.rooms[person.room]
    data = {"id": person.room, "name": room.title, "exits": room.exits}
    rows = [*before, *_look_around(castle, person), *after]
    return Text(rows, asked_for, topic="room", data=data)


def _look_around(castle: Castle, person: Person) -> list[Line]:
    room = castle.plan.rooms[person.room]
    exits = (f"`{way}` {castle.plan.rooms[to].label}" for way, to in room.exits.items())
    rows = describe_room(room)
    if room.things:
        rows.append(
            marked(f"You could {listed((f'`look {name}`' for name in room.things), 'or')}.")
        )
    rows.append(marked(f"Exits: {', '.join(exits)}."))
    company = castle.people.in_room(person.room)
    if names := [p.name for p in islice((p for p in company if p is not person), _MOST_IN_A_ROOM)]:
        more = len(company) - len(names) - (not person.only_watches)
        rows.append(line(f"Here with you: {listed(names + [f'{more} more'] * (more > 0))}."))
    here = (
        t for t in castle.tables if t.state.room == person.room and t.present and t.shows_to(person)
    )
    return rows + [describe_table(table, person) for table in islice(here, _MOST_TABLES_IN_A_ROOM)]


def tables_for(castle: Castle, person: Person) -> Iterator[Table]:
    return (table for table in castle.tables if table.shows_to(person))


def describe_terms(table: Table) -> str:
    adjusted = [f"{key}={','.join(values)}" for key, values in table.state.adjustments.items()]
    pack = [f"pack={table.state.pack}"] if table.state.pack else []
    door = ["private"] * table.door.private + ["no spectators"] * (not table.door.watchable)
    rated = ["rated"] if table.state.rated else []
    return ", ".join([f"{table.state.pace} pace", *pack, *adjusted, *door, *rated])


def describe_table(table: Table, reader: Person) -> Line:
    if table.match is None:
        free = table.game.seats[-1] - len(table.chairs)
        state = f"{counted(free, 'seat')} free: `join {table.id}`" if free else "Full"
    else:
        state = f"Round {table.match.witnesses[PUBLIC].view.round}"
        state += ", paused" if table.paused or table.state.held else ""
        if (own := table.seat_kept_for(reader)) and reader.table != table.id:
            due = any(own in table.chairs.at(seat).members for seat in table.match.pending)
            state += f"{', your turn' * due}: `resume {table.id}`"
        elif table.door.watchable:
            state += f": `watch {table.id}`"
    players = listed(chair.name + chair.note for chair in table.chairs)
    return line(
        Span(f"Table {table.id}", BOLD),
        marked(f": {table.game.title}, {describe_terms(table)}, with {players}. {state}"),
    )


def list_tables(castle: Castle, reader: Person) -> list[Line]:
    """One's own come first, then those that can be joined, and those that are paused last."""

    def rank(table: Table) -> tuple[bool, bool, bool]:
        return not table.seat_kept_for(reader), table.started, table.paused

    ranked = sorted(tables_for(castle, reader), key=rank)
    rows = [describe_table(table, reader) for table in ranked[:_MOST_IN_A_LIST]]
    more = len(ranked) - len(rows)
    return [*rows, line(f"And {more} more.")] if more else rows


def whereabouts(castle: Castle, person: Person, reader: Person) -> str:
    if (table := castle.table_of(person)) and table.shows_to(reader):
        return f"{'seated at' if table.member(person) else 'watching'} table {table.id}"
    return "a spectator" if person.only_watches else f"in {castle.plan.rooms[person.room].name}"


def list_people(castle: Castle, reader: Person) -> list[Line]:
    rows = [line(Span(f"{len(castle.people)} in the castle", TITLE))]
    for person in islice(castle.people, _MOST_IN_A_LIST):
        house = f", of {person.account.house}" if person.account else ""
        rows.append(
            line(Span(f"{person.name:<17}", BOLD), whereabouts(castle, person, reader), house)
        )
    more = len(castle.people) - _MOST_IN_A_LIST
    return [*rows, line(f"And {more} more.")] if more > 0 else rows


def describe_person(person: Person) -> Line:
    return line(
        Span(person.name, BOLD),
        f" is of {person.account.house}." if person.account else " is a guest.",
    )


def map_in_words(castle: Castle, person: Person) -> list[Line]:
    rooms = castle.plan.rooms
    rows = [marked(f"You are in {rooms[person.room].name}. `go ROOM` takes you to any of these.")]
    for room in rooms.values():
        exits = listed(f"{way} to {rooms[to].label}" for way, to in room.exits.items())
        rows.append(line(f"{room.title}: {exits}."))
    return rows
