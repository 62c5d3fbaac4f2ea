"""Registering, logging in, and looking after an account."""

import hashlib
from dataclasses import replace
from typing import Literal

from hogwarts_mud.accounts.accounts import CODE_MINUTES, cookie_of
from hogwarts_mud.accounts.passwords import check_strength
from hogwarts_mud.app import identity, programs, renaming_and_erasing
from hogwarts_mud.app.arrivals import come_in
from hogwarts_mud.app.door import door_advice, door_for
from hogwarts_mud.app.returning import settle_in
from hogwarts_mud.commands.call import Call
from hogwarts_mud.commands.command import CommandSet, has_account
from hogwarts_mud.moderation.sanctions import explained
from hogwarts_mud.protocol.messages import AskPassword, Changed, Export, Remember, Text
from hogwarts_mud.store.accounts import Account, LinkedKey
from hogwarts_mud.text.clean import fold, whole_number
from hogwarts_mud.text.dates import day
from hogwarts_mud.text.names import check_name
from hogwarts_mud.text.programs import labelled
from hogwarts_mud.text.refusals import Illegal, NotUnderstood
from hogwarts_mud.text.style import BAD, line, marked
from hogwarts_mud.visits.visit import PasswordPrompt

commands = CommandSet("Your account")
_NOT_ENCRYPTED = (
    "Telnet is not encrypted: anyone on the way can read your password. Use one that you use "
    "nowhere else, or connect by ssh."
)
_NO_PASSWORDS = (
    "Plain telnet can be read on its way, so no password is taken over it. Use SSH or TLS. To play "
    "from here with your account, log in there, type `code`, and type `signin CODE` here."
)
_HTTP_NOT_ENCRYPTED = (
    "This page is not encrypted: anyone on the way can read your password. Use one that you use "
    "nowhere else."
)
_NO_PASSWORDS_OVER_HTTP = (
    "This page is not encrypted, so no password is taken here. You can play as a guest. To use "
    "your account, log in over SSH, type `code`, and type `signin CODE` here."
)


def _is_guest(call: Call) -> bool:
    return call.visit.account is None


def _require_safe_for_a_password(call: Call) -> None:
    origin = call.visit.origin
    if not call.app.takes_passwords_from(origin):
        call.visit.guard_next_line()  # a client may send it all the same
        if door_for(call.app, call.visit) in ("accounts", "members"):
            raise Illegal(door_advice(call.app, call.visit))
        raise Illegal(_NO_PASSWORDS_OVER_HTTP if origin.is_web else _NO_PASSWORDS)
    if origin.is_web and not origin.is_secure:
        call.send(Text([marked(_HTTP_NOT_ENCRYPTED, BAD)]))
    elif not (origin.is_web or origin.encrypted):
        call.send(Text([marked(_NOT_ENCRYPTED, BAD)]))


async def _offer_a_cookie(call: Call, account: Account) -> None:
    """A cookie stands for the password, so it goes only where that may."""
    if call.visit.preferences.in_a_browser and call.app.takes_passwords_from(call.visit.origin):
        call.send(Remember(await call.app.browsers.new_code(call.visit, account)))


def _ask(call: Call, prompt: PasswordPrompt, words: str) -> None:
    call.visit.await_password(prompt)
    call.send(AskPassword(words))


def _ask_for_a_new_one(call: Call, prompt: PasswordPrompt) -> None:
    _ask(call, replace(prompt, step="new"), f"A new password for {prompt.name}:")


async def take_password(call: Call, prompt: PasswordPrompt, typed: str) -> None:
    """Takes the line that answers a password prompt, and goes on to the next step."""
    call.visit.await_password(None)
    call.send(Changed())
    if not typed:
        call.notify("Very well: nothing was changed.")
        return
    call.visit.guard_next_line()  # if this is refused, they may well type it again
    digest = hashlib.sha256(f"{prompt.name} {typed}".encode()).hexdigest()
    if prompt.step == "membership_code":
        await call.app.access.take_code(call.visit, typed)
        await _begin_registering(call, prompt.name)
    elif prompt.step == "current":
        await _take_current_password(call, prompt, typed)
    elif prompt.step == "new":
        check_strength(typed, prompt.name)
        _ask(call, replace(prompt, step="repeat", digest=digest), "The same again:")
    elif digest != prompt.digest:
        raise Illegal("The two passwords differ. Nothing was changed.")
    elif prompt.purpose == "register":
        await _register(call, prompt.name, typed)
    else:
        await call.app.accounts.change_password(call.visit, typed)
        call.notify("Your password is changed.")
        await _offer_a_cookie(call, await call.app.accounts.own(call.visit))
    call.visit.guard_next_line(False)


async def _take_current_password(call: Call, prompt: PasswordPrompt, typed: str) -> None:
    account = await call.app.accounts.verified(call.visit, prompt.name, typed)
    if prompt.purpose == "login":
        await _sign_in(call, account)
    elif prompt.purpose == "delete":
        await renaming_and_erasing.erase(call.app, account)
    elif prompt.purpose == "program":
        programs.require_no_seat(call.app, account.id)
        await programs.mark(call.app, account, on=True)
    else:
        _ask_for_a_new_one(call, prompt)


def _require_guest(call: Call) -> None:
    if account := call.visit.account:
        raise Illegal(f"You are logged in as {account.name}. `quit` first to use another account.")


def _name_and_password(call: Call) -> tuple[str, str]:
    _require_guest(call)
    name, _, password = call.rest.partition(" ")
    if not (name := name or call.visit.name):
        raise NotUnderstood(f"It goes `{call.verb} NAME`, and then asks for a password.")
    check_name(name)
    _require_safe_for_a_password(call)
    return name, password.strip()


async def _sign_in(call: Call, account: Account, welcome: Text | None = None) -> None:
    app, visit, old = call.app, call.visit, call.visit.name
    if ban := app.sanctions.on_account(account):
        raise Illegal(f"That account is banned {explained(ban)}")
    was_a_stranger = visit.must_log_in
    await identity.sign_in(app, visit, account, takes_over=not visit.only_watches)
    await app.ignoring.follow(visit, account.id)
    if was_a_stranger:
        come_in(app, visit, by_logging_in=True)
    call.send(
        welcome
        or Text(
            [line(f"Welcome back, {labelled(account.name, account.program)} of {account.house}.")]
        )
    )
    await _offer_a_cookie(call, account)
    if old != visit.name and not was_a_stranger:
        app.castle.remark_on_renaming(visit, old)
    own = table.occupant(visit) if (table := app.tables.playing_at(visit)) else None
    if (
        table
        and own
        and not table.state.daily
        and not (own.counts and own.account_id == account.id)
    ):
        call.notify("This game began without your account, so it will not count for it.")
    if (key := visit.origin.key) and not await app.store.account_with_key(key.fingerprint):
        await app.store.link_key(
            account.id, LinkedKey(key.fingerprint, key.text, app.clock.timestamp())
        )
        call.notify("Your SSH key is linked: from now on it signs you in. See `keys`.")
    await settle_in(app, visit)


async def _check_can_register(call: Call, name: str) -> None:
    """The membership code comes first, since the other refusals tell which names are taken."""
    if not await call.app.access.lets_register(call.visit):
        raise Illegal(
            "Registering needs an invitation. Type `register NAME` alone, which asks for the code, "
            "or give `invitation CODE` first."
        )
    await identity.check_can_register(call.app, call.visit, name)


async def _begin_registering(call: Call, name: str) -> None:
    await _check_can_register(call, name)
    _ask_for_a_new_one(call, PasswordPrompt("register", name, "new"))


async def _register(call: Call, name: str, password: str) -> None:
    await _check_can_register(call, name)
    digest = call.visit.membership_digest if call.app.access.needs_membership_codes else None
    account = await call.app.accounts.create(call.visit, name, password, digest)
    await call.app.ignoring.follow(call.visit, account.id, is_new=True)
    sorting = f"The Sorting Hat puts you in {account.house}!"
    words = marked(f"You are registered as {name}. {sorting} See `help account`.")
    await _sign_in(call, account, Text([words], topic="sorted", data={"house": account.house}))


@commands.command(
    "register [NAME]",
    "Make an account, and keep your seat.",
    mid_question=True,
    offered=_is_guest,
)
async def register(call: Call) -> None:
    if door_for(call.app, call.visit) == "banned":
        raise Illegal(door_advice(call.app, call.visit))
    name, password = _name_and_password(call)
    if password:
        check_strength(password, name)
        await _register(call, name, password)
    elif await call.app.access.lets_register(call.visit):
        await _begin_registering(call, name)
    else:
        _ask(call, PasswordPrompt("register", name, "membership_code"), "Your invitation code:")


@commands.command("login NAME", "Sign in to your account.", mid_question=True, offered=_is_guest)
async def login(call: Call) -> None:
    if not call.rest and _is_guest(call):
        raise NotUnderstood("It goes `login NAME`, and then asks for the password.")
    name, password = _name_and_password(call)
    if password:
        await _sign_in(call, await call.app.accounts.verified(call.visit, name, password))
    else:
        _ask(call, PasswordPrompt("login", name, "current"), f"The password for {name}:")


@commands.command(
    "code", "A code that signs you in once, where no password is taken.", offered=has_account
)
async def code(call: Call) -> None:
    account = await call.app.accounts.own(call.visit)
    if not call.visit.origin.is_secure:  # or whoever read one code could keep making more
        raise Illegal("A code is given only over SSH or TLS.")
    if cookie_of(call.visit):  # or a browser left signed in would give lasting access
        raise Illegal("A browser that stays signed in gives no code. Log in over SSH for one.")
    own = await call.app.accounts.new_code(account)
    call.notify(f"Within {CODE_MINUTES} minutes, type `signin {own}` on the other connection.")


@commands.command(
    "signin CODE", "Sign in with a `code` from an SSH visit.", mid_question=True, offered=_is_guest
)
async def sign_in_with_a_code(call: Call) -> None:
    _require_guest(call)
    account = await call.app.accounts.with_code(call.rest)
    await _sign_in(call, account)


async def _ask_for_proof(
    call: Call, purpose: Literal["change", "delete", "program"], words: str
) -> None:
    account = await call.app.accounts.own(call.visit)
    _require_safe_for_a_password(call)
    _ask(call, PasswordPrompt(purpose, account.name, "current"), words)


@commands.command("password", "Change your password.", offered=has_account)
async def password(call: Call) -> None:
    if call.rest:
        raise NotUnderstood("Type `password` alone. It asks for the old one and the new.")
    await _ask_for_proof(call, "change", "Your present password:")


@commands.command("keys [remove N]", "The SSH keys that sign you in.", offered=has_account)
async def keys(call: Call) -> None:
    accounts, visit = call.app.accounts, call.visit
    linked = await call.app.store.keys((await accounts.own(visit)).id)
    verb, _, typed = call.rest.partition(" ")
    if verb.lower() in ("remove", "delete", "unlink"):
        found = [
            k for n, k in enumerate(linked, 1) if n == whole_number(typed) or k.fingerprint == typed
        ]
        if not found:
            raise NotUnderstood("Give the key's number or fingerprint, as `keys` lists them.")
        await call.app.store.unlink_key(found[0].fingerprint)
        call.notify(f"The key {found[0].fingerprint} no longer signs you in.")
        return
    in_use = visit.origin.key and visit.origin.key.fingerprint
    rows = [
        f"{number}. {key.text.split()[0]} {key.fingerprint}, linked {day(key.added_at)}"
        + (" (in use)" if key.fingerprint == in_use else "")
        for number, key in enumerate(linked, 1)
    ]
    advice = "To link a key, connect with it as link@ and `login`. `keys remove N` removes one."
    call.reply([marked(row) for row in (*(rows or ["No keys are linked."]), advice)])


@commands.command("export", "All that is stored about you, as JSON.", offered=has_account)
async def export(call: Call) -> None:
    account = await call.app.accounts.own(call.visit)
    call.send(Export(await call.app.store.own_export(account.id)))


@commands.command("program on", "Mark your account as played by a computer.", offered=has_account)
async def program(call: Call) -> None:
    account = await call.app.accounts.own(call.visit)
    if account.program:
        raise Illegal("Your account is marked as a program. Only an operator can undo that.")
    if fold(call.rest) != "on":
        raise NotUnderstood("If a computer plays this account, `program on`. See `help programs`.")
    if call.visit.safe_talk:  # most likely a child
        raise Illegal("With safe talk on, only an operator can mark your account as a program.")
    programs.require_no_seat(call.app, account.id)
    call.notify(
        f"This is for computers, not people. You would be {labelled(account.name, True)}, and lose "
        "your place on the leaderboards and in the House Cup. Only an operator can undo that."
    )
    await _ask_for_proof(call, "program", "If you are a person, press Enter. Or your password:")


@commands.command("delete account", "Delete your account for good.", offered=has_account)
async def delete(call: Call) -> None:
    if fold(call.rest) != "account":
        raise NotUnderstood("To delete your account, type `delete account`.")
    prompt = "Your name, keys, points and ratings will go for good. Your password, to confirm:"
    await _ask_for_proof(call, "delete", prompt)
