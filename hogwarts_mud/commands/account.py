"""Registering, logging in, and looking after an account."""

from collections.abc import Awaitable, Callable
from functools import partial

from hogwarts_mud.castle.passwords import check_strength
from hogwarts_mud.castle.people import Person, check_name
from hogwarts_mud.castle.register import CODE_MINUTES
from hogwarts_mud.castle.sanctions import explained
from hogwarts_mud.commands.arriving import back_to_the_table
from hogwarts_mud.commands.command import Call, Group, has_account
from hogwarts_mud.protocol.messages import AskPassword, Export, Text
from hogwarts_mud.store.accounts import Account, LinkedKey
from hogwarts_mud.text.clean import fold, whole_number
from hogwarts_mud.text.dates import day
from hogwarts_mud.text.refusals import Illegal, NotUnderstood
from hogwarts_mud.text.style import BAD, marked

group = Group("Your account")
_NOT_ENCRYPTED = (
    "Telnet is not encrypted: anyone on the way can read your password. Use one that you use "
    "nowhere else, or connect by ssh."
)
_NO_PASSWORDS = (
    "Plain telnet can be read on its way, so no password is taken over it. Use SSH or TLS. To play "
    "from here with your account, log in there, type `code`, and type `signin CODE` here."
)
Then = Callable[[str], Awaitable[None]]


def _is_guest(call: Call) -> bool:
    return call.person.account is None


def _require_safe_for_a_password(call: Call) -> None:
    person, origin = call.person, call.person.origin
    if not (origin.is_private or call.castle.settings.server.plain_passwords):
        person.may_retype_password = True  # a client may send it all the same
        raise Illegal(_NO_PASSWORDS)
    if not origin.encrypted:
        person.send(Text([marked(_NOT_ENCRYPTED, BAD)]))


def _ask(person: Person, prompt: str, then: Then) -> None:
    person.secret = then
    person.send(AskPassword(prompt))


def _ask_for_a_new_one(person: Person, name: str, then: Then) -> None:
    async def first(password: str) -> None:
        check_strength(password, name)
        _ask(person, "The same again:", partial(second, password))

    async def second(password: str, again: str) -> None:
        if again != password:
            raise Illegal("The two passwords differ. Nothing was changed.")
        await then(password)

    _ask(person, f"A new password for {name}:", first)


def _require_guest(call: Call) -> None:
    if account := call.person.account:
        raise Illegal(f"You are logged in as {account.name}. `quit` first to use another account.")


def _name_and_password(call: Call) -> tuple[str, str]:
    _require_guest(call)
    name, _, password = call.rest.partition(" ")
    name = name or call.person.name
    check_name(name)
    _require_safe_for_a_password(call)
    return name, password.strip()


async def _sign_in(call: Call, account: Account, welcome: str) -> None:
    castle, person = call.castle, call.person
    old = person.name
    if ban := castle.sanctions.on_account(account):
        raise Illegal(f"That account is banned {explained(ban)}")
    await castle.register.sign_in(person, account)
    if person.kept_out:
        person.kept_out = False
        castle.people.set_playing(person, False)
    person.notify(welcome)
    if old != person.name:
        castle.talk.remark(person, f"{old} is now called {person.name}.")
    member = table.member(person) if (table := castle.playing_at(person)) else None
    if member and not (member.counts and member.account_id == account.id):
        person.notify("This game began without your account, so it will not count for it.")
    await back_to_the_table(castle, person)
    if (key := person.origin.key) and not await castle.register.with_key(key):
        await castle.store.link_key(account.id, LinkedKey(*key, castle.clock.timestamp()))
        person.notify("Your SSH key is linked: from now on it signs you in. See `keys`.")


@group.command(
    "register [NAME]",
    "Make an account, and keep your seat.",
    mid_question=True,
    offered=_is_guest,
)
async def register(call: Call) -> None:
    name, password = _name_and_password(call)
    call.castle.talk.require_free_to_name(call.person)

    async def create(chosen: str) -> None:
        call.castle.talk.require_free_to_name(call.person)
        account = await call.castle.register.create(call.person, name, chosen)
        sorting = f"The Sorting Hat puts you in {account.house}!"
        await _sign_in(
            call, account, f"You are registered as {name}. {sorting} See `help account`."
        )

    if password:
        check_strength(password, name)
        await create(password)
    else:
        await call.castle.register.check_new(call.person, name)
        _ask_for_a_new_one(call.person, name, create)


@group.command("login NAME", "Sign in to your account.", mid_question=True, offered=_is_guest)
async def login(call: Call) -> None:
    if not call.rest and _is_guest(call):
        raise NotUnderstood("It goes `login NAME`, and then asks for the password.")
    name, password = _name_and_password(call)

    async def check(given: str) -> None:
        accounts = call.castle.register
        account = await accounts.verified(call.person, await accounts.named(name), given)
        await _sign_in(call, account, f"Welcome back, {account.name} of {account.house}.")

    if password:
        await check(password)
    else:
        _ask(call.person, f"The password for {name}:", check)


@group.command(
    "code", "A code that signs you in once, where no password is taken.", offered=has_account
)
async def code(call: Call) -> None:
    account = await call.castle.register.own(call.person)
    if not call.person.origin.is_private:  # or whoever read one code could keep making more
        raise Illegal("A code is given only over SSH or TLS.")
    own = call.castle.register.new_code(account)
    call.person.notify(
        f"Within {CODE_MINUTES} minutes, type `signin {own}` on the other connection."
    )


@group.command("signin CODE", "Sign in with a `code` from an SSH visit.", offered=_is_guest)
async def sign_in_with_a_code(call: Call) -> None:
    _require_guest(call)
    account = await call.castle.register.with_code(call.rest)
    await _sign_in(call, account, f"Welcome back, {account.name} of {account.house}.")


async def _once_proved(call: Call, prompt: str, then: Callable[[Account], Awaitable[None]]) -> None:
    accounts = call.castle.register
    await accounts.own(call.person)

    async def check(given: str) -> None:
        account = await accounts.own(call.person)
        await then(await accounts.verified(call.person, account, given))

    _require_safe_for_a_password(call)
    _ask(call.person, prompt, check)


@group.command("password", "Change your password.", offered=has_account)
async def password(call: Call) -> None:
    if call.rest:
        raise NotUnderstood("Type `password` alone. It asks for the old one and the new.")
    accounts, person = call.castle.register, call.person

    async def choose(account: Account) -> None:
        async def change(chosen: str) -> None:
            hashed = await accounts.passwords.hashed(chosen, person.origin.address)
            await call.castle.store.change_password(account.id, hashed)
            person.notify("Your password is changed.")

        _ask_for_a_new_one(person, account.name, change)

    await _once_proved(call, "Your present password:", choose)


@group.command("keys [remove N]", "The SSH keys that sign you in.", offered=has_account)
async def keys(call: Call) -> None:
    accounts, person = call.castle.register, call.person
    linked = await call.castle.store.keys((await accounts.own(person)).id)
    verb, _, typed = call.rest.partition(" ")
    if verb.lower() in ("remove", "delete", "unlink"):
        found = [
            k for n, k in enumerate(linked, 1) if n == whole_number(typed) or k.fingerprint == typed
        ]
        if not found:
            raise NotUnderstood("Give the key's number or fingerprint, as `keys` lists them.")
        await call.castle.store.unlink_key(found[0].fingerprint)
        person.notify(f"The key {found[0].fingerprint} no longer signs you in.")
        return
    in_use = person.origin.key and person.origin.key.fingerprint
    rows = [
        f"{number}. {key.text.split()[0]} {key.fingerprint}, linked {day(key.added_at)}"
        + " (in use)" * (key.fingerprint == in_use)
        for number, key in enumerate(linked, 1)
    ]
    advice = "To link a key, connect with it as link@ and `login`. `keys remove N` removes one."
    person.reply([marked(row) for row in (*(rows or ["No keys are linked."]), advice)])


@group.command("export", "All that is stored about you, as JSON.", offered=has_account)
async def export(call: Call) -> None:
    account = await call.castle.register.own(call.person)
    call.person.send(Export(await call.castle.store.export_account(account.id)))


@group.command("delete account", "Delete your account for good.", offered=has_account)
async def delete(call: Call) -> None:
    if fold(call.rest) != "account":
        raise NotUnderstood("To delete your account, type `delete account`.")
    prompt = "Your name, keys, points and ratings will go for good. Your password, to confirm:"
    await _once_proved(call, prompt, call.castle.register.delete)
