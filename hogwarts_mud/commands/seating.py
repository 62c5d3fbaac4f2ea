"""Opening, joining, watching and leaving tables."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from hogwarts_mud.castle.descriptions import describe_table, list_tables, look_around
from hogwarts_mud.castle.table import Table
from hogwarts_mud.commands.command import Call, Group
from hogwarts_mud.engine.game import AnyGame
from hogwarts_mud.operations.replay import replay, story, viewer_named
from hogwarts_mud.settings.config import Paces
from hogwarts_mud.text.clean import quoted, whole_number
from hogwarts_mud.text.match import choice
from hogwarts_mud.text.refusals import Illegal, NotUnderstood
from hogwarts_mud.text.style import line, listed, marked

group = Group("Tables")
_PACES = tuple(Paces.model_fields)


class _Wishes(NamedTuple):
    game: AnyGame
    pace: str
    bots: int
    level: str


def _wishes(call: Call, bots: int) -> _Wishes:
    games, usual = call.castle.games, call.castle.settings.tables
    typed = re.sub(" *= *", "=", call.rest.lower()).split()
    title = [word for word in typed if "=" not in word]
    if not title:
        examples = listed((f"`{call.verb} {key}`" for key in games), "or")
        raise NotUnderstood(f"Which game? Type {examples}.")
    game = games[choice("game", title[0], games)]
    for word in title[1:]:
        if word not in game.title.lower().split():
            example = f"{call.verb} {game.key} bots=2 level=easy pace=fast"
            raise NotUnderstood(f"{quoted(word)} is not an option. They go like this: `{example}`")
    given = {"pace": usual.pace, "bots": str(bots), "level": usual.level}
    for key, _, value in (word.partition("=") for word in typed if "=" in word):
        given[choice("option", key, given)] = value
    fewest, most = game.seats[0] - 1 if bots else 0, game.seats[-1] - 1
    count = whole_number(given["bots"])
    if count is None or not fewest <= count <= most:
        raise Illegal(f"bots is a number from {fewest} to {most}, not {quoted(given['bots'])}.")
    pace, level = (
        choice("pace", given["pace"], _PACES),
        choice("level", given["level"], game.levels),
    )
    return _Wishes(game, pace, count, level)


def _complete_wishes(call: Call, typed: Sequence[str]) -> Iterable[str]:
    game = call.castle.games.get(typed[0]) if typed else None
    if game is None:
        return () if typed else call.castle.games
    bots = (str(seats - 1) for seats in game.seats)
    values = {"bots": bots, "level": game.levels, "pace": _PACES}
    return [f"{key}={value}" for key, each in values.items() for value in each]


def _open_table(call: Call, bots: int) -> Table:
    wishes = _wishes(call, bots)
    table = call.castle.tables.host(call.person, wishes.game, wishes.pace)
    for _ in range(wishes.bots):
        call.castle.tables.add_bot(table, wishes.level)
    return table


@group.command(
    "play GAME [bots=N] [level=L] [pace=P]", "Start now, against bots.", complete=_complete_wishes
)
async def play(call: Call) -> None:
    table = _open_table(call, call.castle.settings.tables.bots)
    try:
        await call.castle.tables.start(table)
    except Illegal:
        call.castle.tables.leave(call.person)
        raise


@group.command("host GAME [pace=P]", "Open a table for friends.", complete=_complete_wishes)
async def host(call: Call) -> None:
    table = _open_table(call, bots=0)
    call.person.notify(
        f"You open table {table.id} for {table.game.title}. Friends type `join {table.id}`, and "
        "`addbot` fills a seat. When everyone is here, `start`."
    )
    invitation = f"{call.person.name} opens a table for {table.game.title}: `join {table.id}`"
    call.castle.remark(call.person, invitation)


@group.command("tables", "The games being played or gathering.", for_spectators=True)
async def tables(call: Call) -> None:
    advice = "" if call.person.only_watches else " `play` or `host` opens one."
    call.person.reply(list_tables(call.castle.tables) or [marked(f"No tables are open.{advice}")])


def _table_named(call: Call, candidates: Sequence[Table]) -> Table:
    """By its number or by someone at it. With neither, the only one that would do."""
    typed = call.rest.lower().removeprefix("table ").lstrip("#")
    if not typed and len(candidates) == 1:
        return candidates[0]
    if not typed:
        raise NotUnderstood(f"Which table? See `tables`, then `{call.verb} ID`.")
    if typed.isdigit():
        table, missing = (
            call.castle.tables.get(whole_number(typed)),
            f"No table {quoted(typed)} is open.",
        )
    else:
        person = call.castle.people.named(typed)
        table, missing = call.castle.table_of(person), f"{person.name} is not at an open table."
    if table is None or table.ended:
        raise Illegal(f"{missing} See `tables`.")
    return table


def _complete_table(call: Call, typed: Sequence[str]) -> Iterable[str]:
    wanted = (t for t in call.castle.tables if call.verb == "watch" or not t.started)
    return () if typed else (str(table.id) for table in wanted)


@group.command("join ID", "Take a seat at a table that has not started.", complete=_complete_table)
async def join(call: Call) -> None:
    table = _table_named(call, [table for table in call.castle.tables if not table.started])
    call.castle.tables.join(call.person, table)
    others = listed(chair.name for chair in table.chairs[:-1])
    host_name = table.host.name if table.host else ""
    call.person.notify(f"You sit down at table {table.id} with {others}. {host_name} will start.")


def _hosted(call: Call) -> Table:
    table = call.table
    chair = table.chair_of(call.person) if table else None
    if table is None or chair is None or table.ended:
        raise Illegal("You have no table. `host GAME` opens one.")
    if table.started:
        raise Illegal("The game has already started.")
    if table.host and chair is not table.host:
        raise Illegal(f"That is for the host, {table.host.name}.")
    return table


def _complete_level(call: Call, typed: Sequence[str]) -> Iterable[str]:
    return call.table.game.levels if call.table and not typed else ()


@group.command("addbot [LEVEL]", "Fill a seat at your table with a bot.", complete=_complete_level)
async def add_bot(call: Call) -> None:
    table = _hosted(call)
    typed = call.rest.removeprefix("level=") or call.castle.settings.tables.level
    chair = call.castle.tables.add_bot(table, choice("level", typed, table.game.levels))
    table.announce(line(f"{chair.name} sits down: a bot, level {chair.bot}."))


@group.command("start", "Begin the game at your table.")
async def start(call: Call) -> None:
    await call.castle.tables.start(_hosted(call))


@group.command(
    "watch ID|NAME", "Watch a game.", for_spectators=True, complete=_complete_table, cost=10
)
async def watch(call: Call) -> None:
    table = _table_named(call, list(call.castle.tables))
    call.castle.tables.watch(call.person, table)
    call.person.notify(f"You are watching table {table.id}. `leave` stops.")
    if not table.started:
        call.person.reply([describe_table(table)])


@group.command("leave", "Get up from the table. In a game, a bot takes over.", for_spectators=True)
async def leave(call: Call) -> None:
    if call.table is None:
        raise Illegal("You are not at a table. `quit` leaves the castle.")
    left = f"You leave table {call.table.id}."
    if table := call.castle.playing_at(call.person):
        code = table.resume_code(call.person)
        left += f" While the game lasts, `resume {code}` takes you back."
    call.castle.tables.leave(call.person)
    view = [] if call.person.only_watches else look_around(call.castle, call.person)
    call.person.reply([*view, marked(left)])


@group.command("resume CODE", "Get your seat back after a lost connection.", cost=10)
async def resume(call: Call) -> None:
    if call.rest:
        table = call.castle.tables.resume(call.person, call.rest)
        call.person.notify(f"You are back at table {table.id}.")
    elif own := call.castle.playing_at(call.person):
        code = own.resume_code(call.person)
        call.person.notify(f"If you are cut off, connect again and type `resume {code}`.")
    else:
        raise NotUnderstood("It goes `resume CODE`, with the code shown while you were playing.")


@group.command(
    "replay ID", "Read a game: with its secrets, once it has ended.", for_spectators=True, cost=20
)
async def replay_game(call: Call) -> None:
    game_id = whole_number(call.rest) if call.rest else call.person.table
    if game_id is None:
        raise NotUnderstood("Which game? It goes `replay ID`, with the table's number.")
    stored = await call.castle.tables.stored(game_id)
    if stored is None:
        raise Illegal(f"No game has been played at table {game_id}.")
    call.person.reply(story(replay(stored, viewer_named(stored, None))))
