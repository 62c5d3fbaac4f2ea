"""What happens, and is said, when someone connects."""

import logging
from collections.abc import Callable

from hogwarts_mud.castle.castle import Castle
from hogwarts_mud.castle.chairs import Absence, Member
from hogwarts_mud.castle.descriptions import list_tables, room_text
from hogwarts_mud.castle.people import Person
from hogwarts_mud.castle.table import Table
from hogwarts_mud.castle.talk import retold
from hogwarts_mud.engine.events import TurnBegan
from hogwarts_mud.protocol.messages import Text
from hogwarts_mud.store.games import JournalError
from hogwarts_mud.text.clean import skeleton
from hogwarts_mud.text.refusals import Refusal
from hogwarts_mud.text.style import Line, Span, Style, counted, line, listed, marked

log = logging.getLogger(__name__)
_TALK_RETOLD = 20  # lines
_SKYLINE = r"""
      |>           /\          |>
     /\     /\    /  \   /\   /\       H O G W A R T S
    /  \___/  \__| [] |_/  \_/  \
    |[]  _   []  | [] |  _   [] |      Board games in a castle.
  __|___|_|______|_/\_|_|_|_____|__    An unofficial fan project.
"""


async def come_in(
    castle: Castle, person: Person, one_command: bool, has_pictures: Callable[[], bool]
) -> None:
    key = None if person.only_watches else person.origin.key
    account = await castle.register.with_key(key) if key else None
    log.info(
        "arrived",
        extra={
            "visit": person.id,
            "address": person.origin.address,
            "account": account and account.name,
        },
    )
    bans = list(castle.sanctions.all_on(person, "ban"))
    if account:
        bans = [ban for ban in bans if ban.kind != "address"]
        bans += filter(None, [castle.sanctions.on_account(account)])
    if bans:
        may_log_in = all(ban.kind == "address" for ban in bans)
        if may_log_in and not (one_command or person.only_watches):
            castle.keep_out(person, bans[0])
        else:
            castle.turn_away(person, bans[0])
        return
    if account:
        await castle.register.sign_in(person, account, takes_over=not one_command)
    if not one_command:
        greet(castle, person, has_pictures())
        castle.talk.remark(person, f"{person.name} arrives.")
        await back_to_the_table(castle, person)


async def back_to_the_table(castle: Castle, person: Person) -> None:
    """An account goes straight back to the table that is waiting for it."""
    if person.account is None or castle.playing_at(person):
        return
    seats = [
        (table, own)
        for table, own in castle.usher.seats_of(person.account.id)
        if not own.got_up and (table.started or own.id in table.missing)
    ]
    seats.sort(key=lambda seat: not castle.usher.is_timed(seat[0]))
    if seats:
        castle.usher.leave(person)
        try:
            await sit_back_down(castle, person, *seats[0])
        except (Refusal, JournalError):
            person.notify(f"Your seat could not be given back. Try `resume {seats[0][0].id}`.")
    if others := listed(str(table.id) for table, _ in seats[1:]):
        person.notify(f"You also have a seat at table {others}: `away`, then `resume ID`.")


async def sit_back_down(
    castle: Castle, person: Person, table: Table, member: Member, code: str | None = None
) -> None:
    absence, stood_in = member.absence, table.chairs.holding(member.id).stand_in
    await castle.usher.resume(person, table, member, code)
    rows = [line(f"You are back at table {table.id}.")]
    if absence and table.started:
        missed = _turns_missed(table, person, absence, stood_in)
        talk = await castle.store.talk_since(table.id, absence.lines, _TALK_RETOLD)
        said = [retold(each) for each in talk if skeleton(each.name) not in person.ignoring]
        rows = [line(rows[0], missed, " Said meanwhile:" if said else ""), *said]
    person.send(Text(rows))


def _turns_missed(table: Table, person: Person, absence: Absence, stood_in: bool) -> str:
    """Those that began and ended in their absence, and one of their own that a bot finished."""
    seat = table.seat_of(person)
    assert seat and table.match
    events = enumerate(table.match.witnesses[seat].events)
    turns = [(at, event.seat) for at, event in events if isinstance(event, TurnBegan)]
    begun = sum(at < absence.events for at, _ in turns)
    first = begun - 1 if stood_in and begun and turns[begun - 1][1] == seat else begun
    missed = [whose for _, whose in turns[first:-1]]
    if not missed:
        return " You missed no turn."
    own = missed.count(seat)
    played = f", and {own} of yours {'was' if own == 1 else 'were'} played for you" if own else ""
    return f" You missed {counted(len(missed), 'turn')}{played}."


def greet(castle: Castle, person: Person, pictures: bool) -> None:
    if person.kept_out:
        return
    skyline = [line(Span(row, Style("yellow"))) for row in _SKYLINE.strip("\n").split("\n")]
    rows = [*skyline, ()] if pictures else [line("Welcome to Hogwarts, an unofficial fan project.")]
    if operator := person.origin.operator:
        counts = f"{len(castle.people) - 1} connected, {counted(len(list(castle.tables)), 'table')}"
        rows.append(marked(f"Operator {operator}: {counts}. `help` lists what you can do."))
    elif person.only_watches:
        rows.append(
            marked(
                "You are a spectator. Type a table's number to watch it, or `tables` to look again."
            )
        )
        rows += list_tables(castle, person) or [line("No tables are open just now.")]
    else:
        advice: list[Line] = [(), marked(_welcome(person))]
        for key, game in castle.games.items():
            advice.append(marked(f"Type `play {key}` to start {game.title} against bots."))
        advice.append(marked("New here? Try the `tutorial`. For a game with friends, `host` one."))
        advice.append(
            marked("Add `pace=untimed` to play without a clock, or `level=easy` for gentler bots.")
        )
        person.send(room_text(castle, person, rows, advice, asked_for=False))
        return
    person.send(Text(rows))


def _welcome(person: Person) -> str:
    if person.account:
        return f"Welcome back, {person.name} of {person.account.house}."
    if person.origin.key:
        return f"Welcome, {person.name}. `register NAME` or `login NAME` links your SSH key."
    return f"Welcome, {person.name}. `name NEW` changes that; `register` or `login` keeps it."
