"""Talking, choosing not to listen, and telling the operator."""

from collections.abc import Sequence

from hogwarts_mud.commands.call import Call
from hogwarts_mud.commands.command import CommandSet
from hogwarts_mud.tables.table import Table
from hogwarts_mud.text.clean import fold, quoted, whole_number
from hogwarts_mud.text.match import Names
from hogwarts_mud.text.refusals import Illegal, NotUnderstood
from hogwarts_mud.text.style import FAINT, Span, line, listed

commands = CommandSet("Talk", mid_question=True)
_MOST_IGNORED = 100
_LONGEST_NOTE = 200


def _words(call: Call, example: str) -> str:
    if not call.rest:
        raise NotUnderstood(f"It needs some words, as in `{call.verb} {example}`.")
    return call.rest


def _in_a_team(call: Call) -> bool:
    return bool(call.seat and call.seat.team)


@commands.command("say WORDS", "Talk to your room, your table, or the gallery.")
async def say(call: Call) -> None:
    await call.app.talk.say(call.visit, _words(call, "hello"))


@commands.command("emote WORDS", "Act, for those who would hear you: `emote waves`.", "me")
async def emote(call: Call) -> None:
    await call.app.talk.say(call.visit, _words(call, "waves"), as_action=True)


@commands.command("tell NAME WORDS", "Talk to one person.", "whisper")
async def tell(call: Call) -> None:
    name, _, words = call.rest.partition(" ")
    if not words:
        raise NotUnderstood("Tell whom what? It goes `tell NAME WORDS`.")
    if call.visit.preferences.in_a_browser and not call.app.visits.with_name(name):
        # A page goes on sending to a name after its owner has gone, so it is no abbreviation.
        raise Illegal(f"Nobody here is called {quoted(name)}.")
    other = call.app.visits.named(name)
    if other is call.visit:
        raise Illegal("That is you.")
    call.app.talk.tell(call.visit, other, words.strip())


@commands.command("reply WORDS", "Answer the last person who told you something.", "r")
async def reply(call: Call) -> None:
    other = call.app.visits.get(call.visit.last_teller)
    if other is None:
        raise Illegal(
            "They have gone." if call.visit.last_teller else "Nobody has told you anything."
        )
    call.app.talk.tell(call.visit, other, _words(call, "yes"))


@commands.command("team WORDS", "Talk to those who share your seat.", offered=_in_a_team)
async def team(call: Call) -> None:
    call.app.talk.tell_team(call.visit, _words(call, "I know this one"))


@commands.command("chat WORDS", "Talk to the whole castle. `set chat off` mutes it.", "shout")
async def chat(call: Call) -> None:
    if not call.visit.preferences.chat:
        raise Illegal("You have muted the chat. `set chat on` brings it back.")
    call.app.talk.chat(call.visit, _words(call, "anyone for trivia?"))


@commands.command("ignore [NAME]", "Stop hearing someone; or list those you ignore.")
async def ignore(call: Call) -> None:
    visit, people = call.visit, call.app.visits
    if not call.rest:
        names = listed(visit.ignoring.values())
        call.notify(
            f"You ignore {names}. `unignore NAME` ends that." if names else "You ignore nobody."
        )
        return
    account = None if people.with_name(call.rest) else await call.app.store.account_named(call.rest)
    other = None if account else people.named(call.rest)
    if other is visit:
        raise Illegal("That is you.")
    if len(visit.ignoring) >= _MOST_IGNORED:
        raise Illegal(f"You can ignore at most {_MOST_IGNORED} names.")
    name = other.name if other else account.name if account else ""
    await call.app.accounts.ignore(visit, name, other)
    call.notify(f"You will not hear {name}, who is not told. `unignore {name}` ends that.")


@commands.command("unignore NAME", "Hear someone again.")
async def unignore(call: Call) -> None:
    ignoring = call.visit.ignoring
    name = ignoring[Names("ignored name", ignoring).one(call.rest)]
    await call.app.accounts.unignore(call.visit, name)
    call.notify(f"You will hear {name} again.")


@commands.command(
    "report NAME WHY", "Tell the operator of a person; `report [N] [WHY]` of a question."
)
async def report(call: Call) -> None:
    name, _, why = call.rest.removeprefix("player ").partition(" ")
    other, table = call.app.visits.with_name(name), call.table
    names = [occupant.name for occupant in table.seats.occupants()] if table else []
    known = other.name if other else next((n for n in names if fold(n) == fold(name)), None)
    view = table.view(call.visit) if table else None
    if known is None and table and view and (subjects := view.reportable()):
        await _report_question(call, table, subjects)
        return
    account = await call.app.store.account_named(known or name)
    known = known or (account.name if account else None)
    if known is None or not 0 < len(why) <= _LONGEST_NOTE:
        raise NotUnderstood(f"It goes `report NAME WHY`, in at most {_LONGEST_NOTE} characters.")
    await call.app.complaints.file(call.visit, known, account, why)
    call.notify(f"The operator will see that. Meanwhile you can `ignore {known}`.")


async def _report_question(call: Call, table: Table, subjects: Sequence[str]) -> None:
    occupant = table.occupant(call.visit)
    if occupant is None:
        raise Illegal("You are only watching.")
    first, _, rest = call.rest.partition(" ")
    number = whole_number(first)
    note = call.rest if number is None else rest.strip()
    if number is not None and not 1 <= number <= len(subjects):
        raise NotUnderstood(f"The questions so far are 1 to {len(subjects)}. `notes` lists them.")
    if len(note) > _LONGEST_NOTE:
        raise Illegal(f"Say why in at most {_LONGEST_NOTE} characters.")
    subject, now = subjects[(number or 0) - 1], call.app.clock.timestamp()
    await call.app.store.report_question(table.id, occupant.name, subject, note, now)
    call.reply([line("Reported to the operator, with thanks: ", Span(subject, FAINT))])
