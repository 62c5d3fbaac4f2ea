"""The commands that every game has."""

from hogwarts_mud.app.daily_summary import tell_with_result
from hogwarts_mud.app.summary import Summary
from hogwarts_mud.commands.arguments import occupant_named
from hogwarts_mud.commands.call import Call
from hogwarts_mud.commands.command import CommandSet
from hogwarts_mud.commands.deciding import (
    GO_BACK,
    act,
    game_table,
    is_asked,
    open_decision,
    refuse_if_late,
    submit,
)
from hogwarts_mud.engine.events import PUBLIC, GameBegan
from hogwarts_mud.protocol.messages import Text
from hogwarts_mud.tables.state import Phase
from hogwarts_mud.text.clean import whole_number
from hogwarts_mud.text.refusals import Illegal, NotUnderstood
from hogwarts_mud.text.style import TYPED, Span, line, marked

commands = CommandSet(
    "In any game", for_games=True, mid_question=True, offered=lambda call: call.in_game
)
_HOW_TO_CHECK = (
    "Every roll and shuffle comes from the seed. To check it, take the SHA-256 of its 32 bytes, "
    "which is the hash. The manual's docs/replays.md shows how to work out each roll."
)


@commands.command("options", "What you can do now. A bare number picks one.", offered=is_asked)
async def options(call: Call) -> None:
    offer = call.offer
    table = game_table(call) if offer else open_decision(call).table
    if offer is None or GO_BACK in offer.options or not call.visit.preferences.has_a_panel:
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
    action = call.app.playing.bot_action(call.visit, *decision)
    if decision.table.is_practice:  # where it gives up, so they are asked if they are sure
        await act(call, decision, action.verb, " ".join(action.args))
    else:
        await submit(call, decision, action, "auto")


def _may_pause(call: Call) -> bool:
    return call.in_game and call.table is not None and not call.table.is_for_one


@commands.command(
    "pause", "Stop the clock, if every player agrees. `unpause` starts it.", offered=_may_pause
)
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


def _has_ended(call: Call) -> bool:
    return bool(call.table and call.table.match and call.table.match.ending)


@commands.command(
    "result",
    "After a game: its summary again.",
    "results",
    for_spectators=True,
    mid_question=False,
    offered=_has_ended,
)
async def result(call: Call) -> None:
    if call.table is None or not _has_ended(call):
        raise Illegal("A result is shown at a table whose game has ended. See also `replay ID`.")
    summary = Summary(call.app.tables, call.table, call.app.games).text_for(call.visit)
    await tell_with_result(call.app.tables, call.app.dailies, call.table, call.visit, summary)


@commands.command(
    "seed [ID]",
    "Check a game's dice: the hash of its seed, and at the end the seed.",
    for_spectators=True,
    offered=lambda call: True,
)
async def seed(call: Call) -> None:
    hashed, secret = await _hash_and_seed(call)
    rows = [f"Seed's hash: {hashed}", f"Seed: {secret or 'secret until the game ends'}"]
    call.send(Text([*map(line, rows), line(_HOW_TO_CHECK)], asked_for=True, covers=True))


async def _hash_and_seed(call: Call) -> tuple[str, str | None]:
    """Those of the game that is named, or being replayed, or at their table."""
    archive, player = call.app.archive, call.app.archive.replay_of(call.visit)
    if game_id := whole_number(call.rest.lstrip("#")):
        return await archive.seed(call.visit, game_id)
    if call.rest or not (player or call.table):
        raise NotUnderstood("Which game? It goes `seed ID`, with the table's number.")
    if player:
        return await archive.seed(call.visit, player.stored.id)
    table = game_table(call)
    if table.stopped or table.match is None:  # a fault: unless that was saved, it may yet go on
        return await archive.seed(call.visit, table.id)
    began, ending = table.match.witnesses[PUBLIC].events[0], table.match.ending
    assert isinstance(began, GameBegan)
    return began.seed_hash, ending.seed if ending else None


@commands.command("back", "Take your seat back from a stand-in.")
async def back(call: Call) -> None:
    if call.app.tables.playing_at(call.visit) is None:
        raise Illegal("You have no seat in a running game. If you were cut off, `resume CODE`.")
    await call.app.playing.take_seat_back(
        call.visit
    )  # any line tries that, but only this one must succeed
    call.notify("Your seat is your own.")
