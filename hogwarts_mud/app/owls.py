"""Owls: tells that wait for an account."""

from contextlib import suppress
from dataclasses import dataclass

from hogwarts_mud.accounts.accounts import signed_in
from hogwarts_mud.app import tells
from hogwarts_mud.app.app import App
from hogwarts_mud.app.speech import PRIVATE, said_text
from hogwarts_mud.store.accounts import Account
from hogwarts_mud.store.errors import StoreError
from hogwarts_mud.store.owls import Owl
from hogwarts_mud.text.clean import skeleton
from hogwarts_mud.text.dates import day
from hogwarts_mud.text.programs import label_data, labelled
from hogwarts_mud.text.refusals import Illegal
from hogwarts_mud.text.style import Span, counted
from hogwarts_mud.visits.origin import Origin
from hogwarts_mud.visits.preferences import Preferences
from hogwarts_mud.visits.visit import OwlSender, Visit

_DAYS_KEPT, _LONGEST, _MOST_READ_AGAIN = 30, 300, 10


@dataclass
class OwlCame:
    """A letter, which has its readers told."""


async def send(app: App, visit: Visit, account: Account, typed: str) -> None:
    said = app.speech.utter(visit, "tell", typed)
    app.speech.require_no_rated_game(visit)
    other = app.visits.with_name(account.name)
    if other is None or other.account_id != account.id:
        other = _as_if_here(app, account)
    tells.require_taken(app, visit, other, said)
    if len(said.words) > _LONGEST:
        raise Illegal(f"An owl can carry at most {_LONGEST} characters.")
    app.speech.count(visit, "owl")
    owl = Owl(
        app.clock.timestamp(),
        visit.name,
        visit.account_id,
        said.words,
        from_a_program=visit.program,
    )
    is_ignored = other.ignores(visit)
    stored = await app.store.owls_for(account.id, owl.at)
    withheld = len(_withheld(app, other, stored))
    await app.store.send_owl(owl, account.id, owl.at + _DAYS_KEPT * 86400, is_ignored, withheld)
    visit.note_talk_with(other, may_reply=True)
    heading = Span(f"Your owl will wait {_DAYS_KEPT} days for {account.name}: ", PRIVATE)
    app.visits.send(visit, said_text([heading], _data(owl)))
    readers = () if is_ignored else app.visits.of_account(account.id)
    for each in app.visits.post.forward(OwlCame(), readers):
        await announce(app, each)


async def answer(app: App, visit: Visit, sender: OwlSender, typed: str) -> None:
    """Replies with a tell if the sender can hear one now, or else with an owl."""
    account = await app.store.account(sender.account_id) if sender.account_id else None
    if account is None:
        raise Illegal("That owl's sender has no account to reply to. Try `tell NAME WORDS`.")
    other = app.visits.with_name(account.name)
    if other and other.account_id == account.id and not app.speech.rated_game_of(other):
        tells.tell(app, visit, other, typed)
    else:
        await send(app, visit, account, typed)


def _as_if_here(app: App, account: Account) -> Visit:
    """A visit, in no room or list, with the account's stored choices."""
    is_safe = app.settings.server.talk == "safe"
    visit = Visit(0, account.name, "", Origin(), Preferences(), False, is_safe)
    known = signed_in(account)
    visit.sign_in(known, account.settings)
    app.ignoring.recall(visit)
    return visit


async def announce(app: App, visit: Visit) -> None:
    with suppress(StoreError):  # they will keep
        if count := await count_new(app, visit):
            app.visits.notify(visit, waiting_words(count))


async def count_new(app: App, visit: Visit) -> int:
    """How many to tell them of. In a rated game even that could be a signal, so it is put off."""
    if visit.account is None or visit.only_watches:
        return 0
    visit.put_off_owls(app.speech.rated_game_of(visit) is not None)
    if visit.owls_put_off:
        return 0
    stored = await app.store.owls_for(visit.account.id, app.clock.timestamp())
    return sum(not owl.is_read for owl in _as_shown(app, visit, stored))


def waiting_words(count: int) -> str:
    return f"You have {counted(count, 'owl')} waiting. Type `owls`."


async def read(app: App, visit: Visit) -> None:
    """Shows those that are new, or else the latest again."""
    account = await app.accounts.own(visit)
    stored = await app.store.owls_for(account.id, app.clock.timestamp())
    if table := app.speech.rated_game_of(visit):
        raise Illegal(f"Owls wait until rated game {table.id} ends.", "rated_game")
    withheld = _withheld(app, visit, stored)
    done_with = [owl.id for owl in stored if not (owl.is_read or owl.id in withheld)]
    await app.store.mark_owls_read(account.id, done_with)
    owls = _as_shown(app, visit, stored)
    new = [owl for owl in owls if not owl.is_read]
    shown = new or owls[-_MOST_READ_AGAIN:]
    for owl in shown:
        sender = (
            labelled(owl.sender, owl.from_a_program) if owl.sender_id else f"{owl.sender}, a guest"
        )
        heading = Span(f"Owl from {sender}, {day(owl.at)}: ", PRIVATE)
        app.visits.send(visit, said_text([heading], _data(owl)))
    advice = "`owl NAME WORDS` sends one."
    if shown:
        visit.note_owl_from(shown[-1].sender_id)
        advice += f" `reply WORDS` answers {shown[-1].sender}." if shown[-1].sender_id else ""
    app.visits.notify(visit, advice if new else f"No new owls. {advice}")


def _withheld(app: App, reader: Visit, owls: list[Owl]) -> set[int]:
    """The unread that may be shown later. An ignored sender's are not, or they could tell."""
    shown = {owl.id for owl in _as_shown(app, reader, owls)}
    hidden = (owl for owl in owls if not (owl.is_read or owl.id in shown))
    return {owl.id for owl in hidden if not reader.ignores_name(owl.sender, owl.sender_id)}


def _as_shown(app: App, reader: Visit, owls: list[Owl]) -> list[Owl]:
    """An ignore, safe talk, or a ban or mute of the sender may have begun since they were sent."""
    silenced = {skeleton(each.shown) for each in app.sanctions}
    owls = [owl for owl in owls if skeleton(owl.sender) not in silenced]
    worded = app.phrasebook.phrases.worded
    if reader.safe_talk:
        owls = [owl._replace(words=worded(owl.words) or "") for owl in owls]
    return [o for o in owls if o.words and not reader.ignores_name(o.sender, o.sender_id)]


def _data(owl: Owl) -> dict[str, object]:
    data = {"channel": "owl", "speaker": owl.sender, "words": owl.words}
    return {**data, **label_data(owl.from_a_program)}
