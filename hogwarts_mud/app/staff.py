"""An operator's own talk, which everyone hears whatever they have set, and answers to it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

from hogwarts_mud.app.app import App
from hogwarts_mud.app.speech import PRIVATE, SPEAKER, STAFF, said_text
from hogwarts_mud.store.accounts import Account
from hogwarts_mud.store.moderation import TalkLine
from hogwarts_mud.tables.table import Table
from hogwarts_mud.text.clean import fold
from hogwarts_mud.text.refusals import Illegal
from hogwarts_mud.text.style import BAD, Span
from hogwarts_mud.visits.letters import FromStaff, ToStaff
from hogwarts_mud.visits.visit import Visit

_GAP = Span(" ")


@dataclass
class SafeTalkSet:
    account_id: int
    on: bool


async def write_to(app: App, operator: Visit, other: Visit, words: str, warns: bool) -> None:
    """Tells or warns one person, on each of their connections."""
    name, verb = _name(operator), "warn" if warns else "tell"
    known_as = other.account.name if other.account else other.name
    await app.operators.audit(operator, verb, f"{known_as} {words}")
    heading = Span(f"{name} WARNS you: ", BAD) if warns else Span(f"{name} tells you: ", PRIVATE)
    hearers = app.visits.of_account(other.account_id) or [other]
    _send(app, operator, hearers, verb, heading, f"You {verb} {known_as}: ", words)
    operator.note_tell_as_staff(hearers)
    for each in hearers:
        if name not in each.staff_heard and not each.only_watches:
            app.visits.notify(each, "That is from the staff. `reply WORDS` answers them.")
    app.visits.post.send(FromStaff(name), hearers)


async def say_at(app: App, operator: Visit, table: Table, words: str) -> None:
    """Talks to a table's players and its spectators. In a game it is kept with their talk."""
    name = _name(operator)
    await app.operators.audit(operator, "say", f"{table.label}: {words}")
    if table.started and not table.is_exhibition:
        kept = TalkLine(app.clock.timestamp(), f"{STAFF.text} {name}", words)
        await app.store.note_talk(table.id, kept, False)
    _say(app, operator, table.everyone(), f"at {table.label}", words)


async def say_in(app: App, operator: Visit, room: str, words: str) -> None:
    where = f"in {app.castle.plan.rooms[room].name}"
    await app.operators.audit(operator, "say", f"{room}: {words}")
    _say(app, operator, list(app.visits.in_room(room)), where, words)


def named(app: App, visit: Visit, typed: str) -> str | None:
    """The name of an operator who is connected, or who has written to the visit."""
    names = (*visit.staff_heard, *map(_name, app.visits.operators()))
    return next((name for name in names if fold(name) == fold(typed)), None)


def answer(app: App, visit: Visit, name: str, words: str) -> None:
    """Sends an operator anyone's own words."""
    operators = [each for each in app.visits.operators() if each.origin.operator == name]
    if not operators:
        raise Illegal(
            f"{name}, of the staff, is not connected now. If someone is troubling you, "
            "`report NAME WHY` is kept for them."
        )
    app.speech.count_tell_to_staff(visit, name)
    data = {"channel": "tell", "speaker": visit.name, "words": words}
    heading = Span(f"{visit.shown_name} tells you: ", PRIVATE)
    app.visits.send_all(operators, said_text([heading], data))
    app.visits.post.send(ToStaff(visit.card()), operators)
    app.visits.send(visit, said_text([Span(f"You tell {name}, of the staff: ", PRIVATE)], data))


async def set_safe_talk(app: App, operator: Visit | str, account: Account, on: bool) -> str:
    """Returns what to tell the operator."""
    word = "on" if on else "off"
    write = partial(app.store.set_safe_talk, account_id=account.id, on=on)
    await app.operators.audit(operator, "safetalk", f"{account.name} {word}", write)
    app.bus.publish(change := SafeTalkSet(account.id, on))
    apply_safe_talk(app, change)
    is_moot = not on and app.settings.server.talk == "safe"
    but = ", but the whole server has it" if is_moot else ""
    return f"Safe talk is {word} for {account.name}{but}."


def apply_safe_talk(app: App, change: SafeTalkSet) -> None:
    app.accounts.note_change()
    news = "From now on you talk in set phrases, which `phrases` lists."
    for visit in app.visits.here(app.visits.of_account(change.account_id)):
        before = visit.safe_talk
        visit.set_safe_talk(change.on)
        app.visits.changed.emit(visit)
        if visit.safe_talk != before:
            app.visits.notify(visit, news if change.on else "You can now talk in your own words.")


def _name(operator: Visit) -> str:
    assert operator.origin.operator
    return operator.origin.operator


def _say(app: App, operator: Visit, hearers: Iterable[Visit], where: str, words: str) -> None:
    heading = Span(f"{_name(operator)} says: ", SPEAKER)
    _send(app, operator, hearers, "say", heading, f"You say, {where}: ", words)


def _send(
    app: App,
    operator: Visit,
    hearers: Iterable[Visit],
    channel: str,
    heading: Span,
    own_heading: str,
    words: str,
) -> None:
    data = {"channel": channel, "speaker": _name(operator), "words": words, "staff": True}
    others = (each for each in hearers if each is not operator)
    app.visits.send_all(others, said_text([STAFF, _GAP, heading], data))
    app.visits.send(operator, said_text([STAFF, _GAP, Span(own_heading, SPEAKER)], data))
