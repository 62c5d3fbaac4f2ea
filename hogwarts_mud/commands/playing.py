"""The commands that every game has."""

from hogwarts_mud.commands.arguments import occupant_named
from hogwarts_mud.commands.call import Call
from hogwarts_mud.commands.command import CommandSet
from hogwarts_mud.commands.deciding import (
    GO_BACK,
    game_table,
    is_asked,
    open_decision,
    refuse_if_late,
    submit,
)
from hogwarts_mud.engine.events import PUBLIC, GameBegan
from hogwarts_mud.tables.state import Phase
from hogwarts_mud.text.refusals import Illegal
from hogwarts_mud.text.style import TYPED, Span, line, marked

commands = CommandSet(
    "In any game", for_games=True, mid_question=True, offered=lambda call: call.in_game
)


@commands.command("options", "What you can do now. A bare number picks one.", offered=is_asked)
async def options(call: Call) -> None:
    table, offer = open_decision(call).table, call.offer
    if offer is None or GO_BACK in offer.options or call.visit.preferences.output != "screen":
        call.app.playing.ask_again(call.visit, table)
        return
    rows = [
        line(
            f"{key} " if key else "", Span(command, TYPED), "" if label in command else f"  {label}"
        )
        for key, command, label in offer.keyed()
    ]
    call.reply([*rows, marked(f"Type {offer.hint}.")])


@commands.command("auto", "Let a bot make this one decision for you.", offered=is_asked)
async def auto(call: Call) -> None:
    refuse_if_late(call, "`auto`")
    decision = open_decision(call)
    await submit(call, decision, call.app.playing.bot_action(call.visit, *decision), "auto")


@commands.command("pause", "Stop the clock, if every player agrees. `unpause` starts it.")
async def pause(call: Call) -> None:
    table = call.table
    own = table.seat_number(call.visit) if table else None
    if table is None or own is None or table.phase != Phase.PLAYING:
        raise Illegal("There is no game of yours to pause.")
    await call.app.playing.ask_to_pause(table, own)


def _is_paused(call: Call) -> bool:
    return call.in_game and call.table is not None and call.table.phase == Phase.PAUSED


@commands.command("unpause", "Carry on.", "continue", offered=_is_paused)
async def unpause(call: Call) -> None:
    if call.table is None or not _is_paused(call):
        raise Illegal("No game of yours is paused.")
    await call.app.playing.unpause(call.visit, call.table)


@commands.command("standin NAME", "Call a bot for a seat that keeps an untimed game waiting.")
async def stand_in(call: Call) -> None:
    if (table := call.app.tables.playing_at(call.visit)) is None:
        raise Illegal("You have no seat in a running game.")
    await call.app.playing.call_stand_in(table, occupant_named(table, call.rest), at_once=False)


@commands.command(
    "seed", "The hash of this game's seed, and at the end the seed.", for_spectators=True
)
async def seed(call: Call) -> None:
    table = game_table(call)
    match = table.match
    assert match
    began = match.witnesses[PUBLIC].events[0]
    assert isinstance(began, GameBegan)
    shown = match.ending.seed if match.ending else "secret until the game ends"
    if table.ended and not match.ending:  # a fault: unless that was saved, a restart takes it up
        shown = await call.app.archive.seed(table.id) or shown
    call.reply([line(f"Seed's hash: {began.seed_hash}"), line(f"Seed: {shown}")])


@commands.command("back", "Take your seat back from a stand-in.")
async def back(call: Call) -> None:
    if call.app.tables.playing_at(call.visit) is None:
        raise Illegal("You have no seat in a running game. If you were cut off, `resume CODE`.")
    await call.app.playing.take_seat_back(
        call.visit
    )  # any line tries that, but only this one must succeed
    call.notify("Your seat is your own.")
