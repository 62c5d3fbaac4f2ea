"""Finding the accounts and players that a command names."""

import re

from hogwarts_mud.commands.call import Call
from hogwarts_mud.store.accounts import Account
from hogwarts_mud.tables.seats import Occupant
from hogwarts_mud.tables.table import Table
from hogwarts_mud.text.clean import quoted
from hogwarts_mud.text.match import Names
from hogwarts_mud.text.refusals import NotUnderstood


async def account_named(call: Call, name: str) -> Account:
    account = await call.app.store.account_named(name)
    if account is None:
        raise NotUnderstood(f"Nobody has registered the name {quoted(name)}.")
    return account


def occupant_named(table: Table, name: str) -> Occupant:
    occupants = table.seats.occupants()
    names = Names("person here", dict(enumerate(each.name for each in occupants)))
    return occupants[names.one(name)]


def name_and_words(call: Call) -> tuple[str, str]:
    """Reads `Ann hello`, and also `Ann=hello` and `Ann = hello`."""
    name, words = [*re.split("=| += | ", call.rest, maxsplit=1), ""][:2]
    return name, words.strip()


def words_given(call: Call, example: str) -> str:
    if not call.rest:
        raise NotUnderstood(f"It needs some words, as in `{call.verb} {example}`.")
    return call.rest
