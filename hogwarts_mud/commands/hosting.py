"""Opening a table, and what its host can do with it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from hogwarts_mud.app import tells
from hogwarts_mud.app.descriptions import back_in_the_room
from hogwarts_mud.commands import table_options
from hogwarts_mud.commands.arguments import occupant_named
from hogwarts_mud.commands.call import Call
from hogwarts_mud.commands.command import CommandSet, Meanings, is_free
from hogwarts_mud.engine.features import with_tutorials
from hogwarts_mud.engine.game import SeatInfo
from hogwarts_mud.tables.hosting import TableChanges
from hogwarts_mud.tables.spec import BotSeat, TableSpec
from hogwarts_mud.tables.state import for_seat
from hogwarts_mud.tables.table import Table
from hogwarts_mud.tables.wording import way_in
from hogwarts_mud.text.match import choice
from hogwarts_mud.text.refusals import Illegal, NotUnderstood

commands = CommandSet("Opening a table")


def _is_host(call: Call) -> bool:
    return call.table is not None and not call.table.ended and call.table.is_host(call.visit)


def _is_gathering(call: Call) -> bool:
    return _is_host(call) and not call.in_game


def _give_link(call: Call, table: Table) -> None:
    if link := call.app.link_to(table, call.visit):
        call.notify(f"The link to send: {link}")


@commands.command(
    "play GAME [bots=N] [level=L] [pace=P]",
    "Start now, against bots.",
    complete=table_options.complete,
    offered=is_free,
)
async def play(call: Call) -> None:
    spec, team = await table_options.read(call, against_bots=True)
    seats = range(1, len(spec.bots) + 2)
    infos = [SeatInfo(None, for_seat(spec.adjustments, seat)) for seat in seats]
    spec.game.terms(infos)  # refuses options that the game cannot be played with
    await call.app.hosting.play_at_once(call.visit, spec, team)


@commands.command(
    "tutorial [GAME]",
    "A short, guided first game of mystery or trivia.",
    "learn",
    complete=lambda call, typed: () if typed else with_tutorials(call.app.games),
    offered=is_free,
)
async def tutorial(call: Call) -> None:
    games, taught = call.app.games, with_tutorials(call.app.games)
    game = games[choice("game", call.rest, games) if call.rest else taught[0]]
    if game.key not in taught:
        raise Illegal(
            f"{game.title} has no tutorial. `rules {game.key}` explains it, and "
            f"`play {game.key} level={game.levels[0]} pace=untimed` is a gentle first game."
        )
    bots = [BotSeat(game.levels[0])] * max(game.seats[0] - 1, 1)
    await call.app.hosting.play_at_once(
        call.visit, TableSpec(game, "untimed", bots=bots, is_lesson=True)
    )


@commands.command(
    "host GAME [pace=P] [private] [watch=off]",
    "Open a table for friends.",
    complete=table_options.complete,
    offered=is_free,
)
async def host(call: Call) -> None:
    spec, team = await table_options.read(call, against_bots=False)
    table = await call.app.seating.open(call.visit, spec, team)
    news = f"You open table {table.id} for {table.game.title}."
    if not call.visit.preferences.in_a_browser:
        news += (
            f" Friends type `{way_in(table)}`, or you can `invite` them, and `addbot` fills a "
            "seat. When everyone is here, `start`."
        )
    call.notify(news)
    _give_link(call, table)
    call.app.tables.runner(table).updates.offer_choices(call.visit)
    if not table.access.private:
        host = call.visit.shown_name
        invitation = f"{host} opens a table for {table.game.title}: `{way_in(table)}`"
        call.app.castle.remark(call.visit, invitation)


def _complete_level(call: Call, typed: Sequence[str]) -> Iterable[str]:
    levels = call.table.game.levels if call.table and not typed else ()
    meanings = Meanings(dict.fromkeys(levels, "A bot of middling strength."))
    if levels:
        meanings |= {levels[0]: "The weakest bot.", levels[-1]: "The strongest bot."}
    return meanings


@commands.command(
    "addbot [LEVEL]", "Fill a seat with a bot.", complete=_complete_level, offered=_is_gathering
)
async def add_bot(call: Call) -> None:
    game = call.app.hosting.hosted_by(call.visit).game
    typed = call.rest.removeprefix("level=") or table_options.usual_level(call, game)
    await call.app.hosting.add_bot(call.visit, choice("level", typed, game.levels))


def _complete_adjustment(call: Call, typed: Sequence[str]) -> Iterable[str]:
    if call.table is None:
        return ()
    names = [] if typed else [seat.name.lower() for seat in call.table.seats]
    return Meanings(dict.fromkeys(names, "") | table_options.complete_adjustments(call.table.game))


@commands.command(
    "adjust [NAME] KEY=VALUE",
    "Change an option of the table, or of one seat.",
    "handicap",
    complete=_complete_adjustment,
    offered=_is_gathering,
    mid_question=True,
)
async def adjust(call: Call) -> None:
    if call.table and call.table.started and call.table.takes_players:
        await _adjust_door(call)
        return
    table = call.app.hosting.hosted_by(call.visit)
    own = table.game.adjustments
    known = [*table_options.OF_THE_TABLE, *(each.name for each in own)]
    if not (options := table_options.options_in(call.rest, known)):
        usage = "It goes `adjust [NAME] KEY=VALUE`, as in `adjust pace=slow`."
        raise NotUnderstood(" ".join([usage, *table_options.described(table.game)]))
    changes = table_options.adjustments(table.game, options)
    if name := " ".join(table_options.plain_words(call.rest)):
        per_seat = {each.name for each in own if each.per_seat}
        if wrong := [key for key in options if key not in per_seat or len(changes[key]) > 1]:
            raise Illegal(f"That {wrong[0]} is for the whole table, so leave the name out.")
        await call.app.hosting.adjust_seat(call.visit, name, for_seat(changes, 1))
        return
    pace = choice("pace", options["pace"], table_options.PACES) if "pace" in options else None
    private = table_options.switch(options, "private", None)
    watchable = table_options.switch(options, "watch", False if private else None)
    wanted = TableChanges(pace, private, watchable, changes)
    for spectator in await call.app.hosting.adjust_table(call.visit, wanted):
        back_in_the_room(call.app, spectator, f"Table {table.id} is no longer open to spectators.")
    if private:
        call.notify(f"Friends now type `{way_in(table)}`.")
        _give_link(call, table)


async def _adjust_door(call: Call) -> None:
    table = call.app.hosting.hosted_by(call.visit, started_too=True)
    known = [*table_options.OF_THE_TABLE, *(each.name for each in table.game.adjustments)]
    options = table_options.options_in(call.rest, known)
    if list(options) != ["private"]:
        raise Illegal("The game has started. Only `adjust private=on` or `off` can still be done.")
    await call.app.hosting.set_door(call.visit, table_options.switch(options, "private", True))
    if table.access.private:
        call.notify(f"Latecomers now need your `invite`, or this new code: `{way_in(table)}`.")
    else:
        call.notify(f"Anyone can now `{way_in(table)}`.")


@commands.command(
    "invite NAME",
    "Ask someone to your table.",
    offered=lambda call: bool(call.seat and call.table and call.table.takes_players),
    mid_question=True,
)
async def invite(call: Call) -> None:
    table = call.table
    if table is None or table.access.needs_invitation:
        table = call.app.hosting.hosted_by(call.visit, started_too=True)
    if call.seat is None or not table.takes_players:
        raise Illegal("You can invite people to a table that you sit at, before it starts.")
    other = call.app.visits.named(call.rest)
    await tells.invite(call.app, call.visit, table, other)
    call.notify(f"You invite {other.name}.")


@commands.command(
    "kick NAME",
    "Send a player, a bot or a spectator from your table.",
    offered=_is_host,
    mid_question=True,
)
async def kick(call: Call) -> None:
    app, occupant = call.app, None
    if (table := app.tables.playing_at(call.visit)) and not _is_host(call):
        await app.playing.call_stand_in(table, occupant_named(table, call.rest), at_once=False)
        return
    table, other = (
        app.hosting.hosted_by(call.visit, started_too=True),
        app.visits.with_name(call.rest),
    )
    if other is None or other.table != table.id or table.occupant(other):
        occupant = occupant_named(table, call.rest)
        other = table.holder(occupant)
        if other is call.visit:
            raise Illegal("That is you. `leave` gets you up.")
        if table.started and table.seats.seat_of(occupant.id).bot:
            raise Illegal("A bot cannot be sent from a game that has started.")
        if table.started and occupant.is_safe_from_a_kick:
            if other:
                raise Illegal(
                    f"The game counts for {occupant.name}, who is here. You can `report` them."
                )
            await app.playing.call_stand_in(table, occupant, at_once=not table.state.rated)
            return
    code = table.access.code
    await app.hosting.kick(table, occupant, other)
    if other:
        back_in_the_room(app, other, f"The host has sent you away from table {table.id}.")
        if occupant is None:
            call.notify(f"{other.name} is no longer watching.")
    if table.access.needs_invitation and table.takes_players and code != table.access.code:
        call.notify(f"The code has changed: `{way_in(table)}`.")
        _give_link(call, table)


@commands.command("start", "Begin the game at your table.", offered=_is_gathering)
async def start(call: Call) -> None:
    await call.app.hosting.start(call.visit)


def _may_rematch(call: Call) -> bool:
    return bool(call.seat and call.table and (call.table.ended or call.table.rematch_of))


@commands.command(
    "rematch [GAME]",
    "After a game: the same company again, at this game or another.",
    "again",
    complete=lambda call, typed: () if typed else table_options.complete(call, ()),
    offered=_may_rematch,
)
async def rematch(call: Call) -> None:
    games = call.app.games
    if "=" in call.rest:
        raise NotUnderstood("A rematch takes only a game's name. Its host can then `adjust` it.")
    wish = games[choice("game", call.rest, games)] if call.rest else None
    if wish and wish.is_solo:
        raise table_options.played_alone(wish)
    if not wish and (last := call.table) and call.seat and last.ended and last.is_practice:
        spec = table_options.solo_table(games[last.game.key], f"pace={last.state.pace}")
        spec = replace(spec, adjustments=last.state.adjustments)
        await call.app.hosting.play_at_once(call.visit, spec)
    else:
        await call.app.rematches.ask(call.visit, games, wish)
