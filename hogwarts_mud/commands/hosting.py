"""Opening a table, and what its host can do with it."""

from collections.abc import Iterable, Sequence

from hogwarts_mud.castle.descriptions import describe_terms
from hogwarts_mud.castle.people import Person
from hogwarts_mud.castle.table import Table, for_seat
from hogwarts_mud.commands import wishes
from hogwarts_mud.commands.command import Call, Group, back_in_the_room, is_free
from hogwarts_mud.engine.game import Sitter
from hogwarts_mud.text.match import Names, choice
from hogwarts_mud.text.refusals import Illegal, NotUnderstood
from hogwarts_mud.text.style import line, listed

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


def _open(call: Call, wanted: wishes.Wishes) -> Table:
    call.castle.usher.require_bots_for(call.person, wanted.bots)
    table = call.castle.usher.host(call.person, wanted.game, wanted.pace, wanted.team)
    table.adjustments = wanted.adjustments
    table.door.private, table.door.watchable = wanted.private, wanted.watchable
    for _ in range(wanted.bots):
        table.chairs.add_bot(wanted.level)
    return table


async def _start_at_once(call: Call, table: Table) -> None:
    try:
        await call.castle.tables.start(table)
    except Illegal:
        call.castle.usher.leave(call.person)
        raise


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
    await _start_at_once(call, _open(call, wanted))


@group.command("tutorial", "A short, guided first game.", "learn", offered=is_free)
async def tutorial(call: Call) -> None:
    game = next(each for each in call.castle.games.values() if each.has_lesson)
    table = call.castle.usher.host(call.person, game, "untimed")
    table.is_lesson = True
    table.chairs.add_bot(game.levels[0])
    await _start_at_once(call, table)


@group.command(
    "host GAME [pace=P] [private] [watch=off]",
    "Open a table for friends.",
    complete=wishes.complete,
    offered=is_free,
)
async def host(call: Call) -> None:
    table = _open(call, await wishes.read(call, bots=0))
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
    chair = table.chairs.add_bot(choice("level", typed, table.game.levels))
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
        chair = Names("seat", {chair: chair.name for chair in table.chairs}).one(" ".join(names))
        per_seat = {each.name for each in game.adjustments if each.per_seat}
        if wrong := [key for key in options if key not in per_seat or len(changes[key]) > 1]:
            raise Illegal(f"That {wrong[0]} is for the whole table, so leave the name out.")
        chair.adjustments |= for_seat(changes, 1)
        own = listed(f"{key}={value}" for key, value in chair.adjustments.items())
        table.announce(line(f"{chair.name} now has {own}."))
        return
    door, closing = table.door, wishes.switch(options, "private", False)
    table.pace, door.private, door.watchable = (
        choice("pace", options.get("pace", table.pace), wishes.PACES),
        wishes.switch(options, "private", door.private),
        wishes.switch(options, "watch", door.watchable and not closing),
    )
    table.adjustments |= changes
    for chair in table.chairs:
        chair.adjustments = {k: v for k, v in chair.adjustments.items() if k not in changes}
    for spectator in table.everyone() if not door.watchable else ():
        if not table.member(spectator):
            _send_away(call, spectator, f"Table {table.id} is no longer open to spectators.")
    table.announce(line(f"The table is now: {describe_terms(table)}."))


@group.command(
    "invite NAME",
    "Ask someone to your table.",
    cost=20,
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
    if _is_host(call) or not table.door.bars(other):
        table.door.invite(other)
    if not other.ignores(call.person):
        other.notify(f"{call.person.name} invites you to {table.game.title}: `join {table.id}`")
    call.person.notify(f"You invite {other.name}.")


def _send_away(call: Call, person: Person, why: str) -> None:
    call.castle.usher.leave(person)
    back_in_the_room(call.castle, person, why)


@group.command(
    "kick NAME", "Send a player, a bot or a spectator from your table.", offered=_is_host
)
async def kick(call: Call) -> None:
    table, castle = _hosted(call, started_too=True), call.castle
    members = Names("person here", {each: each.name for each in table.chairs.members()})
    person = castle.people.holding(call.rest)
    if person is None or person.table != table.id or table.member(person):
        member = members.one(call.rest)
        person, chair = table.holder(member), table.chairs.holding(member)
        if person is call.person:
            raise Illegal("That is you. `leave` gets you up.")
        if table.started and chair and chair.bot:
            raise Illegal("A bot cannot be sent from a game that has started.")
        if table.started and member.account_id:  # or a host could escape a loss
            castle.usher.stand_in_for(table, member)
            return
        castle.usher.turn_out(table, member)
    else:
        call.person.notify(f"{person.name} is no longer watching.")
    if person:
        castle.usher.bar(person, table)
        _send_away(call, person, f"The host has sent you away from table {table.id}.")
        if table.door.private and not table.started:
            call.person.notify(f"The code has changed: `{table.way_in}`.")


@group.command("start", "Begin the game at your table.", offered=_is_gathering)
async def start(call: Call) -> None:
    await call.castle.tables.start(_hosted(call))


def _has_finished(call: Call) -> bool:
    return bool(call.chair and call.table and call.table.ended)


@group.command(
    "rematch",
    "After a game: the same again, once everyone has asked.",
    "again",
    offered=_has_finished,
)
async def rematch(call: Call) -> None:
    old, chair, person, usher = call.table, call.chair, call.person, call.castle.usher
    if old and chair and not old.started:
        raise Illegal("This table is still gathering. Its host can `start` without the others.")
    if old is None or chair is None or not old.ended:
        raise Illegal("A rematch is asked for at the table, when your game has ended.")
    sitters = dict(zip(old.chairs, old.sitters(), strict=True))
    per_seat = {each.name for each in old.game.adjustments if each.per_seat}
    handicaps = {
        c: {k: v for k, v in s.adjustments.items() if k in per_seat} for c, s in sitters.items()
    }
    table = call.castle.tables.get(old.rematch)
    if table is None or table.ended:
        others = [each for each in old.everyone() if old.member(each) and each is not person]
        table = usher.host(person, old.game, old.pace, chair.team)
        old.rematch, table.awaited = table.id, {each.id for each in others}
        table.adjustments = {k: v for k, v in old.adjustments.items() if k not in per_seat}
        table.door.private, table.door.watchable = old.door.private, old.door.watchable
        for each in old.chairs:
            if each.bot:
                table.chairs.add_bot(each.bot).adjustments = handicaps[each]
        for other in others:
            table.door.invite(other)
            other.notify(f"{person.name} would like a rematch. Type `rematch` to agree.")
        for other in old.everyone():
            if not old.member(other) and table.door.watchable and not table.door.private:
                other.notify(f"A rematch is being set up: `watch {table.id}` follows it.")
    else:
        usher.join(person, table, chair.team)
    if new := table.chair_of(person):
        new.adjustments = handicaps[chair]
    table.awaited &= old.present.keys()
    if table.awaited or len(table.chairs) not in table.game.seats:
        person.notify("It begins when the others have agreed, or when its host types `start`.")
    else:
        await call.castle.tables.start(table)
