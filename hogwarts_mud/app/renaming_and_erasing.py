"""Renaming and erasing an account: on the disk, at its tables, and for all who are connected."""

import logging
from contextlib import suppress
from functools import partial

from hogwarts_mud.app.app import App
from hogwarts_mud.app.identity import take_name
from hogwarts_mud.store.account_changes import AccountChange, Erasure, Renaming, TableEdit
from hogwarts_mud.store.accounts import Account
from hogwarts_mud.store.errors import StoreError
from hogwarts_mud.text.clean import skeleton
from hogwarts_mud.text.refusals import Illegal

log = logging.getLogger(__name__)


async def rename(app: App, operator: str, account: Account, name: str) -> Renaming:
    change = Renaming(await app.store.footprint(account), name)

    async def write(edit: TableEdit) -> None:
        store = partial(app.store.rename_account, change=change, edit=edit)
        await app.operators.audit(operator, "accounts rename", f"{account.name} to {name}", store)

    await app.account_seats.apply_change(change, write)
    _apply_in_memory(app, change)
    app.accounts.note_change()
    for visit in app.visits.of_account(account.id):
        visit.rename_account(name)
        if skeleton(visit.name) == skeleton(account.name):
            take_name(app, visit, name)
            app.visits.notify(visit, f"An operator has renamed you {name}. Log in by that name.")
    await take_from_guests(app, name)
    return change


async def take_from_guests(app: App, name: str) -> None:
    """Gives another name to a guest who has one that is now an account's."""
    if (guest := app.visits.with_name(name)) and not (guest.account or guest.origin.operator):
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

    await app.account_seats.apply_change(change, write)
    _apply_in_memory(app, change)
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


def _apply_in_memory(app: App, change: AccountChange) -> None:
    app.sanctions.apply_change(change)
    app.recent_talk.apply_change(change)
    for visit in app.visits:
        visit.rename_inviter(change.account.name, change.new_name)
        ignoring = {}
        for entry in visit.ignoring.values():
            if after := change.ignored_after(entry.name, entry.account_id):
                entry.rename(*after)  # in place, since a copy's trail would never lapse
                ignoring[skeleton(entry.name)] = entry
        visit.set_ignoring(ignoring)
