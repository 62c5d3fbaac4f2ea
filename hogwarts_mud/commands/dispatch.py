"""From a typed line to the command that it means."""

import logging
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from hogwarts_mud.accounts.passwords import SIGNS_FOR_TALK
from hogwarts_mud.app import afk, owls
from hogwarts_mud.app.app import App
from hogwarts_mud.app.door import door_advice
from hogwarts_mud.app.moves import Elsewhere
from hogwarts_mud.app.returning import settle_in
from hogwarts_mud.castle import nouns
from hogwarts_mud.commands import (
    account,
    acting,
    answering,
    asking,
    confirming,
    deciding,
    habits,
    seating,
    side_answering,
    sights,
)
from hogwarts_mud.commands.call import Call
from hogwarts_mud.commands.completion import verbs_now
from hogwarts_mud.commands.password_masking import (
    is_about_a_password,
    is_near_a_login,
    password_starts,
)
from hogwarts_mud.commands.stack import AT_THE_DOOR, GENERAL, command_named, commands_for
from hogwarts_mud.engine.text import Offer
from hogwarts_mud.protocol.messages import Refused
from hogwarts_mud.store.errors import StoreError
from hogwarts_mud.text.clean import clean, quoted, whole_number
from hogwarts_mud.text.match import did_you_mean
from hogwarts_mud.text.refusals import Illegal, NotUnderstood, Refusal, Stale
from hogwarts_mud.text.style import Line, marked
from hogwarts_mud.visits.visit import Visit

log = logging.getLogger(__name__)
ENTER = "\r"  # the line that stands for that key alone
_LONGEST_NOUN = 2  # in words that matter
_DATABASE_FAILED = "That could not be saved or looked up. If it is still not done, try again."


class TypedLine(NamedTuple):
    """A line, and how things stood when it arrived. `Call` explains the fields."""

    text: str
    on_screen: int | None
    masked: bool
    is_first: bool
    arrived: float
    begun: float | None  # when its first key came, from a client that sends keys
    settles_in: bool = False  # it is no line, but the end of a login on another node


def decision_on_screen(app: App, visit: Visit) -> int | None:
    table = app.tables.of(visit)
    asked = table.decision_sent(visit) if table else None
    return asked.id if asked else None


def takes_enter(app: App, visit: Visit) -> bool:
    """Whether an empty line means anything now."""
    offer = Call(app, visit).offer
    return bool(visit.password_prompt or app.archive.replay_of(visit) or (offer and offer.on_enter))


def refusal_message(refusal: Refusal, advice: str = "") -> Refused:
    return Refused(marked(f"{refusal}{advice}"), refusal.reason, refusal.cause)


async def run_line(app: App, visit: Visit, typed: TypedLine) -> bool:
    """Runs a line, and returns False if it was refused. Nothing that goes wrong ends the visit.

    It raises only `Elsewhere`.
    """
    call = Call(
        app, visit, on_screen=typed.on_screen, masked=typed.masked or visit.may_type_password
    )
    try:
        with suppress(StoreError, Stale):  # the line itself may need no write
            await app.playing.take_seat_back(visit)
        if typed.settles_in:
            await settle_in(app, visit)
        elif prompt := visit.password_prompt:
            await account.take_password(call, prompt, clean(typed.text).strip())
        else:
            visit.guard_next_line(False)
            await _take_line(call, typed)
        if visit.owls_put_off:
            await owls.announce(app, visit)
    except Elsewhere:
        visit.guard_next_line(False)  # as any password was taken
        raise
    except Refusal as refusal:
        call.send(refusal_message(refusal, asking.advice_on_refusal(call)))
        is_talk = clean(typed.text).strip().startswith(SIGNS_FOR_TALK)
        if refusal.cause == "may_be_password" and (call.table or is_talk):
            visit.guard_next_line()  # or a second try would be an answer, or be said
    except StoreError:
        log.exception("a command could not be saved")
        call.send(Refused(marked(_DATABASE_FAILED), "fault"))
    except Exception:
        log.exception("a command failed")
        call.send(Refused(marked("Something went wrong in the server. Sorry."), "fault"))
    else:
        return True
    if is_about_a_password(typed.text):
        visit.guard_next_line()  # they may well type the password next, alone
    return False


async def _take_line(call: Call, line: TypedLine) -> None:
    typed, is_first = line.text, line.is_first
    is_step = typed == ENTER and call.app.archive.replay_of(call.visit)
    tag, verb, rest = _split("step" if is_step else typed)
    if tag[1:].isalpha() and not (verb or call.table):  # as in `@who`
        tag, verb = "", tag[1:].lower()
    if tag:
        _check_tag(call, tag, verb)
    text = clean(typed).strip().removeprefix(tag).strip()
    call = replace(call, verb=verb, rest=rest, tagged=bool(tag), typed=text)
    if verb != "afk":
        afk.come_back(call.app, call.visit)
    offer = call.offer
    if call.visit.confirmation and (typed == ENTER or verb in confirming.commands.by_name):
        offer = None
    elif call.visit.confirmation and verb:
        confirming.withdraw(call)
    may_be_password = call.masked or password_starts(typed) is not None  # an answer is said aloud
    table = None if may_be_password or call.visit.confirmation else call.table
    if table and (verb or typed == ENTER) and not table.side_prompt(call.visit).is_idle:
        if await side_answering.took_line(
            call, table, commands_for(call), line.arrived, line.begun
        ):
            return
        if table.has_side_prompt(call.visit):
            if verb:
                await _run_or_advise(call, side_answering.how_to_answer(call))
            return
    if typed == ENTER and offer and offer.on_enter:
        await deciding.take_enter(call, offer.on_enter)
    elif verb and offer and offer.free_text and not may_be_password:
        await _answer_or_run(call, offer)
    elif verb and not (is_first and await _took_a_name(call)):
        await _run(call)


def _split(typed: str) -> tuple[str, str, str]:
    """The @ID if there is one, the verb, and the rest."""
    text, tag = clean(typed).strip(), ""
    if text.startswith("@"):
        tag, _, text = text.partition(" ")
    verb, _, rest = text.strip().partition(" ")
    return tag, verb.lower().strip("`") or verb, rest.strip()


def _check_tag(call: Call, tag: str, verb: str) -> None:
    decision = whole_number(tag[1:])
    if decision is None or not verb:
        raise NotUnderstood("After @ come a decision's number and a command: `@3 draw`.")
    if decision != decision_on_screen(call.app, call.visit):
        raise Stale(f"Decision {decision} is not open, so nothing was done.")


async def _answer_or_run(call: Call, offer: Offer) -> None:
    """Takes a line that was typed while a question waits."""
    commands = commands_for(call)
    if not answering.is_command(call, offer, commands.get(call.verb)):
        warning = answering.slip_warning(call, commands)
        await deciding.take_free_text(call, offer.free_text, call.typed, warning)
        return
    advice = answering.how_to_answer(call)
    await _run_or_advise(call, advice)
    if advice and deciding.is_asked(call):
        call.notify(advice)


async def _run_or_advise(call: Call, advice: str) -> None:
    try:
        await _run(call)
    except Refusal as refusal:
        raise type(refusal)(f"{refusal} {advice}".strip()) from None


async def _took_a_name(call: Call) -> bool:
    """Takes a registered name as `login`, since MUD clients open with one and then its password."""
    visit = call.visit
    if call.rest or visit.account or visit.only_watches:
        return False
    if any(call.verb in each.by_name for each in (*GENERAL, AT_THE_DOOR)):
        return False
    visit.guard_next_line()
    if visit.must_log_in:  # who may not learn which names are registered
        is_a_name = visit.origin.telnet
    else:
        is_a_name = await call.app.store.account_named(call.verb) is not None
    if not is_a_name:
        visit.guard_next_line(visit.must_log_in or habits.meant_by(call) is None)
        return False
    call.notify(f"That is taken as `login {call.verb}`.")
    await account.login(replace(call, verb="login", rest=call.verb))
    return True


async def _run(call: Call) -> None:
    visit = call.visit
    if not await call.app.operators.check_key(visit):
        return
    command = command_named(call)
    if visit.must_log_in and not command:
        raise Illegal(door_advice(call.app, visit), "must_log_in")
    is_like_a_login = command is None and is_near_a_login(call.verb)
    if command is None and (meant := habits.meant_by(call)):
        call, command = meant
    if is_like_a_login and call.verb != "login":
        visit.guard_next_line()
    if await acting.took_line(call, command):
        return
    if command and command.verb and not call.table:
        habits.refuse_outside_a_game(call)
    if command and not command.is_allowed(call):
        way = "go to the castle's page" if visit.origin.is_web else "connect as play@"
        raise Illegal(f"A spectator can look but not act or talk. To take part, {way}.")
    # A command that is of no use now, such as "north", gives way to an option with that label.
    if command and (command.verb or command.suits(call) or not deciding.option_named(call)):
        if call.rest and command.takes_no_words:  # they are not repeated, in case of a password
            call.notify(f"`{call.verb}` takes no words, so the rest of that line is left out.")
        await command.run(call)
    elif (call.verb.isdigit() or call.verb == "bots") and visit.only_watches:
        await seating.watch(replace(call, verb="watch", rest=f"{call.verb} {call.rest}".strip()))
    elif call.verb.isdigit():
        await deciding.take_option(call)
    elif number := deciding.option_named(call):
        await deciding.take_option(replace(call, verb=str(number), rest=""))
    else:
        if not call.rest and await call.app.store.account_named(call.verb):
            visit.guard_next_line()  # as at another MUD's door, its password may follow
        if not (rows := _about_a_thing(call)):
            raise _not_a_command(call)
        call.reply(rows)


def _about_a_thing(call: Call) -> list[Line]:
    """Answers an unknown verb by its noun, unless the line is talk or a mistyped command."""
    is_a_slip = any(answering.is_slip_for(call.verb[:30], name) for name in commands_for(call))
    if is_a_slip or len(nouns.stems(call.rest)) > _LONGEST_NOUN:
        return []
    return sights.in_place_of(call, call.app.habits.on_a_thing, call.rest)


def _not_a_command(call: Call) -> NotUnderstood:
    if call.masked:
        why = "No password was being asked for, and that is not a command. To log in, `login NAME`."
        verb = call.offer and call.offer.free_text
        advice = f" To answer the question, begin with `{verb}`." if verb else ""
        if call.typed.startswith(SIGNS_FOR_TALK):
            advice += " To talk, begin with `say`."
        return NotUnderstood(why + advice, "may_be_password")
    hint = f" Type {call.offer.hint}." if call.offer else " `help` lists them; `say` talks."
    guess = did_you_mean(call.verb, verbs_now(call))
    cause = "misspelt" if guess else "no_command"
    if why := deciding.why_not_asked(call):  # it is most likely an answer
        return NotUnderstood(why + guess, cause)
    advice = guess or hint
    if call.visit.safe_talk and not call.visit.only_watches:
        way = "press Talk" if call.visit.preferences.in_a_browser else "type `phrases`"
        advice = advice if guess or call.offer else " `help` lists them."
        advice += f" Here you talk in set phrases: {way}."
    return NotUnderstood(f"{quoted(call.verb)} is not a command.{advice}", cause)
