"""Lines that answer a side question, or that were meant to and came too late."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from hogwarts_mud.commands import answering, deciding
from hogwarts_mud.commands.call import Call
from hogwarts_mud.commands.command import Command
from hogwarts_mud.engine.decision import PASS
from hogwarts_mud.engine.text import Offer
from hogwarts_mud.moderation.staff_mark import refuse_staff_mark
from hogwarts_mud.tables.table import Table
from hogwarts_mud.text.refusals import NotUnderstood, Refusal, Stale

# After a side question has closed, a line that is begun this soon was still meant for it.
_SECONDS_TO_NOTICE = 1.5
_SECONDS_TO_TYPE = 5  # more, for a client that does not say when a line was begun


async def took_line(
    call: Call, table: Table, commands: Mapping[str, Command], arrived: float, begun: float | None
) -> bool:
    """Takes the line if it is for the side question, and refuses one that was for the last.

    A line with no verb is Enter alone.
    """
    command, shown = commands.get(call.verb), table.side_prompt(call.visit).shown
    guessed = arrived - (_SECONDS_TO_TYPE if call.verb else 0)
    _refuse_if_late(call, table, command, guessed if begun is None else begun)
    if not shown or _is_a_legal_move(call, table, command):
        return False
    if not _is_for_side(call, shown.offer, command):
        return False
    if arrived < shown.since:
        raise Stale("That was typed before this question came, so it was not played.")
    if call.verb and begun is not None and begun < shown.since:
        return False
    if not call.verb or _is_a_pass(call):
        await call.app.playing.submit_side(
            call.visit, table, shown.pending, PASS, words_hidden=False
        )
        return bool(call.verb) or not (call.offer and call.offer.on_enter)  # a window takes it too
    if _gives_an_answer(command):
        await give(call, call.verb, call.rest)
    elif name := answering.mistyped_command(call, commands):
        raise NotUnderstood(f"Did you mean `{name}`? {how_to_answer(call)}", "misspelt")
    else:
        await give(call, shown.offer.free_text, f"{call.verb} {call.rest}".strip())
    return True


def how_to_answer(call: Call) -> str:
    """What to add to a refusal, in case the line was meant as a side answer."""
    verbs = (verb for game in call.games for verb in game.text.verbs if verb.kind == "side")
    return next((f"For a side answer, type `{verb.usage}`." for verb in verbs), "")


async def give(call: Call, verb: str, typed: str) -> None:
    table, visit, playing = deciding.table_in_play(call), call.visit, call.app.playing
    pending = playing.side_question(visit, table)
    intent = table.game.text.read(table.view(visit), pending.ask, table.voice(visit), verb, typed)
    refuse_staff_mark(typed)
    words_hidden = call.app.speech.hides_answers_of(visit)
    await playing.submit_side(visit, table, pending, intent.action, words_hidden)


def _refuse_if_late(call: Call, table: Table, command: Command | None, begun: float) -> None:
    prompt = table.side_prompt(call.visit)
    missed = prompt.take_missed()
    if missed is None or call.tagged or begun >= missed.at + _SECONDS_TO_NOTICE:
        return
    # `cast leviosa` is plainly meant for the new decision, but "Hermione" may have been an answer.
    is_a_move = call.rest and _is_a_legal_move(call, table, command)
    if not is_a_move and _is_for_side(call, missed.offer, command):
        prompt.note_too_slow()
        raise Stale("Too late: that question had just closed, so nothing was played.")


def _is_for_side(call: Call, offer: Offer, command: Command | None) -> bool:
    """As for one's own question, but a line that could be any command is that command.

    Left as answers are "no idea", "north sea" and "yes": none could be a command that works now.
    """
    if command is None or _gives_an_answer(command) or _is_a_pass(call):
        return True
    if answering.is_command(call, offer, command):
        return False
    if answering.names_a_choice(call, offer):
        return True
    if call.verb != command.name:  # `whisper ann hi` is a command, and "L plates" is not
        in_full = replace(call, verb=command.name)
        return not (
            call.rest and not command.verb and answering.is_command(in_full, offer, command)
        )
    takes_words = not command.verb and " " in command.usage
    return not takes_words and (bool(call.rest) or not command.suits(call))


def _is_a_pass(call: Call) -> bool:
    return call.verb == PASS.verb and not call.rest


def _gives_an_answer(command: Command | None) -> bool:
    verb = command.verb if command else None
    return verb is not None and (verb.is_answer or verb.kind == "side")


def _is_a_legal_move(call: Call, table: Table, command: Command | None) -> bool:
    """Whether the line makes their open decision, other than by answering a question."""
    visit, ask = call.visit, table.ask(call.visit)
    if ask and command and command.verb and not _gives_an_answer(command):
        with suppress(Refusal):
            view, voice = table.view(visit), table.voice(visit)
            ask.check(table.game.text.read(view, ask, voice, command.name, call.rest).action)
            return True
    return False
