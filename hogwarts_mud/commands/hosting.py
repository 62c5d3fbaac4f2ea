"""Opening a table, and what its host can do with it."""

from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager

from hogwarts_mud.castle.chairs import Chairs
from hogwarts_mud.castle.descriptions import describe_terms
from hogwarts_mud.castle.door import Door
from hogwarts_mud.castle.table import Table
from hogwarts_mud.castle.table_state import TableState, for_seat
from hogwarts_mud.commands import wishes
from hogwarts_mud.commands.command import Call, Group, back_in_the_room, is_free, member_named
from hogwarts_mud.engine.game import AnyGame, Sitter
from hogwarts_mud.text.match import Names, choice
from hogwarts_mud.text.refusals import Illegal, NotUnderstood
from hogwarts_mud.text.style import counted, line, listed

group = Group("Opening a table")


def _is_host(call: Call) -> bool:
    table = call.table
    return bool(
        table and not table.ended and table.host and table.member(call.person) is table.host
    )


def _is_gathering(call: Call) -> bool:
    return _is_host(call) and not call.in_game


def _hosted(call: Call, started_too: bool = False) -> Table:
    table = call.table
    if table is None or call.chair is None or table.ended:
        raise Illegal("You have no table. `host GAME` opens one.")
    if table.started and not started_too:
        raise Illegal("The game has already started.")
    if table.host and not _is_host(call):
        raise Illegal(f"That is for the host, {table.host.name}.")
    return table


@asynccontextmanager
async def _arranging(call: Call) -> AsyncIterator[TableState]:
    """The state to edit, for the host of a table that has not started."""
    async with call.castle.tables.umpire(_hosted(call)).changing() as state:
        _hosted(call)  # again, since it may have started while this waited
        yield state


def _new_state(call: Call, game: AnyGame, pace: str, door: Door) -> TableState:
    person = call.person
    return TableState(
        game.key, pace, person.room, person.origin.address, Chairs(game.seats[-1]), door
    )


async def _open(call: Call, wanted: wishes.Wishes) -> Table:
    state = _new_state(call, wanted.game, wanted.pace, Door(wanted.private, wanted.watchable))
    state.adjustments, state.pack = wanted.adjustments, wanted.pack
    for _ in range(wanted.bots):
        state.chairs.add_bot(wanted.level)
    return await call.castle.usher.host(call.person, wanted.game, state, wanted.team)


async def _start_at_once(call: Call, table: Table) -> None:
    try:
        await call.castle.tables.umpire(table).start()
    finally:
        if not table.started:
            await call.castle.usher.step_away(call.person)


@group.command(
    "play GAME [bots=N] [level=L] [pace=P]",
    "Start now, against bots.",
    complete=wishes.complete,
    offered=is_free,
)
async def play(call: Call) -> None:
    wanted = await wishes.read(call, call.castle.settings.tables.bots)
    seats = range(1, wanted.bots + 2)
    wanted.game.terms([Sitter(None, for_seat(wanted.adjustments, seat)) for seat in seats])
    await _start_at_once(call, await _open(call, wanted))


@group.command("tutorial [GAME]", "A short, guided first game.", "learn", offered=is_free)
async def tutorial(call: Call) -> None:
    games = call.castle.games
    taught = [key for key, each in games.items() if each.has_lesson]
    game = games[choice("game", call.rest, games) if call.rest else taught[0]]
    if not game.has_lesson:
        raise Illegal(
            f"{game.title} has no tutorial. `rules {game.key}` explains it, and "
            f"`play {game.key} level=easy pace=untimed` is a gentle first game."
        )
    state = _new_state(call, game, "untimed", Door())
    state.is_lesson = True
    state.chairs.add_bot(game.levels[0])
    await _start_at_once(call, await call.castle.usher.host(call.person, game, state))


@group.command(
    "host GAME [pace=P] [private] [watch=off]",
    "Open a table for friends.",
    complete=wishes.complete,
    offered=is_free,
)
async def host(call: Call) -> None:
    table = await _open(call, await wishes.read(call, bots=0))
    call.person.notify(
        f"You open table {table.id} for {table.game.title}. Friends type `{table.way_in}`, or you "
        "can `invite` them, and `addbot` fills a seat. When everyone is here, `start`."
    )
    if not table.door.private:
        invitation = f"{call.person.name} opens a table for {table.game.title}: `{table.way_in}`"
        call.castle.talk.remark(call.person, invitation)


def _complete_level(call: Call, typed: Sequence[str]) -> Iterable[str]:
    return call.table.game.levels if call.table and not typed else ()


@group.command(
    "addbot [LEVEL]", "Fill a seat with a bot.", complete=_complete_level, offered=_is_gathering
)
async def add_bot(call: Call) -> None:
    table = _hosted(call)
    call.castle.usher.require_bots_for(call.person, sum(bool(c.bot) for c in table.chairs) + 1)
    typed = call.rest.removeprefix("level=") or call.castle.settings.tables.level
    async with _arranging(call) as state:
        chair = state.chairs.add_bot(choice("level", typed, table.game.levels))
    table.announce(line(f"{chair.name} sits down: a bot, level {chair.bot}."))


def _complete_adjustment(call: Call, typed: Sequence[str]) -> Iterable[str]:
    if call.table is None:
        return ()
    names = [] if typed else [chair.name.lower() for chair in call.table.chairs]
    return [*names, *wishes.complete_adjustments(call.table.game)]


@group.command(
    "adjust [NAME] KEY=VALUE",
    "Change an option of the table, or of one seat.",
    "handicap",
    complete=_complete_adjustment,
    offered=_is_gathering,
)
async def adjust(call: Call) -> None:
    table = _hosted(call)
    game, names = table.game, wishes.plain_words(call.rest)
    options = wishes.options_in(
        call.rest, [*wishes.OF_THE_TABLE, *(a.name for a in game.adjustments)]
    )
    if not options:
        keys = listed([*(f"{each.name}={each.usual}" for each in game.adjustments), "pace=slow"])
        raise NotUnderstood(f"It goes `adjust [NAME] KEY=VALUE`, with options such as {keys}.")
    changes = wishes.adjustments(game, options)
    if names:
        per_seat = {each.name for each in game.adjustments if each.per_seat}
        async with _arranging(call) as state:
            chair = state.chairs.at(Names("seat", table.names).one(" ".join(names)))
            if wrong := [key for key in options if key not in per_seat or len(changes[key]) > 1]:
                raise Illegal(f"That {wrong[0]} is for the whole table, so leave the name out.")
            chair.adjustments |= for_seat(changes, 1)
        own = listed(f"{key}={value}" for key, value in chair.adjustments.items())
        table.announce(line(f"{chair.name} now has {own}."))
        return
    async with _arranging(call) as state:
        door, closing = state.door, wishes.switch(options, "private", False)
        state.pace = choice("pace", options.get("pace", state.pace), wishes.PACES)
        door.private = wishes.switch(options, "private", door.private)
        door.watchable = wishes.switch(options, "watch", door.watchable and not closing)
        state.adjustments |= changes
        for chair in state.chairs:
            chair.adjustments = {k: v for k, v in chair.adjustments.items() if k not in changes}
    for spectator in table.everyone() if not door.watchable else ():
        if not table.member(spectator):
            call.castle.usher.leave(spectator)
            why = f"Table {table.id} is no longer open to spectators."
            back_in_the_room(call.castle, spectator, why)
    table.announce(line(f"The table is now: {describe_terms(table)}."))
    if closing:
        call.person.notify(f"Friends now type `{table.way_in}`.")


@group.command(
    "invite NAME",
    "Ask someone to your table.",
    offered=lambda call: bool(call.chair and call.table and not call.table.started),
)
async def invite(call: Call) -> None:
    table = _hosted(call) if call.table is None or call.table.door.private else call.table
    if call.chair is None or table.started:
        raise Illegal("You can invite people to a table that you sit at, before it starts.")
    call.castle.talk.require_unmuted(call.person)
    other = call.castle.people.named(call.rest)
    if other.only_watches or (other.table == table.id and table.member(other)):
        raise Illegal(f"{other.name} is {'a spectator' if other.only_watches else 'seated here'}.")
    if wait := call.castle.invitations.minutes_to_wait(call.person):
        raise Illegal(f"That is enough invitations for now. Wait {counted(wait, 'minute')}.")
    call.castle.invitations.count(call.person)
    async with call.castle.tables.umpire(table).changing() as state:
        if _is_host(call) or not state.door.bars(other):
            state.door.invite(other)
    if not other.ignores(call.person):  # with any code, which a guest needs after a restart
        other.notify(f"{call.person.name} invites you to {table.game.title}: `{table.way_in}`")
    call.person.notify(f"You invite {other.name}.")


@group.command(
    "kick NAME", "Send a player, a bot or a spectator from your table.", offered=_is_host
)
async def kick(call: Call) -> None:
    castle, member = call.castle, None
    if (table := castle.playing_at(call.person)) and not _is_host(call):
        await castle.usher.call_stand_in(table, member_named(table, call.rest), at_once=False)
        return
    table, person = _hosted(call, started_too=True), castle.people.holding(call.rest)
    if person is None or person.table != table.id or table.member(person):
        member = member_named(table, call.rest)
        person = table.holder(member)
        if person is call.person:
            raise Illegal("That is you. `leave` gets you up.")
        if table.started and table.chairs.holding(member.id).bot:
            raise Illegal("A bot cannot be sent from a game that has started.")
        if table.started and member.counts:  # or a host could escape a loss
            if person:
                raise Illegal(
                    f"The game counts for {member.name}, who is here. You can `report` them."
                )
            await castle.usher.call_stand_in(table, member, at_once=not table.state.rated)
            return
    await castle.usher.send_away(table, member, person)
    if person:
        back_in_the_room(castle, person, f"The host has sent you away from table {table.id}.")
        if member is None:
            call.person.notify(f"{person.name} is no longer watching.")
        if table.door.private and not table.started:
            call.person.notify(f"The code has changed: `{table.way_in}`.")


@group.command("start", "Begin the game at your table.", offered=_is_gathering)
async def start(call: Call) -> None:
    await call.castle.tables.umpire(_hosted(call)).start()


def _has_finished(call: Call) -> bool:
    return bool(call.chair and call.table and call.table.ended)


@group.command(
    "rematch",
    "After a game: the same again, once everyone has asked.",
    "again",
    offered=_has_finished,
)
async def rematch(call: Call) -> None:
    old, person = call.table, call.person
    seat = old.seat_of(person) if old else None
    if old and seat and not old.started:
        raise Illegal("This table is still gathering. Its host can `start` without the others.")
    if old is None or seat is None or not old.ended:
        raise Illegal("A rematch is asked for at the table, when your game has ended.")
    async with old.lock:  # so that two who ask at once get one table
        table = call.castle.tables.get(old.rematch)
        if table is None or table.ended:
            table = await _open_rematch(call, old, seat)
        else:
            await call.castle.usher.join(
                person, table, old.chairs.at(seat).team, _handicap(old, seat)
            )
        table.rematch_awaits &= old.present.keys()
    if table.rematch_awaits or len(table.chairs) not in table.game.seats:
        person.notify("It begins when the others have agreed, or when its host types `start`.")
    else:
        await call.castle.tables.umpire(table).start()


def _handicap(table: Table, seat: int) -> dict[str, str]:
    per_seat = {each.name for each in table.game.adjustments if each.per_seat}
    return {key: value for key, value in table.state.options_of(seat).items() if key in per_seat}


async def _open_rematch(call: Call, old: Table, seat: int) -> Table:
    person, game = call.person, call.castle.games[old.game.key]
    state = _new_state(call, game, old.state.pace, Door(old.door.private, old.door.watchable))
    shared = old.state.adjustments.keys() - _handicap(old, seat).keys()
    state.adjustments = {key: old.state.adjustments[key] for key in sorted(shared)}
    state.pack = old.state.pack
    for number, chair in enumerate(old.chairs, 1):
        if chair.bot:
            state.chairs.add_bot(chair.bot).adjustments = _handicap(old, number)
    for other in old.players():
        state.door.invite(other)
    team = old.chairs.at(seat).team
    table = await call.castle.usher.host(person, game, state, team, _handicap(old, seat))
    old.rematch, table.rematch_awaits = table.id, {each.id for each in old.players()}
    for other in old.everyone():
        if old.member(other):
            other.notify(f"{person.name} would like a rematch. Type `rematch` to agree.")
        elif table.door.watchable and not table.door.private:
            other.notify(f"A rematch is being set up: `watch {table.id}` follows it.")
    return table
