"""Marking an account as a program, or as a person again: on the disk, at its tables and visits."""

from functools import partial

from hogwarts_mud.app.app import App
from hogwarts_mud.store.account_changes import Marking, TableEdit
from hogwarts_mud.store.accounts import Account
from hogwarts_mud.text.refusals import Illegal


def require_no_seat(app: App, account_id: int) -> None:
    """For an owner, who could otherwise slip out of a game that is being lost."""
    for table, _ in app.tables.seats_of(account_id):
        raise Illegal(f"You have a seat at table {table.id}. Wait until that game is over.")


async def mark(app: App, account: Account, on: bool, operator: str | None = None) -> str:
    """With no operator, it is the account's owner who asks. Returns what to tell an operator."""
    kind, change = "a program" if on else "a person", Marking(account.id, on)
    if account.program == on:
        raise Illegal(f"{account.name} is {kind} already.")

    async def write(edit: TableEdit) -> None:
        store = partial(app.store.mark_account, change=change, edit=edit)
        if operator:
            detail = f"{account.name} {'on' if on else 'off'}"
            await app.operators.audit(operator, "accounts program", detail, store)
        else:
            await store(None)

    if app.bus.has_peers:
        await app.ownership.take(await app.account_seats.tables_reached_by(change))
    await app.account_seats.apply_change(change, write)
    app.bus.publish(change)
    apply_to_visits(app, change)
    return f"{account.name} is now marked as {kind}."


def apply_to_visits(app: App, change: Marking) -> None:
    app.accounts.note_change()
    news = "is marked as a program" if change.on else "is no longer marked as a program"
    for visit in app.visits.here(app.visits.of_account(change.account_id)):
        visit.mark_as_program(change.on)
        app.visits.changed.emit(visit)
        app.visits.notify(visit, f"Your account {news}. See `help programs`.")
