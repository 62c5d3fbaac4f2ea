"""Changing who a visit is: its name and its account, in the directory and at its table."""

import logging

from hogwarts_mud.accounts.accounts import signed_in
from hogwarts_mud.app.app import App
from hogwarts_mud.app.naming import require_free_to_name
from hogwarts_mud.app.redisplay import changing_preferences
from hogwarts_mud.app.waiting_seats import advice_on_a_taken_name, tell_on_naming
from hogwarts_mud.store.accounts import Account
from hogwarts_mud.store.errors import StoreError
from hogwarts_mud.text.refusals import Illegal, Stale
from hogwarts_mud.visits.visit import Visit

log = logging.getLogger(__name__)


async def rename(app: App, visit: Visit, name: str) -> None:
    """Gives a guest another name."""
    if visit.account:
        raise Illegal("An account keeps the name that it was registered with.")
    try:
        await app.accounts.check_free(visit, name)
    except Illegal as refusal:
        raise Illegal(f"{refusal}{advice_on_a_taken_name(app.tables, visit, name)}") from None
    require_free_to_name(app, visit)
    async with app.visits.reserving(visit, name):
        await app.account_seats.update_occupant(visit, name)
    old = visit.name
    app.visits.rename(visit, name)
    app.castle.remark_on_renaming(visit, old)
    app.visits.notify(visit, f"You are now {name}.")
    tell_on_naming(app.tables, visit)


async def check_can_register(app: App, visit: Visit, name: str) -> None:
    require_free_to_name(app, visit)
    await app.accounts.check_new(visit, name)
    app.account_seats.check_rename(visit, name)


async def sign_in(app: App, visit: Visit, account: Account, takes_over: bool = True) -> None:
    """Gives the visit the account. If it `takes_over`, it gets its name from any other visit."""
    was_a_guest = visit.account is None
    if takes_over:
        app.account_seats.check_rename(visit, account.name)
        app.visits.take_name(visit, account.name)
    with changing_preferences(app, visit):
        visit.sign_in(signed_in(account), account.settings)
        visit.mark_as_program(account.program)
        app.ignoring.recall(visit)
        app.visits.let_in(visit)
        app.account_seats.recall_secrets(visit)
    app.visits.changed.emit(visit)
    try:
        await app.accounts.store_visit(visit, account)
        if takes_over:
            await app.account_seats.update_occupant(visit, account.name, account.id)
    except (StoreError, Stale):  # a full disk must not keep people out
        log.exception("a sign-in could not be saved")
        news = "You are signed in, but this visit's seat and settings could not be saved."
        app.visits.notify(visit, news)
    await app.castle.finds.follow(visit, account.id, was_a_guest)
