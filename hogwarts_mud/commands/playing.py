"""Acting in a game. Every way of choosing an action ends in `_submit`."""

from typing import NamedTuple

from hogwarts_mud.castle.people import Doubt
from hogwarts_mud.castle.scene import table_status
from hogwarts_mud.castle.table import Table
from hogwarts_mud.commands import advising
from hogwarts_mud.commands.command import Call, Group, member_named
from hogwarts_mud.engine.arbiter import Pending
from hogwarts_mud.engine.decision import Action
from hogwarts_mud.engine.events import PUBLIC, GameBegan, Seat
from hogwarts_mud.engine.game import Verb
from hogwarts_mud.engine.record import Actor
from hogwarts_mud.protocol.messages import Changed, Confirm
from hogwarts_mud.text.clean import whole_number
from hogwarts_mud.text.match import words
from hogwarts_mud.text.refusals import Illegal, NotUnderstood, Stale
from hogwarts_mud.text.style import TITLE, TYPED, Span, line, listed, marked

group = Group("In any game", mid_question=True, offered=lambda call: call.in_game)
_SECONDS_TO_NOTICE = 2  # that a decision has closed
_SECONDS_TO_AGREE = 120


class _Turn(NamedTuple):
    table: Table
    seat: Seat
    pending: Pending


def _game_table(call: Call) -> Table:
    table = call.table
    if table is None:
        start = "`watch` one" if call.person.only_watches else "`play` or `join` one"
        raise Illegal(f"You are not in a game. You can {start}.")
    if table.match is None:
        raise Illegal("The game has not started yet.")
    return table


def _is_asked(call: Call) -> bool:
    return bool(call.table and call.table.pending(call.person))


def _turn(call: Call) -> _Turn:
    table = _game_table(call)
    seat, pending = table.seat_of(call.person), table.pending(call.person)
    if seat is None:
        raise Illegal("You are only watching.")
    if table.ended:
        raise Illegal("The game is over. You can ask for a `rematch`, or `leave`.")
    if table.state.held:
        raise Illegal("The game is paused. `unpause` carries on.")
    if pending is None:
        raise Illegal(
            f"Not now: nothing is being asked of you. {table_status(table, call.person)}."
        )
    return _Turn(table, seat, pending)


async def _submit(call: Call, turn: _Turn, action: Action, by: Actor = "person") -> None:
    match, presence = turn.table.match, turn.table.present[call.person.id]
    assert match
    decision, early = match.decisions, not turn.pending.in_window
    presence.overtaken_at, presence.timed_out = None, False
    umpire = call.castle.tables.umpire(turn.table)
    muted = call.castle.sanctions.on(call.person, "mute") is not None
    try:
        await umpire.submit(call.person, turn.seat, turn.pending.id, action, by, muted)
    except Stale:
        presence.overtaken_at, presence.timed_out = None, False  # this was the late line
        raise
    if early and match.decisions == decision and any(p.in_window for p in match.pending.values()):
        call.person.notify("Your move is held while the others have a chance to play a card.")


async def _act(call: Call, turn: _Turn, verb: str, rest: str, warning: str = "") -> None:
    person, table, ask = call.person, turn.table, turn.pending.ask
    intent = table.game.read(table.view(person), ask, table.voice(person), verb, rest)
    ask.check(intent.action)
    warning = intent.warning or warning
    if warning and person.preferences.output != "json":
        person.doubt = Doubt(turn.pending.id, intent.action, warning)
        person.send(Confirm(marked(warning, TITLE)))
    else:
        await _submit(call, turn, intent.action)


async def game_verb(call: Call, verb: Verb) -> None:
    if verb.acts:
        await _act(call, _turn(call), verb.name, call.rest)
    elif verb.slow:
        await advising.advise(call, _game_table(call), verb.name)
    elif verb.marks:
        await advising.mark(call, _game_table(call))
    else:
        call.person.reply(_game_table(call).report(call.person, verb.name))


def option_named(call: Call) -> int | None:
    """The number of the one option whose label has all the words typed, as in "flying"."""
    offer = call.table.offer(call.person) if call.table else None
    typed = set(words(f"{call.verb} {call.rest}"))
    options = enumerate(offer.options if offer and typed else (), 1)
    found = [number for number, option in options if typed <= set(words(option.label))]
    return found[0] if len(found) == 1 else None


def _refuse_if_late(call: Call, what: str) -> None:
    """Refuses the first line after a decision has closed by itself, which may be meant for that."""
    if not call.tagged and (table := call.castle.playing_at(call.person)):
        presence = table.present[call.person.id]
        overtaken, presence.overtaken_at = presence.overtaken_at, None
        timed_out, presence.timed_out = presence.timed_out, False
        if timed_out:
            raise Stale(f"Time ran out on the last list, so that {what} was not played.")
        if overtaken is not None and call.castle.clock.now() - overtaken < _SECONDS_TO_NOTICE:
            raise Stale(f"The last decision had just closed, so that {what} was not played.")


def _meant_turn(call: Call, what: str) -> _Turn:
    """A line with no verb means nothing by itself, so it counts only where it was typed."""
    _refuse_if_late(call, what)
    turn = _turn(call)
    if not call.tagged and call.on_screen != turn.pending.id:
        raise Stale(f"That {what} was typed before these options came, so it was not played.")
    return turn


async def take_free_text(call: Call, verb: str, typed: str, warning: str) -> None:
    turn = _meant_turn(call, "number" if typed.isdigit() else "line")
    await _act(call, turn, verb, typed, warning)


async def take_enter(call: Call, command: str) -> None:
    await _act(call, _meant_turn(call, "Enter"), command, "")


async def take_option(call: Call) -> None:
    turn = _meant_turn(call, "number")
    offer = turn.table.offer(call.person)
    options, number = offer.options if offer else (), whole_number(call.verb)
    if call.rest or number is None or not 1 <= number <= len(options):
        raise NotUnderstood(f"Type one number, from 1 to {len(options)}. `options` lists them.")
    verb, _, rest = options[number - 1].command.partition(" ")
    await _act(call, turn, verb, rest)


@group.command("options", "What you can do now. A bare number picks one.", offered=_is_asked)
async def options(call: Call) -> None:
    turn = _turn(call)
    offer = turn.table.offer(call.person)
    if offer is None or call.person.preferences.output != "screen":
        turn.table.ask_again(call.person)
        return
    rows = [
        line(
            f"{key} " if key else "", Span(command, TYPED), "" if label in command else f"  {label}"
        )
        for key, command, label in offer.keyed()
    ]
    call.person.reply([*rows, marked(f"Type {offer.hint}.")])


@group.command("auto", "Let a bot make this one decision for you.", offered=_is_asked)
async def auto(call: Call) -> None:
    _refuse_if_late(call, "`auto`")
    turn = _turn(call)
    umpire = call.castle.tables.umpire(turn.table)
    await _submit(call, turn, umpire.bot_action(turn.seat, turn.pending), "auto")


@group.command(
    "yes",
    "Confirm. `no` takes it back.",
    "y",
    "no",
    mid_question=False,
    offered=lambda call: call.person.doubt is not None,
)
async def confirm(call: Call) -> None:
    doubt, call.person.doubt = call.person.doubt, None
    if doubt is None:
        raise Illegal("There is nothing to confirm.")
    call.person.send(Changed())
    if call.verb == "no":
        call.person.notify("Very well: nothing was played.")
        return
    turn = _turn(call)
    if turn.pending.id != doubt.decision:
        raise Stale("That decision has closed, so nothing was played.")
    await _submit(call, turn, doubt.action)


@group.command("pause", "Stop the clock, if every player agrees. `unpause` starts it.")
async def pause(call: Call) -> None:
    table, now = call.castle.playing_at(call.person), call.castle.clock.now()
    if table is None or (own := table.seat_of(call.person)) is None or table.state.held:
        raise Illegal("There is no game of yours to pause.")
    table.asked_to_pause[own] = now
    agreed = [seat for seat, at in table.asked_to_pause.items() if now - at < _SECONDS_TO_AGREE]
    others = [
        chair.name
        for seat, chair in enumerate(table.chairs, 1)
        if seat not in agreed and table.sitting_in(chair) and not chair.stand_in
    ]
    if others:
        table.announce(
            marked(f"{table.names[own]} would like to pause. {listed(others)}: `pause` to agree.")
        )
        return
    async with call.castle.tables.umpire(table).changing() as state:
        seats = {seat for seat, chair in enumerate(state.chairs, 1) if not chair.played_by_bot}
        state.held = True
        state.all_agreed_at = call.castle.tables.uptime.now() if seats <= set(agreed) else None
    table.asked_to_pause.clear()
    table.announce(marked("The game is paused, until any player types `unpause`."))


@group.command(
    "unpause",
    "Carry on.",
    "continue",
    offered=lambda call: bool(call.table and call.table.state.held),
)
async def unpause(call: Call) -> None:
    if (table := call.table) is None or not call.in_game or not table.state.held:
        raise Illegal("No game of yours is paused.")
    async with call.castle.tables.umpire(table).changing() as state:
        if state.all_agreed_at is not None:
            state.moved_at += call.castle.tables.uptime.now() - state.all_agreed_at
        state.held, state.all_agreed_at = False, None
    table.announce(marked(f"{call.person.name} starts the game again."))


@group.command("standin NAME", "Call a bot for a seat that keeps an untimed game waiting.")
async def stand_in(call: Call) -> None:
    if (table := call.castle.playing_at(call.person)) is None:
        raise Illegal("You have no seat in a running game.")
    await call.castle.usher.call_stand_in(table, member_named(table, call.rest), at_once=False)


@group.command(
    "seed", "The hash of this game's seed, and at the end the seed.", for_spectators=True
)
async def seed(call: Call) -> None:
    table = _game_table(call)
    match = table.match
    assert match
    began = match.witnesses[PUBLIC].events[0]
    assert isinstance(began, GameBegan)
    shown = match.ending.seed if match.ending else "secret until the game ends"
    if table.ended and not match.ending:  # a fault: unless that was saved, a restart takes it up
        stored = await call.castle.store.game(table.id)
        shown = stored.opening.seed.hex() if stored and not stored.running else shown
    call.person.reply([line(f"Seed's hash: {began.seed_hash}"), line(f"Seed: {shown}")])


@group.command("back", "Take your seat back from a stand-in.")
async def back(call: Call) -> None:
    if call.castle.playing_at(call.person) is None:
        raise Illegal("You have no seat in a running game. If you were cut off, `resume CODE`.")
    await call.castle.usher.wake(call.person)  # any line tries that, but only this one must succeed
    call.person.notify("Your seat is your own.")
