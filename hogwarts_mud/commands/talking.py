"""Talking, choosing not to listen, and telling the operator."""

from collections.abc import Sequence

from hogwarts_mud.castle.table import Table
from hogwarts_mud.commands.command import Call, Group
from hogwarts_mud.store.oversight import Complaint
from hogwarts_mud.store.packs import Report, key_of
from hogwarts_mud.text.clean import fold, skeleton, whole_number
from hogwarts_mud.text.match import Names
from hogwarts_mud.text.refusals import Illegal, NotUnderstood
from hogwarts_mud.text.style import FAINT, Span, counted, line, listed

group = Group("Talk", mid_question=True)
_MOST_IGNORED = 100
_LONGEST_NOTE = 200


def _words(call: Call, example: str) -> str:
    if not call.rest:
        raise NotUnderstood(f"It needs some words, as in `{call.verb} {example}`.")
    return call.rest


def _in_a_team(call: Call) -> bool:
    return bool(call.chair and call.chair.team)


@group.command("say WORDS", "Talk to your room, your table, or the gallery.")
async def say(call: Call) -> None:
    await call.castle.talk.say(call.person, _words(call, "hello"))


@group.command("emote WORDS", "Act, for those who would hear you: `emote waves`.", "me")
async def emote(call: Call) -> None:
    await call.castle.talk.say(call.person, _words(call, "waves"), as_action=True)


@group.command("tell NAME WORDS", "Talk to one person.", "whisper")
async def tell(call: Call) -> None:
    name, _, words = call.rest.partition(" ")
    if not words:
        raise NotUnderstood("Tell whom what? It goes `tell NAME WORDS`.")
    other = call.castle.people.named(name)
    if other is call.person:
        raise Illegal("That is you.")
    call.castle.talk.tell(call.person, other, words.strip())


@group.command("reply WORDS", "Answer the last person who told you something.", "r")
async def reply(call: Call) -> None:
    other = call.castle.people.get(call.person.last_teller)
    if other is None:
        raise Illegal(
            "They have gone." if call.person.last_teller else "Nobody has told you anything."
        )
    call.castle.talk.tell(call.person, other, _words(call, "yes"))


@group.command("team WORDS", "Talk to those who share your seat.", offered=_in_a_team)
async def team(call: Call) -> None:
    call.castle.talk.tell_team(call.person, _words(call, "I know this one"))


@group.command("chat WORDS", "Talk to the whole castle. `set chat off` mutes it.", "shout")
async def chat(call: Call) -> None:
    if not call.person.preferences.chat:
        raise Illegal("You have muted the chat. `set chat on` brings it back.")
    call.castle.talk.chat(call.person, _words(call, "anyone for trivia?"))


@group.command("ignore [NAME]", "Stop hearing someone; or list those you ignore.")
async def ignore(call: Call) -> None:
    person, people = call.person, call.castle.people
    if not call.rest:
        names = listed(person.ignoring.values())
        person.notify(
            f"You ignore {names}. `unignore NAME` ends that." if names else "You ignore nobody."
        )
        return
    account = None if people.holding(call.rest) else await call.castle.register.named(call.rest)
    other = None if account else people.named(call.rest)
    if other is person:
        raise Illegal("That is you.")
    if len(person.ignoring) >= _MOST_IGNORED:
        raise Illegal(f"You can ignore at most {_MOST_IGNORED} names.")
    name = other.name if other else account.name if account else ""
    ignoring = person.ignoring | {skeleton(name): name}
    await call.castle.register.save_settings(person, person.preferences.chosen, ignoring)
    if other:
        person.ignored_visits[skeleton(name)] = other.id  # so that a new name does not get round it
    person.notify(f"You will not hear {name}, who is not told. `unignore {name}` ends that.")


@group.command("unignore NAME", "Hear someone again.")
async def unignore(call: Call) -> None:
    person = call.person
    key = Names("ignored name", person.ignoring).one(call.rest)
    ignoring = dict(person.ignoring)
    name = ignoring.pop(key)
    await call.castle.register.save_settings(person, person.preferences.chosen, ignoring)
    person.ignored_visits.pop(key, None)
    person.notify(f"You will hear {name} again.")


@group.command(
    "report NAME WHY", "Tell the operator of a person; `report [N] [WHY]` of a question."
)
async def report(call: Call) -> None:
    name, _, why = call.rest.removeprefix("player ").partition(" ")
    person, table = call.castle.people.holding(name), call.table
    names = [member.name for member in table.chairs.members()] if table else []
    known = person.name if person else next((n for n in names if fold(n) == fold(name)), None)
    view = table.view(call.person) if table else None
    if known is None and table and view and (subjects := view.reportable()):
        await _report_question(call, table, subjects)
        return
    account = await call.castle.register.named(known or name)
    known = known or (account.name if account else None)
    if known is None or not 0 < len(why) <= _LONGEST_NOTE:
        raise NotUnderstood(f"It goes `report NAME WHY`, in at most {_LONGEST_NOTE} characters.")
    reporter, now = call.person, call.castle.clock.timestamp()
    if wait := call.castle.complaints.minutes_to_wait(reporter):
        raise Illegal(f"That is enough reports for now. Wait {counted(wait, 'minute')}.")
    call.castle.complaints.count(reporter)
    accounts = reporter.account_id, account.id if account else None
    await call.castle.store.complain(
        Complaint(now, reporter.name, known, reporter.table, why, *accounts)
    )
    call.person.notify(f"The operator will see that. Meanwhile you can `ignore {known}`.")


async def _report_question(call: Call, table: Table, subjects: Sequence[str]) -> None:
    member = table.member(call.person)
    if member is None:
        raise Illegal("You are only watching.")
    first, _, rest = call.rest.partition(" ")
    number = whole_number(first)
    note = call.rest if number is None else rest.strip()
    if number is not None and not 1 <= number <= len(subjects):
        raise NotUnderstood(f"The questions so far are 1 to {len(subjects)}. `notes` lists them.")
    if len(note) > _LONGEST_NOTE:
        raise Illegal(f"Say why in at most {_LONGEST_NOTE} characters.")
    subject, now = subjects[(number or 0) - 1], call.castle.clock.timestamp()
    key, pack = key_of(subject, table.game.components), table.game.pack_name
    report = Report(table.id, member.name, subject, note, now, key, pack)
    await call.castle.store.report_question(report)
    call.person.reply([line("Reported to the operator, with thanks: ", Span(subject, FAINT))])
