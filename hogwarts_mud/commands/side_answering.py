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
    if begun is None:
        begun = arrived - (_SECONDS_TO_TYPE if call.verb else 0)
    _refuse_if_late(call, table, command, begun)
    shown = table.attendees[call.visit.id].side.shown
    if not shown or _is_a_legal_move(call, table, command):
        return False
    if not _is_for_side(call, shown.offer, command):
        return False
    if arrived < shown.since:
        raise Stale("That was typed before this question came, so it was not played.")
    if not call.verb or _is_a_pass(call):
        await call.app.playing.submit_side(call.visit, table, shown.pending, PASS, muted=False)
        return bool(call.verb) or not (call.offer and call.offer.on_enter)  # a window takes it too
    if _gives_an_answer(command):
        await give(call, call.verb, call.rest)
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


def _refuse_if_late(call: Call, table: Table, command: Command | None, begun: float) -> None:
    missed = call.app.playing.take_missed_side(call.visit, table)
    if missed is None or call.tagged or begun >= missed.at + _SECONDS_TO_NOTICE:
        return
    # `cast leviosa` is plainly meant for the new decision, but "Hermione" may have been an answer.
    is_a_move = call.rest and _is_a_legal_move(call, table, command)
    if not is_a_move and _is_for_side(call, missed.offer, command):
        call.app.playing.note_late_side(call.visit, table)
        raise Stale("Too late: that question had just closed, so nothing was played.")


def _is_for_side(call: Call, offer: Offer, command: Command | None) -> bool:
    """As for one's own question, but any command that is of use now also works, by itself."""
    if command is None or _gives_an_answer(command) or _is_a_pass(call):
        return True
    if answering.is_command(call, offer, command):
        return False
    return bool(call.rest) or call.verb != command.name or not command.suits(call)


def _is_a_pass(call: Call) -> bool:
    return call.verb == PASS.verb and not call.rest


def _gives_an_answer(command: Command | None) -> bool:
    verb = command.verb if command else None
    return verb is not None and (verb.name == "answer" or verb.kind == "side")


def _is_a_legal_move(call: Call, table: Table, command: Command | None) -> bool:
    """Whether the line makes their open decision, other than by answering a question."""
    visit, ask = call.visit, table.ask(call.visit)
    if ask and command and command.verb and not _gives_an_answer(command):
        with suppress(Refusal):
            view, voice = table.view(visit), table.voice(visit)
            ask.check(table.game.text.read(view, ask, voice, command.name, call.rest).action)
            return True
    return False
