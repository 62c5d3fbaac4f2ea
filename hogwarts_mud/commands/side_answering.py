"""Lines that answer a side question, or that were meant to and came too late."""

from contextlib import suppress

from hogwarts_mud.commands import answering, deciding
from hogwarts_mud.commands.call import Call
from hogwarts_mud.commands.command import Command
from hogwarts_mud.engine.decision import PASS
from hogwarts_mud.engine.text import Offer
from hogwarts_mud.tables.table import Table
from hogwarts_mud.text.refusals import Illegal, Refusal, Stale

# After a side question has closed, a line that is begun this soon was still meant for it.
_SECONDS_TO_NOTICE = 1.5
_SECONDS_TO_TYPE = 5  # more, for a client that does not say when a line was begun


async def took_line(
    call: Call, command: Command | None, arrived: float, begun: float | None
) -> bool:
    """Takes the line if it is for the side question, and refuses one that was for the last.

    `command` is what its first word names. A line with no verb is Enter alone.
    """
    if (table := call.table) is None:
        return False
    playing, shown = call.app.playing, table.attendees[call.visit.id].side.shown
    missed = playing.take_missed_side(call.visit, table)
    if begun is None:
        begun = arrived - (_SECONDS_TO_TYPE if call.verb else 0)
    is_late = missed is not None and begun < missed.at + _SECONDS_TO_NOTICE and not call.tagged
    if missed and is_late and _is_for_side(call, table, missed.offer, command):
        playing.note_late_side(call.visit, table)
        raise Stale("Too late: that question had just closed, so nothing was played.")
    if shown is None or not _is_for_side(call, table, shown.offer, command):
        return False
    if arrived < shown.since:
        raise Stale("That was typed before this question came, so it was not played.")
    if not call.verb or (call.verb == PASS.verb and not call.rest):
        await playing.submit_side(call.visit, table, shown.pending, PASS, muted=False)
        return bool(call.verb) or not (call.offer and call.offer.on_enter)  # Enter passes too
    if command and command.verb and (command.name == "answer" or command.verb.kind == "side"):
        await give(call, command.name, call.rest)
    else:
        await give(call, shown.offer.free_text, f"{call.verb} {call.rest}".strip())
    return True


async def give(call: Call, verb: str, typed: str) -> None:
    table, visit, playing = deciding.game_table(call), call.visit, call.app.playing
    if call.seat is None:
        raise Illegal("You are only watching.")
    pending = playing.side_question(visit, table)
    intent = table.game.text.read(table.view(visit), pending.ask, table.voice(visit), verb, typed)
    muted = call.app.sanctions.on(visit, "mute") is not None
    await playing.submit_side(visit, table, pending, intent.action, muted)


def _is_for_side(call: Call, table: Table, offer: Offer, command: Command | None) -> bool:
    """Like an answer to one's own question, but any command that is of use now still works."""
    if command is None:
        return True
    if command.verb and (command.name == "answer" or command.verb.kind == "side"):
        return True
    if command.verb and command.verb.kind == "action":
        if _is_a_legal_move(call, table, command):
            return False
        if call.verb == PASS.verb:
            return True
    if answering.is_command(call, offer, command):
        return False
    return bool(call.rest) or call.verb != command.name or not command.suits(call)


def _is_a_legal_move(call: Call, table: Table, command: Command) -> bool:
    visit, text = call.visit, table.game.text
    if ask := table.ask(visit):
        with suppress(Refusal):
            intent = text.read(table.view(visit), ask, table.voice(visit), command.name, call.rest)
            ask.check(intent.action)
            return True
    return False
