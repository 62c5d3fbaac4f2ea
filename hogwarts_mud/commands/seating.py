"""Finding a table, and joining, watching, leaving and coming back to it."""

from collections.abc import Iterable, Sequence

from hogwarts_mud.app.daily_summary import tell_with_result
from hogwarts_mud.app.descriptions import back_in_the_room, offer_of_bots, tables_for, tables_text
from hogwarts_mud.app.naming import team_name
from hogwarts_mud.app.returning import sit_back_down
from hogwarts_mud.app.summary import Summary
from hogwarts_mud.app.waiting_seats import seats_by_key
from hogwarts_mud.commands.call import Call
from hogwarts_mud.commands.command import CommandSet, is_free
from hogwarts_mud.commands.table_options import options_in, plain_words
from hogwarts_mud.protocol.messages import Text
from hogwarts_mud.tables.exhibitions import playable_by_bots
from hogwarts_mud.tables.invitations import invited_to
from hogwarts_mud.tables.listed import ListedTable
from hogwarts_mud.tables.table import Table
from hogwarts_mud.tables.wording import describe_table, rating_news, way_back, way_in
from hogwarts_mud.text.clean import quoted, whole_number
from hogwarts_mud.text.match import choice
from hogwarts_mud.text.refusals import Illegal, NotUnderstood
from hogwarts_mud.text.style import counted, marked, some_of

commands = CommandSet("Tables")
_PRIVATE = "That table is private. It takes its code, or an invitation."


@commands.command(
    "tables", "The games being played or gathering.", for_spectators=True, mid_question=True
)
async def tables(call: Call) -> None:
    advice = "" if call.visit.only_watches else " `play` or `host` opens one."
    call.send(tables_text(call.app, call.visit, f"No tables are open.{advice}"))


@commands.command("packs", "The question packs that `pack=NAME` can choose.", offered=is_free)
async def packs(call: Call) -> None:
    sizes = await call.app.store.packs()
    rows = [f"`pack={name}` has {counted(size, 'question')}." for name, size in sizes]
    call.reply([marked(row) for row in rows or ["This server has only the built-in box."]])


async def _table_named(call: Call, typed: str, candidates: Sequence[ListedTable]) -> ListedTable:
    """The table with that number, or with that person at it; or else the only candidate."""
    typed = typed.lower().removeprefix("table ").lstrip("#")
    if not typed and len(candidates) == 1:
        return candidates[0]
    if not typed:
        raise NotUnderstood(f"Which table? See `tables`, then `{call.verb} ID`.")
    if typed.isdigit():
        table = await call.app.moves.table_numbered(call.visit, whole_number(typed))
        missing = f"No table {quoted(typed)} is open."
    else:
        visit = call.app.visits.named(typed)
        if (visit.table or 0) < 0 and not call.app.visits.has(visit.id):  # each node has its own
            raise Illegal(f"{visit.name} is watching the bots. {offer_of_bots(call.app)}")
        table, missing = call.app.tables.find(visit.table), f"{visit.name} is not at an open table."
        table = table if table and table.shows_to(call.visit) else None
    if table is None or table.ended:
        raise Illegal(f"{missing} See `tables`.", "no_table")
    if not (table.shows_to(call.visit) or table.is_unfit_for(call.visit)):  # which says why
        raise Illegal(_PRIVATE, "private")
    return table


def _complete_table(call: Call, typed: Sequence[str]) -> Iterable[str]:
    wanted = (
        t for t in tables_for(call.app, call.visit) if call.verb == "watch" or t.takes_players
    )
    return () if typed else (str(table.id) for table in wanted)


@commands.command(
    "join ID [team=NAME]",
    "Take a seat, or share one with a team. `join alone` leaves it.",
    complete=_complete_table,
    offered=is_free,
)
async def join(call: Call) -> None:
    app, visit = call.app, call.visit
    words, options = plain_words(call.rest.lower()), options_in(call.rest, ["team", "code"])
    codes = {*words, options.get("code", "").lower()}
    table = next(
        (t for t in app.tables.listed() if t.takes_players and t.access.code in codes), None
    )
    if (
        table is None
        and call.table
        and call.seat
        and words in (["alone"], [str(call.table.id), "alone"])
    ):
        await app.seating.leave_team(visit, call.table)
        call.notify("You have a seat to yourself.")
        return
    if table is None:
        gathering = [table for table in tables_for(app, visit) if table.takes_players]
        own = [table for table in gathering if table is call.table and options]
        named = words[:1] if words[1:] and words[0].isdigit() else words
        table = await _table_named(call, " ".join(named), own or gathering)
        is_let_in = table.access.has_invited(visit) or table.seat_kept_for(visit)
        is_shut = table.started and table.takes_players and table.access.needs_invitation
        if is_shut and not is_let_in:
            raise Illegal(_PRIVATE, "private")  # though anyone may watch it
    await _join(call, table, options.get("team"), is_sure="alone" in words)


@commands.command(
    "accept [NAME]",
    "Take up the latest invitation, or that person's.",
    complete=lambda call, typed: () if typed else map(str.lower, call.visit.invitations),
    offered=lambda call: is_free(call) and bool(call.visit.invitations),
)
async def accept(call: Call) -> None:
    table, here = invited_to(call.app.tables, call.visit, call.rest), call.table
    if here and call.seat and here.rematch == table.id:
        await call.app.rematches.ask(call.visit, call.app.games, table.game)
    else:
        await _join(call, table, None)


async def _join(call: Call, listed: ListedTable, team: str | None, is_sure: bool = False) -> None:
    app, visit = call.app, call.visit
    occupant = listed.seat_kept_for(visit)
    if occupant and not (listed is call.table and call.table.holder(occupant) is visit):
        await sit_back_down(app, visit, listed, occupant)
        return
    if not isinstance(listed, Table):
        app.seating.require_a_place(visit, listed, team)
    table = await app.moves.reach(listed)
    if visit.preferences.in_a_browser and table.started and team is None and not is_sure:
        app.seating.require_a_way_in(visit, table)
        teams = table.teams_open_to(visit)
        data = {"command": way_in(table), "title": table.game.title, "teams": teams}
        call.send(Text([marked(f"Table {table.id} has begun.")], topic="late", data=data))
        return
    if team is not None:
        team = await team_name(app, visit, team, table)
    await app.seating.join(visit, table, team)
    seat = table.seat(visit)
    if seat is None or table.host is None:  # another connection has taken over meanwhile
        return
    if table.started and not seat.team:
        return
    if seat.team:
        sat = f"You sit at table {table.id} for {seat.team}{seat.note}. `team` talks to them."
    else:
        others = some_of([other.shown_name for other in table.seats if other is not seat])
        sat = f"You sit down at table {table.id} with {others}."
    rating = f" {rating_news(table.state)}" if visit.account else ""
    call.notify(sat if table.started else f"{sat} {table.host.name} will start.{rating}")


async def _watch(call: Call, listed: ListedTable) -> None:
    call.app.seating.require_a_view(call.visit, listed)
    table = await call.app.moves.reach(listed, f"watch {listed.id}")
    call.app.seating.watch(call.visit, table)
    _welcome_spectator(call, table)


def _welcome_spectator(call: Call, table: Table) -> None:
    talk = "" if call.visit.only_watches else ", and `say` talks to the gallery"
    call.notify(f"You are watching {table.label}. `next` switches, `leave` stops{talk}.")
    if not table.started:
        call.reply([describe_table(table, call.visit)])


def _complete_watched(call: Call, typed: Sequence[str]) -> Iterable[str]:
    if not typed:
        return [*_complete_table(call, typed), "bots"]
    return playable_by_bots(call.app.games) if list(typed) == ["bots"] else ()


async def _watch_bots(call: Call, typed: str) -> None:
    """With no game named, it is that of their table, or one that is running, or the first."""
    games, exhibitions = playable_by_bots(call.app.games), call.app.exhibitions
    likeliest = [*([call.table.game.key] if call.table else ()), *exhibitions.running(), *games]
    key = choice("game", typed, games) if typed else next(k for k in likeliest if k in games)
    _welcome_spectator(call, await exhibitions.watch(call.visit, games[key]))


@commands.command(
    "watch ID|NAME|bots",
    "Watch a game. `watch bots GAME` is always on.",
    for_spectators=True,
    complete=_complete_watched,
    offered=is_free,
)
async def watch(call: Call) -> None:
    first, _, game = call.rest.lower().removeprefix("the ").partition(" ")
    listed_tables = list(tables_for(call.app, call.visit))
    if first == "bots":
        await _watch_bots(call, game.strip())
    elif call.rest or len(listed_tables) == 1 or any(each.is_live for each in listed_tables):
        await _watch(call, await _table_named(call, call.rest, listed_tables))
    else:
        raise Illegal(f"No game is being played just now. {offer_of_bots(call.app)}")


@commands.command("next", "Watch the next game.", for_spectators=True, offered=is_free)
async def watch_next(call: Call) -> None:
    live = [
        table
        for table in call.app.tables.listed()
        if table.is_live
        and table is not call.table
        and not (table.access.bars(call.visit) or table.is_unfit_for(call.visit))
    ]
    if not live:
        raise Illegal(f"No other game can be watched just now. {offer_of_bots(call.app)}")
    await _watch(call, min(live, key=lambda table: (table.id < (call.visit.table or 0), table.id)))


@commands.command(
    "leave",
    "Get up. A bot plays on; if only bots are left, `resign` ends it.",
    "resign",
    for_spectators=True,
    mid_question=True,
    offered=lambda call: call.table is not None,
)
async def leave(call: Call) -> None:
    if call.table is None:
        raise Illegal("You are not at a table. `quit` leaves the castle.")
    table, resigns = call.table, call.in_game and call.verb == "resign"
    if resigns:
        table.expect_to_leave(call.visit)
        await call.app.playing.resign(call.visit, table)
    await _leave(call, table, keeps_seat=False)


def _may_step_away(call: Call) -> bool:
    return bool(call.table and call.in_game and not call.table.is_timed)


@commands.command(
    "away",
    "Step away from an untimed game, which waits for you.",
    mid_question=True,
    offered=_may_step_away,
)
async def away(call: Call) -> None:
    if call.table is None or not _may_step_away(call):
        raise Illegal("Only an untimed game waits. In any other you can `pause`, or `leave`.")
    is_late = (seat := call.table.seat(call.visit)) and seat.came_late  # so it does not wait
    await _leave(call, call.table, keeps_seat=not is_late)


async def _leave(call: Call, table: Table, keeps_seat: bool) -> None:
    app, visit = call.app, call.visit
    left = f"You leave {table.label}."
    if call.in_game and table.state.daily:
        back, keeps_seat = f"`daily {table.game.key}`", True
        if table.state.daily.day < app.dailies.today:
            back = way_back(table, visit, connected=True)
        left += f" Your try waits: {back} takes you back."
    elif call.in_game and table.game.is_solo:
        back, keeps_seat = way_back(table, visit, connected=True), True
        left += f" For {app.settings.tables.abandon_minutes:g} minutes, {back} takes you back."
    elif call.in_game:
        if table.id not in visit.knows_secrets_of:
            left += " It waits for you." if keeps_seat else " A bot plays on."
        left += f" While the game lasts, {way_back(table, visit, connected=True)} takes you back."
        if table.state.rated:
            left += " It is rated, so until it ends you can talk only at a game's table."
    await (app.seating.leave_keeping_seat if keeps_seat else app.seating.give_up_seat)(visit)
    back_in_the_room(app, visit, left)


@commands.command(
    "resume [CODE|ID]", "Get your seat back; an account needs no code.", mid_question=True
)
async def resume(call: Call) -> None:
    app, visit = call.app, call.visit
    if not call.rest and (here := app.tables.playing_at(visit)):
        call.notify(f"If you are cut off, connect again and {way_back(here, visit)}.")
        return
    seats = app.tables.seats_of(visit.account_id) + seats_by_key(app.tables, visit)
    if visit.account:
        ended = (s for s in app.tables.seats_after_the_end() if call.rest == str(s[0].id))
        seats += [seat for seat in ended if seat[1].account_id == visit.account.id]
    code = None
    if named := [seat for seat in seats if call.rest in ("", str(seat[0].id))]:
        table, occupant = named[0]
    elif not call.rest:
        raise NotUnderstood("It goes `resume CODE`, with the code shown while you were playing.")
    elif call.rest.isdigit() and len(call.rest) < 8:  # a table's number; a code is longer
        by_code = "" if visit.account else " A guest's seat takes its code: `resume CODE`."
        raise Illegal(
            f"You have no seat in a running game {call.rest}.{by_code} If it has ended, "
            f"`replay {call.rest}` shows how.",
            "no_seat",
        )
    else:
        (table, occupant), code = app.seating.seat_with(call.rest), call.rest
    if table.ended:
        app.seating.require_unseated(visit)
        table = await app.moves.reach(table)
        app.seating.return_after_the_end(visit, table, occupant)
        summary = Summary(app.tables, table, app.games).text_for(visit)
        await tell_with_result(app.tables, app.dailies, table, visit, summary)
    else:
        await sit_back_down(app, visit, table, occupant, code)
    free = not visit.account and not await app.store.account_named(occupant.name)
    if free and not app.visits.with_name(occupant.name):
        app.visits.rename(visit, occupant.name)
