"""Finding a table, and joining, watching, leaving and coming back to it."""

from collections.abc import Iterable, Sequence

from hogwarts_mud.castle.descriptions import describe_table, list_tables, tables_for
from hogwarts_mud.castle.table import Table
from hogwarts_mud.commands.arriving import sit_back_down
from hogwarts_mud.commands.command import Call, Group, back_in_the_room, check_team_name, is_free
from hogwarts_mud.commands.wishes import options_in, plain_words
from hogwarts_mud.text.clean import quoted, whole_number
from hogwarts_mud.text.refusals import Illegal, NotUnderstood
from hogwarts_mud.text.style import counted, listed, marked

group = Group("Tables")


@group.command(
    "tables", "The games being played or gathering.", for_spectators=True, mid_question=True
)
async def tables(call: Call) -> None:
    advice = "" if call.person.only_watches else " `play` or `host` opens one."
    rows = list_tables(call.castle, call.person)
    call.person.reply(rows or [marked(f"No tables are open.{advice}")])


@group.command("packs", "The question packs that `pack=NAME` can choose.", offered=is_free)
async def packs(call: Call) -> None:
    sizes = await call.castle.store.packs()
    rows = [f"`pack={name}` has {counted(size, 'question')}." for name, size in sizes]
    call.person.reply([marked(row) for row in rows or ["This server has only the built-in box."]])


def _table_named(call: Call, typed: str, candidates: Sequence[Table]) -> Table:
    """By its number or by someone at it. With neither, the only one that would do."""
    typed = typed.lower().removeprefix("table ").lstrip("#")
    if not typed and len(candidates) == 1:
        return candidates[0]
    if not typed:
        raise NotUnderstood(f"Which table? See `tables`, then `{call.verb} ID`.")
    if typed.isdigit():
        table = call.castle.tables.get(whole_number(typed))
        missing = f"No table {quoted(typed)} is open."
    else:
        person = call.castle.people.named(typed)
        table, missing = call.castle.table_of(person), f"{person.name} is not at an open table."
        table = table if table and table.shows_to(call.person) else None
    if table is None or table.ended:
        raise Illegal(f"{missing} See `tables`.")
    if not table.shows_to(call.person):
        raise Illegal("That table is private. It takes its code, or an invitation.")
    return table


def _complete_table(call: Call, typed: Sequence[str]) -> Iterable[str]:
    wanted = (
        t for t in tables_for(call.castle, call.person) if call.verb == "watch" or not t.started
    )
    return () if typed else (str(table.id) for table in wanted)


@group.command(
    "join ID [team=NAME]",
    "Take a seat, or share one, before the start.",
    complete=_complete_table,
    offered=is_free,
)
async def join(call: Call) -> None:
    castle, person = call.castle, call.person
    words, options = plain_words(call.rest.lower()), options_in(call.rest, ["team", "code"])
    codes = {*words, options.get("code", "").lower()}
    table = next((t for t in castle.tables if not t.started and t.door.code in codes), None)
    if table is None:
        gathering = [table for table in tables_for(castle, person) if not table.started]
        own = [table for table in gathering if table is call.table and options]
        named = words[:1] if words[1:] and words[0].isdigit() else words
        table = _table_named(call, " ".join(named), own or gathering)
    if (member := table.seat_kept_for(person)) and table.holder(member) is not person:
        await sit_back_down(castle, person, table, member)
        return
    await check_team_name(call, options.get("team"))
    await castle.usher.join(person, table, options.get("team"))
    chair = table.chair_of(person)
    if chair is None or table.host is None:  # another connection has taken over meanwhile
        return
    if chair.team:
        sat = f"You sit at table {table.id} for {chair.team}{chair.note}. `team` talks to them."
    else:
        others = listed(other.name for other in table.chairs if other is not chair)
        sat = f"You sit down at table {table.id} with {others}."
    rating = f" {table.rating_news}" if person.account else ""
    person.notify(f"{sat} {table.host.name} will start.{rating}")


def _watch(call: Call, table: Table) -> None:
    call.castle.usher.watch(call.person, table)
    talk = "" if call.person.only_watches else ", and `say` talks to the gallery"
    call.person.notify(f"You are watching table {table.id}. `next` switches, `leave` stops{talk}.")
    if not table.started:
        call.person.reply([describe_table(table, call.person)])


@group.command(
    "watch ID|NAME",
    "Watch a game.",
    for_spectators=True,
    complete=_complete_table,
    offered=is_free,
)
async def watch(call: Call) -> None:
    _watch(call, _table_named(call, call.rest, list(tables_for(call.castle, call.person))))


@group.command("next", "Watch the next game.", for_spectators=True, offered=is_free)
async def watch_next(call: Call) -> None:
    live = [
        table
        for table in call.castle.tables
        if table.started
        and table.door.watchable
        and not table.paused
        and table is not call.table
        and not table.door.bars(call.person)
    ]
    if not live:
        raise Illegal("No other game can be watched just now.")
    _watch(call, min(live, key=lambda table: (table.id < (call.person.table or 0), table.id)))


@group.command(
    "leave",
    "Get up. A bot plays on; alone with bots, `resign` ends it.",
    "resign",
    for_spectators=True,
    mid_question=True,
    offered=lambda call: call.table is not None,
)
async def leave(call: Call) -> None:
    if call.table is None:
        raise Illegal("You are not at a table. `quit` leaves the castle.")
    table, resigns = call.table, call.in_game and call.verb == "resign"
    if resigns and len(table.chairs.people()) == 1:
        await call.castle.tables.umpire(table).abandon()
    await _get_up(call, table, keeps_seat=False)


def _may_step_away(call: Call) -> bool:
    return bool(call.table and call.in_game and not call.castle.usher.is_timed(call.table))


@group.command(
    "away",
    "Step away from an untimed game, which waits for you.",
    mid_question=True,
    offered=_may_step_away,
)
async def away(call: Call) -> None:
    if call.table is None or not _may_step_away(call):
        raise Illegal("Only an untimed game waits. In any other you can `pause`, or `leave`.")
    await _get_up(call, call.table, keeps_seat=True)


async def _get_up(call: Call, table: Table, keeps_seat: bool) -> None:
    castle, person = call.castle, call.person
    left = f"You leave table {table.id}."
    if call.in_game:
        if table.id not in person.hushed_by:
            left += " It waits for you." if keeps_seat else " A bot plays on."
        left += f" While the game lasts, {table.way_back(person, connected=True)} takes you back."
    await (castle.usher.step_away if keeps_seat else castle.usher.get_up)(person)
    back_in_the_room(castle, person, left)


@group.command(
    "resume [CODE|ID]", "Get your seat back; an account needs no code.", mid_question=True
)
async def resume(call: Call) -> None:
    castle, person = call.castle, call.person
    if not call.rest and (table := castle.playing_at(person)):
        person.notify(f"If you are cut off, connect again and {table.way_back(person)}.")
        return
    seats = castle.usher.seats_of(person.account.id) if person.account else []
    if named := [seat for seat in seats if call.rest in ("", str(seat[0].id))]:
        await sit_back_down(castle, person, *named[0])
        return
    if not call.rest:
        raise NotUnderstood("It goes `resume CODE`, with the code shown while you were playing.")
    if call.rest.isdigit() and len(call.rest) < 8:  # a table's number; a code is longer
        raise Illegal(
            f"You have no seat in a running game {call.rest}. If it has ended, "
            f"`replay {call.rest}` shows how."
        )
    table, member = castle.usher.seat_with(call.rest)
    await sit_back_down(castle, person, table, member, call.rest)
    free = not person.account and not await castle.register.named(member.name)
    if free and not castle.people.holding(member.name):
        castle.people.rename(person, member.name)
