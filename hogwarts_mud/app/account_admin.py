"""What an operator does with accounts, from admin@ and the command line alike. All is audited."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from hogwarts_mud.accounts.given_passwords import new_password
from hogwarts_mud.app import programs, renaming_and_erasing
from hogwarts_mud.app.app import App
from hogwarts_mud.runtime.slices import collected
from hogwarts_mud.runtime.workers import FOR_PEOPLE
from hogwarts_mud.store.accounts import Account, ListedAccount, NewAccount
from hogwarts_mud.store.footprint import Footprint
from hogwarts_mud.text.clean import quoted, skeleton
from hogwarts_mud.text.dates import day
from hogwarts_mud.text.names import check_new_name, is_guest_name
from hogwarts_mud.text.refusals import Illegal
from hogwarts_mud.text.style import counted

_MOST_AT_ONCE = 100
_OUT_OF_REACH = "It stays in any backup, exported file or copy of the log: delete those yourself."
_IN_POSTGRESQL = (
    "PostgreSQL's own files keep deleted rows for a time: see docs/postgresql.md. After `migrate`, "
    "it also stays in hogwarts.sqlite and in backups that end in .sqlite, which are not counted."
)
_SHARED = "Its last address is another account's too, so stays where that one has it."


def row_of(each: ListedAccount) -> tuple[str, ...]:
    """Its name, house, first day, last game and notes."""
    notes = {"banned": each.banned, "safe talk": each.safe_talk, "program": each.program}
    notes["offensive name"] = each.offensive_name
    played = day(each.last_played_at) if each.last_played_at else "none"
    said = ", ".join(note for note, holds in notes.items() if holds)
    return each.name, each.house, day(each.created_at), played, said


def _about_guests(own: Footprint, taken: str) -> list[str]:
    if not (own.guest_seats or own.guest_reports or own.namesakes):
        return []
    return [
        f"Taken for theirs, as a guest's from before they registered: {taken}.",
        f"Other guests' seats and reports under the same name, left as they are: {own.namesakes}.",
    ]


class AccountAdmin:
    """The acts that change an account return what to tell the operator."""

    def __init__(self, app: App, operator: str) -> None:
        self._app, self._operator = app, operator
        self._audit = partial(app.operators.audit, operator)

    async def named(self, name: str, exactly: bool = False) -> Account:
        account = await self._app.store.account_named(name)
        if account is None:
            raise Illegal(f"Nobody has registered the name {quoted(name)}. See `accounts list`.")
        if exactly and account.name != name:
            raise Illegal(f"That cannot be undone, so give the name exactly: {account.name}.")
        return account

    async def listed(self) -> list[ListedAccount]:
        await self._audit("accounts list", "")
        found = await self._app.store.listed_accounts(self._app.clock.timestamp())
        refuses = self._app.accounts.offensive_names.refuses
        flagged = (each._replace(offensive_name=refuses(each.name)) for each in found)
        return await FOR_PEOPLE.run(collected(flagged))

    async def export(self, account: Account) -> dict[str, Any]:
        await self._audit("accounts export", account.name)
        return await self._app.store.export_account(account.id)

    async def add(self, names: Sequence[str], safe_talk: bool) -> dict[str, str]:
        """Makes all the accounts or none, and returns each one's password."""
        if not 1 <= len(names) <= _MOST_AT_ONCE:
            raise Illegal(f"Give 1 to {_MOST_AT_ONCE} names, with spaces between them.")
        for number, name in enumerate(names):
            try:
                await self._check_free(name)
                if skeleton(name) in map(skeleton, names[:number]):
                    raise Illegal("It is too like an earlier one.")
            except Illegal as refusal:
                which = f"Name {number + 1} of {len(names)}: " if names[1:] else ""
                raise Illegal(f"{which}{refusal} No account was made.") from None
        accounts, passwords = self._app.accounts, {name: new_password() for name in names}
        new = [
            NewAccount(
                name, accounts.random_house(), await accounts.passwords.hashed(each, ""), safe_talk
            )
            for name, each in passwords.items()
        ]
        detail = " ".join(names) + (", with safe talk" if safe_talk else "")
        await self._audit("accounts add", detail, partial(self._app.store.add_accounts, new=new))
        await self.take_from_guests(names)
        return passwords

    async def take_from_guests(self, names: Sequence[str]) -> None:
        for name in names:
            await renaming_and_erasing.take_from_guests(self._app, name)

    async def rename(self, account: Account, name: str) -> str:
        if name == account.name:
            raise Illegal(f"That account is called {name} already.")
        await self._check_free(name, account)
        own = (await renaming_and_erasing.rename(self._app, self._operator, account, name)).own
        told = f"{account.name} is now called {name}, and logs in by that name."
        return "\n".join([told, *_about_guests(own, counted(len(own.guest_seats), "seat"))])

    async def mark_as_program(self, account: Account, on: bool) -> str:
        return await programs.mark(self._app, account, on, self._operator)

    async def delete(self, account: Account) -> str:
        sanctions = await self._app.store.sanctions()
        erasure = await renaming_and_erasing.erase(self._app, account, self._operator)
        told = [f"The account is erased. The audit log now calls it {erasure.label}."]
        own = erasure.own
        seats, reports = len(own.guest_seats), len(own.guest_reports)
        told += _about_guests(own, f"{counted(seats, 'seat')} and {counted(reports, 'report')}")
        if any(each.kind != "account" and not erasure.applied_to(each) for each in sanctions):
            told.append("A ban or mute on its address, key or guest's name has gone with it.")
        if account.last_address and account.last_address not in erasure.origins:
            told.append(_SHARED)
        if self._app.settings.server.database:
            told.append(_IN_POSTGRESQL)
        return "\n".join([*told, await self._app.backups.describe_earlier(), _OUT_OF_REACH])

    async def _check_free(self, name: str, own: Account | None = None) -> None:
        check_new_name(name)
        self._app.accounts.offensive_names.check(name)
        if is_guest_name(name):
            raise Illegal(f"{name} is a guest's name.")
        keys = await self._app.store.keys(own.id) if own else []
        staffs = {k for n, k in await self._app.store.operators() if skeleton(n) == skeleton(name)}
        if staffs and staffs.isdisjoint(key.fingerprint for key in keys):
            raise Illegal(f"{name} is an operator's name, and only for an account with their key.")
        holder = await self._app.store.account_named(name)
        if holder and not (own and holder.id == own.id):
            raise Illegal(f"{holder.name} is a registered name.")
