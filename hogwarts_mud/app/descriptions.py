"""Rooms, tables and company, in words."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from hogwarts_mud.app import afk
from hogwarts_mud.app.app import App
from hogwarts_mud.castle.lore import Character, Thing
from hogwarts_mud.castle.rooms import Room, sentence
from hogwarts_mud.protocol.messages import Text
from hogwarts_mud.tables.exhibitions import playable_by_bots
from hogwarts_mud.tables.listed import ListedTable, label_of
from hogwarts_mud.tables.wording import describe_table, table_data
from hogwarts_mud.text.programs import label_data
from hogwarts_mud.text.style import BOLD, TITLE, Line, Span, line, listed, marked, plain
from hogwarts_mud.visits.visit import Visit

_MOST_IN_A_ROOM, _MOST_TABLES_IN_A_ROOM, _MOST_IN_A_LIST = 12, 3, 100


def describe_room(room: Room) -> list[Line]:
    return [line(Span(room.title, TITLE)), line(room.description)]


def room_text(
    app: App,
    visit: Visit,
    before: Sequence[Line] = (),
    after: Sequence[Line] = (),
    asked_for: bool = True,
) -> Text:
    """What the person sees in their room, with the room as data for programs."""
    room = app.castle.plan.rooms[visit.room]
    app.castle.cast.keep_time()
    is_seen = asked_for and not visit.only_watches
    greeting = app.castle.cast.greet(visit, app.castle.progress(visit)) if is_seen else None
    noticed = [spoken(greeting, visit)] if greeting else []
    rows = [*before, *_look_around(app, visit), *noticed, *after]
    data = {"id": visit.room, "name": room.title, "exits": room.exits, **room_contents(app, visit)}
    data["greeting"] = plain(noticed[0]) if noticed else None
    return Text(rows, asked_for, topic="room", data=data)


def room_contents(app: App, visit: Visit) -> dict[str, Any]:
    castle, held = app.castle, app.castle.finds.of(visit)
    return {
        "things": castle.room_of(visit).listed_things,
        "characters": _labels(castle.cast.in_room(visit.room)),
        "lying": _labels(castle.lore.lying_in(visit.room, held)),
        "carried": _labels(castle.lore.carried(held)),
        "offers": castle.offers(visit),
    }


def _labels(named: Mapping[str, Character | Thing]) -> list[dict[str, str]]:
    return [{"id": key, "name": each.name} for key, each in named.items()]


def spoken(text: str, visit: Visit) -> Line:
    """Words from the world's files, with the reader's name for {name}."""
    return marked(text.replace("{name}", visit.name))


def offer_rows(app: App, visit: Visit) -> list[Line]:
    offers = listed((f"`{each}`" for each in app.castle.offers(visit)), "or")
    if offers:
        return [marked(f"It occurs to you to {offers}.")]
    stuck = marked("You have what you need to try something here. If you are stuck, `hint`.")
    return [stuck] if app.castle.solvable_here(visit) else []


def _characters_and_things(app: App, visit: Visit) -> list[Line]:
    castle, rows = app.castle, []
    if here := castle.cast.in_room(visit.room):
        names = sentence(listed(each.name for each in here.values()))
        asks = listed((f"`ask {key}`" for key in here), "or")
        rows.append(marked(f"{names} {'are' if len(here) > 1 else 'is'} here: {asks}."))
    if lying := castle.lore.lying_in(visit.room, castle.finds.of(visit)):
        gets = listed((f"`get {key}`" for key in lying), "or")
        rows.append(marked(f"You notice {listed(each.name for each in lying.values())}: {gets}."))
    return rows + offer_rows(app, visit)


def _look_around(app: App, visit: Visit) -> list[Line]:
    room = app.castle.room_of(visit)
    exits = (f"`{way}` {app.castle.plan.rooms[to].label}" for way, to in room.exits.items())
    rows = describe_room(room)
    if room.things:
        rows.append(
            marked(f"You could {listed((f'`look {name}`' for name in room.listed_things), 'or')}.")
        )
    rows += _characters_and_things(app, visit)
    rows.append(marked(f"Exits: {', '.join(exits)}."))
    company = app.visits.in_room(visit.room)
    others = islice((each for each in company if each is not visit), _MOST_IN_A_ROOM)
    if names := [each.shown_name for each in others]:
        more = len(company) - len(names) - (not visit.only_watches)
        rows.append(
            line(f"Here with you: {listed([*names, f'{more} more'] if more > 0 else names)}.")
        )
    in_the_room = (each for each in app.tables.listed() if each.state.room == visit.room)
    here = (each for each in in_the_room if each.is_attended and each.shows_to(visit))
    return rows + [describe_table(table, visit) for table in islice(here, _MOST_TABLES_IN_A_ROOM)]


def tables_for(app: App, visit: Visit) -> Iterator[ListedTable]:
    return (table for table in app.tables.listed() if table.shows_to(visit))


def offer_of_bots(app: App) -> str:
    ways = listed((f"`watch bots {key}`" for key in playable_by_bots(app.games)), "or")
    return f"The bots will play for you: {ways}."


def tables_text(app: App, reader: Visit, if_none: str) -> Text:
    """One's own come first, then those that can be joined, and those that are paused last."""

    def rank(table: ListedTable) -> tuple[bool, bool, bool]:
        return not table.seat_kept_for(reader), table.started, table.is_deserted

    ranked = sorted(tables_for(app, reader), key=rank)
    shown, own = ranked[:_MOST_IN_A_LIST], app.tables.of(reader)
    rows = [describe_table(table, reader) for table in shown] or [marked(if_none)]
    if not (any(table.is_live for table in ranked) or (own and not own.ended)):
        rows.append(marked(offer_of_bots(app)))
    data = {"count": len(ranked), "tables": [table_data(table, reader) for table in shown]}
    return Text(rows + _and_more(len(ranked)), asked_for=True, topic="tables", data=data)


def _and_more(count: int) -> list[Line]:
    return [line(f"And {count - _MOST_IN_A_LIST} more.")] if count > _MOST_IN_A_LIST else []


def _table_shown(app: App, visit: Visit, reader: Visit) -> int | None:
    """The id of the visit's table, if the reader may know it."""
    table = app.tables.find(visit.table)
    is_the_bots = (visit.table or 0) < 0  # which each node runs for itself, and does not list
    return visit.table if is_the_bots or (table and table.shows_to(reader)) else None


def whereabouts(app: App, visit: Visit, reader: Visit) -> str:
    if table_id := _table_shown(app, visit, reader):
        return f"{'watching' if visit.role == 'watching' else 'seated at'} {label_of(table_id)}"
    return "a spectator" if visit.only_watches else f"in {app.castle.plan.rooms[visit.room].name}"


def _person_data(app: App, visit: Visit, reader: Visit) -> dict[str, Any]:
    table_id = _table_shown(app, visit, reader)
    return {
        "name": visit.name,
        "house": visit.account.house if visit.account else None,
        "room": None if table_id or visit.only_watches else visit.room,
        "table": table_id,
        "seated": bool(table_id) and visit.role != "watching",
        **label_data(visit.program),
    } | ({"afk": _afk_words(app, visit, reader)} if visit.afk else {})


def _afk_words(app: App, visit: Visit, reader: Visit) -> str:
    """In a list they are talk to the whole castle, so they are for those who hear `chat`."""
    hears_chat = reader.preferences.chat and not reader.only_watches
    return afk.words_left(app, visit, reader) if hears_chat else ""


def who_text(app: App, reader: Visit) -> Text:
    count, shown = len(app.visits), list(islice(app.visits, _MOST_IN_A_LIST))
    rows = [line(Span(f"{count} in the castle", TITLE))]
    for visit in shown:
        house = f", of {visit.account.house}" if visit.account else ""
        where = whereabouts(app, visit, reader) + house
        if visit.afk:
            words = _afk_words(app, visit, reader)
            where += f", afk: {words}" if words else ", afk"
        rows.append(line(Span(f"{visit.shown_name:<16} ", BOLD), where))
    data = {"count": count, "people": [_person_data(app, visit, reader) for visit in shown]}
    return Text(rows + _and_more(count), asked_for=True, topic="who", data=data)


def describe_person(app: App, visit: Visit) -> Line:
    looks = app.habits.looks.get(visit.account.house if visit.account else "guest")
    return line(
        Span(visit.shown_name, BOLD),
        f" is of {visit.account.house}." if visit.account else " is a guest.",
        f" {looks}" if looks else "",
    )


def map_in_words(app: App, visit: Visit) -> list[Line]:
    rooms = app.castle.plan.rooms
    rows = [marked(f"You are in {rooms[visit.room].name}. `go ROOM` takes you to any of these.")]
    for room in rooms.values():
        exits = listed(f"{way} to {rooms[to].label}" for way, to in room.exits.items())
        rows.append(line(f"{room.title}: {exits}."))
    return rows


def back_in_the_room(app: App, visit: Visit, news: str) -> None:
    """Shows one who has left a table or a replay where they are now, and the news."""
    if visit.only_watches:
        app.visits.reply(visit, [marked(news)])
    else:
        app.visits.send(visit, room_text(app, visit, after=[marked(news)]))
