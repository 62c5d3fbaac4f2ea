"""From a typed line to the command that it means, and from a half-typed one to its completions."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import cache

from hogwarts_mud.castle.castle import Castle
from hogwarts_mud.castle.people import Person
from hogwarts_mud.commands import account, answering, playing, seating
from hogwarts_mud.commands.command import Call, Command
from hogwarts_mud.commands.manual import GROUPS, special
from hogwarts_mud.commands.veil import password_starts
from hogwarts_mud.engine.game import AnyGame, Offer, Verb
from hogwarts_mud.protocol.messages import Changed, Refused
from hogwarts_mud.store.games import JournalError
from hogwarts_mud.text.clean import clean, quoted, whole_number
from hogwarts_mud.text.match import did_you_mean
from hogwarts_mud.text.refusals import Illegal, NotUnderstood, Refusal, Stale
from hogwarts_mud.text.style import marked

log = logging.getLogger(__name__)
ENTER = "\r"  # the line that stands for that key alone
_MOST_COMPLETIONS = 200
_DATABASE_FAILED = "That could not be saved or looked up. If it is still not done, try again."
_AT_THE_DOOR = ("login", "signin", "set", "quit")  # for a guest whose address is banned
_COMMANDS = {
    name: command
    for group in GROUPS
    for command in group.commands
    for name in (command.name, *command.aliases)
}


def _special(call: Call) -> dict[str, Command]:
    if not (call.person.viewing or call.person.origin.operator):
        return {}
    return {name: each for each in special(call) for name in (each.name, *each.aliases)}


def decision_on_screen(castle: Castle, person: Person) -> int | None:
    table = castle.table_of(person)
    asked = table.present[person.id].asked if table else None
    return asked.id if asked else None


def takes_enter(castle: Castle, person: Person) -> bool:
    table = castle.table_of(person)
    offer = table.offer(person) if table else None
    return bool(person.secret or person.viewing or (offer and offer.on_enter))


def refuse(person: Person, refusal: Refusal) -> None:
    person.send(Refused(marked(str(refusal)), refusal.reason))


async def run_line(
    castle: Castle, person: Person, typed: str, on_screen: int | None, veiled: bool
) -> bool:
    """False if the line was refused. Nothing that goes wrong here ends the session."""
    try:
        with suppress(JournalError, Stale):  # the line itself may need no write
            await castle.usher.wake(person)
        if then := person.secret:
            await _take_password(person, then, clean(typed).strip())
        else:
            veiled, person.may_retype_password = veiled or person.may_retype_password, False
            await _take_line(Call(castle, person, on_screen=on_screen, veiled=veiled), typed)
    except Refusal as refusal:
        refuse(person, refusal)
    except JournalError:
        log.exception("a command could not be saved")
        person.send(Refused(marked(_DATABASE_FAILED), "fault"))
    except Exception:
        log.exception("a command failed")
        person.send(Refused(marked("Something went wrong in the server. Sorry."), "fault"))
    else:
        return True
    return False


async def _take_password(
    person: Person, then: Callable[[str], Awaitable[None]], typed: str
) -> None:
    person.secret = None
    person.send(Changed())
    if typed:
        person.may_retype_password = True
        await then(typed)
        person.may_retype_password = False
    else:
        person.notify("Very well: nothing was changed.")


async def _take_line(call: Call, typed: str) -> None:
    tag, verb, rest = _split("step" if typed == ENTER and call.person.viewing else typed)
    answers, person = whole_number(tag[1:]), call.person
    is_first, person.has_typed = not person.has_typed, True
    if tag and (answers is None or not verb):
        raise NotUnderstood("After @ come a decision's number and a command: `@3 draw`.")
    if tag and answers != decision_on_screen(call.castle, person):
        raise Stale(f"Decision {answers} is not open, so nothing was done.")
    call = replace(call, verb=verb, rest=rest, tagged=bool(tag))
    confirms = person.doubt and (typed == ENTER or verb in ("yes", "y", "no", "n"))
    offer = call.table.offer(person) if call.table and not confirms else None
    guarded = call.veiled or password_starts(typed) is not None  # an answer is said aloud
    if typed == ENTER and offer and offer.on_enter:
        await playing.take_enter(call, offer.on_enter)
    elif verb and offer and offer.free_text and not guarded:
        await _answer_or_run(call, offer, clean(typed).strip().removeprefix(tag).strip())
    elif verb and not (is_first and await _took_a_name(call)):
        await _run(call)


async def _answer_or_run(call: Call, offer: Offer, text: str) -> None:
    """Takes a line that was typed while a question waits."""
    person = call.person
    entries: dict[str, Verb | Command] = {**_COMMANDS, **_game_verbs(call)}
    if not answering.is_command(call, offer, entries.get(call.verb)):
        if person.doubt:
            person.doubt = None
            person.send(Changed())
        warning = answering.slip_warning(call, entries)
        await playing.take_free_text(call, offer.free_text, text, warning)
        return
    advice = answering.how_to_answer(call)
    try:
        await _run(call)
    except Refusal as refusal:
        raise type(refusal)(f"{refusal} {advice}".strip()) from None
    if advice and call.table and call.table.pending(person):
        person.notify(advice)


async def _took_a_name(call: Call) -> bool:
    """MUD clients open with a saved name and then its password, as two bare lines."""
    person = call.person
    if call.rest or call.verb in _COMMANDS or person.account or person.only_watches:
        return False
    person.may_retype_password = True
    if await call.castle.register.named(call.verb) is None:
        return False
    person.notify(f"That is taken as `login {call.verb}`.")
    await account.login(replace(call, verb="login", rest=call.verb))
    return True


def _split(typed: str) -> tuple[str, str, str]:
    """The @ID if there is one, the verb, and the rest."""
    text, tag = clean(typed).strip(), ""
    if text.startswith("@"):
        tag, _, text = text.partition(" ")
    verb, _, rest = text.strip().partition(" ")
    return tag, verb.lower().strip("`") or verb, rest.strip()


def _game_verbs(call: Call) -> dict[str, Verb]:
    return _verbs_of(*map(type, call.games))


@cache
def _verbs_of(*games: type[AnyGame]) -> dict[str, Verb]:
    verbs = [verb for game in games for verb in game.verbs]
    return {name: verb for verb in verbs for name in (verb.name, *verb.aliases)}


async def _run(call: Call) -> None:
    person, table = call.person, call.table
    if not await call.castle.still_welcome(person):
        return
    if person.kept_out and call.verb not in _AT_THE_DOOR:
        raise Illegal("Guests from your address are banned. If you have an account, `login NAME`.")
    if own := _special(call).get(call.verb):
        await own.run(call)
        return
    in_game = table is not None and table.running
    if person.doubt and call.verb == "n":
        call = replace(call, verb="no")
    if person.doubt and call.verb not in ("yes", "y", "no"):
        person.doubt = None
        person.send(Changed())
    verb, command = _game_verbs(call).get(call.verb), _COMMANDS.get(call.verb)
    if person.only_watches and not _may_watch(verb or command):
        raise Illegal("A spectator can look but not act or talk. To take part, connect as play@.")
    if verb and (in_game or command is None):
        await playing.game_verb(call, verb)
    elif command and (command.suits(call) or not playing.option_named(call)):  # "north", "yes"
        await command.run(call)
    elif call.verb.isdigit() and person.only_watches:
        await seating.watch(replace(call, verb="watch", rest=call.verb))
    elif call.verb.isdigit():
        await playing.take_option(call)
    elif number := playing.option_named(call):
        await playing.take_option(replace(call, verb=str(number), rest=""))
    elif call.veiled:
        raise NotUnderstood(
            "No password was being asked for, and that is not a command. To log in, `login NAME`."
        )
    else:
        offer = table.offer(person) if table else None
        advice = did_you_mean(call.verb, _verbs_now(call))
        advice = advice or (f" Type {offer.hint}." if offer else " `help` lists them; `say` talks.")
        raise NotUnderstood(f"{quoted(call.verb)} is not a command.{advice}")


def _may_watch(entry: Verb | Command | None) -> bool:
    if isinstance(entry, Verb):
        return not entry.acts
    return entry is None or entry.for_spectators


def _game_words(call: Call, typed: list[str]) -> list[str]:
    table, person = call.table, call.person
    if table is None or (pending := table.pending(person)) is None:
        return []
    return table.game.complete(table.view(person), pending.ask, table.voice(person), typed)


def _verbs_now(call: Call) -> list[str]:
    names = [each.name for group in GROUPS for each in group.commands if each.suits(call)]
    names += [each.name for each in special(call) if each.name not in names]
    if "north" in names:
        names.remove("north")
        names += call.castle.plan.rooms[call.person.room].exits
    names += ["no"] if "yes" in names else []
    if call.table and call.table.match:
        names += [verb.name for verb in call.table.game.verbs if not verb.acts]
    return [*_game_words(call, []), *sorted(names)]


def completions(castle: Castle, person: Person, before_cursor: str) -> list[str]:
    """The words, legal now, that the last word typed could become."""
    *done, partial = clean(before_cursor).lower().split(" ")
    done = [word for word in done if word and not word.startswith("@")]
    call = Call(castle, person, done[0] if done else "")
    verbs = _verbs_now(call)
    if not done:
        found = verbs
    elif call.verb not in verbs:
        found = []
    elif call.table and call.verb in _game_verbs(call):
        found = _game_words(call, done)
    else:
        complete = (_special(call).get(call.verb) or _COMMANDS[call.verb]).complete
        found = list(complete(call, done[1:])) if complete else []
    return [word for word in found if word.startswith(partial)][:_MOST_COMPLETIONS]
