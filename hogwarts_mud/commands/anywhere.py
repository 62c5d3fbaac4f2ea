"""Commands that work wherever a person is."""

from collections.abc import Iterable, Sequence

from hogwarts_mud.castle.descriptions import (
    describe_person,
    describe_room,
    describe_table,
    list_people,
    map_in_words,
    room_text,
)
from hogwarts_mud.castle.floor_plan import draw_map
from hogwarts_mud.commands.command import Call, Group
from hogwarts_mud.protocol.messages import Changed
from hogwarts_mud.text.dates import month_and_day
from hogwarts_mud.text.match import Names, choice
from hogwarts_mud.text.refusals import NotUnderstood
from hogwarts_mud.text.style import line, marked, page

group = Group("Anywhere", mid_question=True)
_SETTINGS = {
    "output": ("screen", "plain", "json"),
    "colour": ("on", "off"),
    "unicode": ("on", "off"),
    "autoshow": ("on", "off"),
    "autopass": ("on", "off"),
    "bell": ("on", "off"),
    "chat": ("on", "off"),
}


def _may_rename(call: Call) -> bool:
    return not (call.in_game or call.person.account)


def _complete_thing(call: Call, typed: Sequence[str]) -> Iterable[str]:
    return () if typed or call.table else call.castle.plan.rooms[call.person.room].things


@group.command(
    "look [THING]",
    "Where you are, and who is there.",
    "l",
    "where",
    "examine",
    for_spectators=True,
    complete=_complete_thing,
)
async def look(call: Call) -> None:
    table, person, rooms = call.table, call.person, call.castle.plan.rooms
    view = table.view(person) if table else None
    room = rooms.get(view.room() or "") if view else rooms[person.room]
    named = call.rest.lower().removeprefix("at ").removeprefix("around")
    if named and call.verb != "where":
        things = room.things if room else {}
        if other := call.castle.people.holding(named):
            rows = [describe_person(other)]
        else:
            rows = [
                line(things[Names("thing here", {k: k for k in things}, typos=True).one(named)])
            ]
    elif table is None:
        person.send(room_text(call.castle, person))
        return
    elif view is None:
        rows = [describe_table(table, person)]
    else:
        rows = [*(describe_room(room) if room else []), *table.report(person, "look")]
    person.reply(rows)


@group.command(
    "map", "The castle, or in a game the board and its key.", "board", for_spectators=True
)
async def show_map(call: Call) -> None:
    table, person = call.table, call.person
    in_words = person.preferences.in_words and call.rest.lower() != "picture"
    if table and (view := table.view(person)):
        ask = pending.ask if (pending := table.pending(person)) else None
        person.reply(table.report(person, "look") if in_words else table.game.picture(view, ask))
    elif in_words:
        person.reply(map_in_words(call.castle, person))
    else:
        person.reply(draw_map(call.castle.plan, person.room))


@group.command("rules [GAME]", "How to play, in two minutes.", for_spectators=True)
async def rules(call: Call) -> None:
    games = call.castle.games
    wanted = [games[choice("game", call.rest, games)]] if call.rest else call.games
    call.person.reply([row for game in wanted for row in page(game.rulebook)])


@group.command("who", "Who is connected.", for_spectators=True)
async def who(call: Call) -> None:
    call.person.reply(list_people(call.castle, call.person))


@group.command("name NEW", "Change your name.", mid_question=False, offered=_may_rename)
async def name(call: Call) -> None:
    if not call.rest:
        raise NotUnderstood(f"You are {call.person.name}. To change that, type `name NEW`.")
    await call.castle.rename(call.person, call.rest)
    call.person.notify(f"You are now {call.person.name}.")


def _complete_setting(call: Call, typed: Sequence[str]) -> Iterable[str]:
    return _SETTINGS.get(" ".join(typed), ()) if typed else [*_SETTINGS, "birthday"]


@group.command(
    "set KEY VALUE",
    "Change a setting. `set` alone lists them.",
    for_spectators=True,
    complete=_complete_setting,
)
async def set_preference(call: Call) -> None:
    person, likes = call.person, call.person.preferences
    if not call.rest:
        shown = {True: "on", False: "off"}
        now = {key: shown.get(getattr(likes, key), getattr(likes, key)) for key in _SETTINGS}
        rows = (f"`set {key} {'|'.join(v)}` is now {now[key]}." for key, v in _SETTINGS.items())
        birthday = f"`set birthday DAY MONTH|off` is {'set' if likes.birthday else 'off'}."
        person.reply([marked(row) for row in (*rows, birthday)])
        return
    typed_key, _, typed_value = call.rest.lower().replace("=", " ").partition(" ")
    key = choice("setting", typed_key.replace("color", "colour"), [*_SETTINGS, "birthday"])
    if key == "birthday":
        wanted = None if typed_value.strip() == "off" else month_and_day(typed_value)
        kept = "It settles a tie for first turn in trivia, and is never shown."
        await _choose(
            call, key, wanted, f"Noted. {kept}" if wanted else "Your birthday is forgotten."
        )
        return
    typed_value = typed_value or ("on" if key != "output" else "")
    value = choice(f"value for {key}", typed_value, _SETTINGS[key])
    await _choose(
        call, key, value if key == "output" else value == "on", f"Your {key} is now {value}."
    )


async def _choose(call: Call, key: str, value: object, done: str) -> None:
    person, likes = call.person, call.person.preferences
    if value != "json":  # that is for one program's visit
        await call.castle.register.save_settings(
            person, likes.chosen | {key: value}, person.ignoring
        )
    setattr(likes, key, value)
    likes.chosen_here.add(key)
    person.send(Changed())
    person.notify(done)
    if table := call.table:
        call.castle.tables.settle(table)


@group.command("quit", "Disconnect. A seat in a game is kept for you.", "exit", for_spectators=True)
async def quit_castle(call: Call) -> None:
    call.castle.dismiss(call.person, "Goodbye.")
