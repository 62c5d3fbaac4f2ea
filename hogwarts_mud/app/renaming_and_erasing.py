"""Renaming and erasing an account: on the disk, at its tables, and for all who are connected."""

import logging
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from hogwarts_mud.app.app import App
from hogwarts_mud.moderation.recent_talk import CarriedTalk
from hogwarts_mud.store.account_changes import AccountChange, Erasure, Renaming, TableEdit
from hogwarts_mud.store.accounts import Account
from hogwarts_mud.store.errors import StoreError
from hogwarts_mud.text.clean import skeleton
from hogwarts_mud.text.refusals import Illegal
from hogwarts_mud.visits.visit import Visit

log = logging.getLogger(__name__)
_SECONDS_REMEMBERED = 30


@dataclass
class AccountChanged:
    renaming: Renaming | None = None
    erasure: Erasure | None = None


@dataclass
class NameRegistered:
    name: str


async def rename(app: App, operator: str, account: Account, name: str) -> Renaming:
    change = Renaming(await app.store.footprint(account), name)

    async def write(edit: TableEdit) -> None:
        store = partial(app.store.rename_account, change=change, edit=edit)
        await app.operators.audit(operator, "accounts rename", f"{account.name} to {name}", store)

    await _apply(app, change, write)
    await take_from_guests(app, name)
    return change


async def take_from_guests(app: App, name: str) -> None:
    """Gives another name to a guest who has one that is now an account's."""
    app.bus.publish(NameRegistered(name))
    await take_from_a_guest_here(app, name)


async def take_from_a_guest_here(app: App, name: str) -> None:
    guest = app.visits.with_name(name)
    if guest and app.visits.has(guest.id) and not (guest.account or guest.origin.operator):
        app.visits.rename(guest)
        app.visits.notify(guest, f"{name} is now a registered name, so you are {guest.name}.")
        with suppress(Illegal, StoreError):  # a seat in play keeps its name
            await app.account_seats.update_occupant(guest, guest.name)


async def erase(app: App, account: Account, operator: str | None = None) -> Erasure:
    """With no operator, it is the account's owner who asks."""
    change = await app.store.erasure(account, by_operator=operator is not None)

    async def write(edit: TableEdit) -> None:
        with suppress(StoreError):  # it is tried again below
            await app.store.erase_from_log(change)  # after a crash nobody would know what to clear
        store = partial(app.store.erase_account, change=change, edit=edit)
        if operator:
            await app.operators.audit(operator, "accounts delete", change.label, store)
        else:
            await store(None)

    await _apply(app, change, write)
    app.accounts.sign_out_everywhere(account.id, "Your account has been deleted. Goodbye.")
    try:
        await app.store.erase_from_log(change)
        if operator:
            await app.store.clear_unused_space()
    except StoreError as error:
        log.exception("an erased account's traces could not be cleared")
        if operator:
            cause = f"traces may be left in the log or the database's unused space: {error}"
            raise Illegal(f"The account is erased, but {cause}") from error
    finally:
        await app.accounts.erase_deleted()
    return change


async def _apply(
    app: App, change: AccountChange, write: Callable[[TableEdit], Awaitable[None]]
) -> None:
    if app.bus.has_peers:
        await app.ownership.take(await app.account_seats.tables_reached_by(change))
    await app.account_seats.apply_change(change, write)
    account = change.account._replace(password_hash="", settings={}, last_address="")
    # JSON has no infinity.
    names = [e._replace(until=min(e.until, sys.float_info.max)) for e in change.own.names]
    told = replace(change, own=replace(change.own, account=account, names=names))
    app.bus.publish(
        AccountChanged(renaming=told)
        if isinstance(told, Renaming)
        else AccountChanged(erasure=told)
    )
    apply_in_memory(app, change)


def apply_in_memory(app: App, change: AccountChange) -> None:
    app.sanctions.apply_change(change)
    app.recent_talk.apply_change(change)
    for visit in app.visits.here(app.visits):
        _apply_to(app, visit, change)
    if isinstance(change, Renaming):
        _rename_visits(app, change.account, change.new_name)
    if app.bus.has_peers:
        app.recent_changes.append(change)
        app.clock.call_later(_SECONDS_REMEMBERED, partial(app.recent_changes.remove, change))


def apply_on_return(app: App, visit: Visit, talk: CarriedTalk | None) -> None:
    """One who was between nodes has missed the change on both."""
    for change in app.recent_changes:
        app.recent_talk.apply_on_return(change, visit, talk)
        _apply_to(app, visit, change)


def _apply_to(app: App, visit: Visit, change: AccountChange) -> None:
    visit.rename_inviter(change.account.name, change.new_name)
    ignoring = {}
    for entry in visit.ignoring.values():
        if after := change.ignored_after(entry.name, entry.account_id):
            entry.rename(*after)  # in place, since a copy's trail would never lapse
            ignoring[skeleton(entry.name)] = entry
    if visit.ignoring:
        visit.set_ignoring(ignoring)
        app.visits.changed.emit(visit)


def _rename_visits(app: App, account: Account, name: str) -> None:
    app.accounts.note_change()
    for visit in app.visits.here(app.visits.of_account(account.id)):
        visit.rename_account(name)
        app.visits.changed.emit(visit)
        if skeleton(visit.name) == skeleton(account.name):
            app.visits.take_name(visit, name)
            app.visits.notify(visit, f"An operator has renamed you {name}. Log in by that name.")
