"""Talking, choosing not to listen, and telling the operator."""

import re
from collections.abc import Sequence
from dataclasses import replace
from difflib import get_close_matches

from hogwarts_mud.app import owls, staff, tells
from hogwarts_mud.app.standings import shown_account
from hogwarts_mud.commands.arguments import name_and_words, words_given
from hogwarts_mud.commands.call import Call
from hogwarts_mud.commands.command import CommandSet
from hogwarts_mud.commands.exploring import is_exploring
from hogwarts_mud.commands.phrases import complete_phrase, list_phrases
from hogwarts_mud.moderation.recent_talk import Person
from hogwarts_mud.tables.table import Table
from hogwarts_mud.text.clean import fold, quoted, skeleton, whole_number
from hogwarts_mud.text.match import Names
from hogwarts_mud.text.refusals import Illegal, NotUnderstood
from hogwarts_mud.text.style import FAINT, Span, line, listed
from hogwarts_mud.visits.visit import OwlSender

commands = CommandSet("Talk", mid_question=True)
_LONGEST_NOTE = 200


def _in_a_team(call: Call) -> bool:
    return bool(call.seat and call.seat.team)


@commands.command(
    "say WORDS", "Talk to your room, your table, or the gallery.", "sayto", complete=complete_phrase
)
async def say(call: Call) -> None:
    to, words = _addressed(call)
    await call.app.talk.say(call.visit, words, to=to)


def _addressed(call: Call) -> tuple[str, str]:
    """Reads `sayto Ann hello`, and `say to Ann hello` if that is the whole name of one here."""
    app, visit = call.app, call.visit
    typed = words_given(call, "Ann hello" if call.verb == "sayto" else "hello")
    if call.verb != "sayto" and not typed.lower().startswith("to "):
        return "", typed
    name, words = name_and_words(replace(call, rest=re.sub("(?i)^to +", "", typed)))
    cast = app.castle.characters_with(visit) if is_exploring(call) else {}
    names = {key: each.name for key, each in cast.items()}
    names |= {fold(each.name): each.name for each in app.talk.audience(visit) if each is not visit}
    if words and (to := names.get(fold(name.rstrip(",:")))):
        return to, words
    if call.verb != "sayto":
        return "", typed
    if not words:
        raise NotUnderstood("Say what to whom? It goes `sayto NAME WORDS`.")
    return names[Names("person here", names).one(name)], words


@commands.command(
    "emote WORDS",
    "Act, for those who would hear you: `emote waves`.",
    "me",
    complete=complete_phrase,
)
async def emote(call: Call) -> None:
    await call.app.talk.say(call.visit, words_given(call, "waves"), as_action=True)


@commands.command("tell NAME WORDS", "Talk to one person.", "whisper", complete=complete_phrase)
async def tell(call: Call) -> None:
    app, visit = call.app, call.visit
    name, words = name_and_words(call)
    if not words:
        raise NotUnderstood("Tell whom what? It goes `tell NAME WORDS`.")
    if not app.visits.with_name(name):
        if operator := staff.named(app, visit, name):
            staff.answer(app, visit, operator, words)
            return
        if account := await shown_account(app, name, visit.origin):
            raise Illegal(f"{account.name} is not here. `owl {account.name} WORDS` will wait.")
        if visit.preferences.in_a_browser:
            # A page goes on sending to a name after its owner has gone, so it is no abbreviation.
            raise Illegal(f"Nobody here is called {quoted(name)}.")
    other = app.visits.named(name)
    if other is visit:
        raise Illegal("That is you.")
    tells.tell(app, visit, other, words)


@commands.command(
    "reply WORDS", "Answer the last person who told you something.", "r", complete=complete_phrase
)
async def reply(call: Call) -> None:
    teller = call.visit.last_teller
    if isinstance(teller, str):
        staff.answer(call.app, call.visit, teller, words_given(call, "yes"))
    elif isinstance(teller, OwlSender):
        await owls.answer(call.app, call.visit, teller, words_given(call, "yes"))
    elif other := call.app.visits.get(teller):
        tells.tell(call.app, call.visit, other, words_given(call, "yes"))
    else:
        raise Illegal("They have gone." if teller else "Nobody has told you anything.")


@commands.command(
    "team WORDS", "Talk to those who share your seat.", offered=_in_a_team, complete=complete_phrase
)
async def team(call: Call) -> None:
    await call.app.talk.tell_team(call.visit, words_given(call, "I know this one"))


@commands.command(
    "chat WORDS",
    "Talk to the whole castle. `set chat off` mutes it.",
    "shout",
    complete=complete_phrase,
)
async def chat(call: Call) -> None:
    if not call.visit.preferences.chat:
        raise Illegal("You have muted the chat. `set chat on` brings it back.")
    call.app.talk.chat(call.visit, words_given(call, "who wants to play?"))


@commands.command("phrases", "The set phrases and gestures, which everyone can hear.", "gestures")
async def phrases(call: Call) -> None:
    call.reply(list_phrases(call))


def _met(call: Call, name: str) -> Person | None:
    """Whoever has that name here or at their table, or had it lately."""
    if person := call.app.recent_talk.named(name, call.visit):
        return person
    occupants = call.table.seats.occupants() if call.table else ()
    return next(
        (Person(o.name, o.account_id) for o in occupants if fold(o.name) == fold(name)), None
    )


def _guess_at(call: Call, name: str) -> str:
    """The nearest name among those whom they have heard or can see."""
    seated = call.table.seats.people() if call.table else ()
    names = {each.name for each in call.app.visits.in_room(call.visit.room)}
    names |= {each.name for each in seated} | call.app.recent_talk.names_heard_by(call.visit)
    known = {fold(each): each for each in sorted(names - {call.visit.name})}
    close = get_close_matches(fold(name)[:30], known, n=1, cutoff=0.7)
    return f"Did you mean {known[close[0]]}?" if close else "It goes `report NAME WHY`."


async def _registered(call: Call, name: str) -> Person | None:
    """The account of that name, or else a guest who has sent them an owl."""
    store, own = call.app.store, call.visit.account
    if account := await store.account_named(name):
        return Person(account.name, account.id)
    owls = await store.owls_for(own.id, call.app.clock.timestamp()) if own else []
    return next((Person(owl.sender) for owl in owls if fold(owl.sender) == fold(name)), None)


@commands.command("ignore [NAME]", "Stop hearing someone; or list those you ignore.")
async def ignore(call: Call) -> None:
    app, visit = call.app, call.visit
    if not call.rest:
        names = listed(each.name for each in visit.ignoring.values())
        call.notify(
            f"You ignore {names}. `unignore NAME` ends that." if names else "You ignore nobody."
        )
        return
    person = _met(call, call.rest) or await _registered(call, call.rest)
    person = person or app.recent_talk.person(app.visits.named(call.rest))
    if person.visit_id == visit.id or (person.account_id and person.account_id == visit.account_id):
        raise Illegal("That is you.")
    name = person.name
    await app.ignoring.add(visit, person)
    call.notify(f"You will not hear {name}, who is not told. `unignore {name}` ends that.")


@commands.command("unignore NAME", "Hear someone again.")
async def unignore(call: Call) -> None:
    ignoring = call.visit.ignoring
    names = Names("ignored name", {key: each.name for key, each in ignoring.items()})
    entry = ignoring.get(skeleton(call.rest)) or ignoring[names.one(call.rest)]
    await call.app.ignoring.remove(call.visit, entry)
    call.notify(f"You will hear {entry.name} again.")


@commands.command(
    "report NAME WHY", "Tell the operator of a person; `report [N] [WHY]` of a question."
)
async def report(call: Call) -> None:
    name, _, why = call.rest.removeprefix("player ").partition(" ")
    person, table = _met(call, name), call.table
    view = table.view(call.visit) if table else None
    if (
        not (person or call.rest.startswith("player "))
        and table
        and view
        and (subjects := view.reportable())
    ):
        await _report_question(call, table, subjects)
        return
    person = person or await _registered(call, name)
    if name and person is None:
        raise NotUnderstood(f"Nobody is called {quoted(name)}. {_guess_at(call, name)}")
    if person is None or not 0 < len(why) <= _LONGEST_NOTE:
        raise NotUnderstood(f"It goes `report NAME WHY`, in at most {_LONGEST_NOTE} characters.")
    number = await call.app.complaints.file(call.visit, person, why)
    call.notify(
        f"The operator will see that, as report {number}, with what you two last said. "
        f"Meanwhile you can `ignore {person.name}`."
    )


async def _report_question(call: Call, table: Table, subjects: Sequence[str]) -> None:
    occupant = table.occupant(call.visit)
    if occupant is None:
        raise Illegal("You are only watching.")
    first, _, rest = call.rest.partition(" ")
    number = whole_number(first)
    note = call.rest if number is None else rest.strip()
    if number is not None and not 1 <= number <= len(subjects):
        has_notes = any(verb.name == "notes" for verb in table.game.text.verbs)
        advice = " `notes` lists them." if has_notes else ""
        raise NotUnderstood(f"The questions so far are 1 to {len(subjects)}.{advice}")
    if len(note) > _LONGEST_NOTE:
        raise Illegal(f"Say why in at most {_LONGEST_NOTE} characters.")
    subject, now = subjects[(number or 0) - 1], call.app.clock.timestamp()
    await call.app.store.report_question(table.id, occupant.name, subject, note, now)
    call.reply([line("Reported to the operator, with thanks: ", Span(subject, FAINT))])
