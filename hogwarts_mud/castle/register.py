"""The register of accounts: making one, signing in to it, and giving it up."""

import json
import logging
from random import Random
from typing import Any

from hogwarts_mud.castle.passwords import Passwords
from hogwarts_mud.castle.people import Key, People, Person, check_new_name, is_guest_name
from hogwarts_mud.castle.usher import Usher
from hogwarts_mud.protocol.messages import Changed, Farewell
from hogwarts_mud.runtime.clock import Clock, Timer
from hogwarts_mud.runtime.rate_limits import Throttle
from hogwarts_mud.runtime.tasks import Tasks
from hogwarts_mud.settings.config import Limits
from hogwarts_mud.store.accounts import Account
from hogwarts_mud.store.games import JournalError
from hogwarts_mud.store.store import Store
from hogwarts_mud.text.clean import skeleton
from hogwarts_mud.text.codes import new_code
from hogwarts_mud.text.refusals import Illegal, Stale
from hogwarts_mud.text.style import counted, line

log = logging.getLogger(__name__)
HOUSES = {"Gryffindor": "red", "Hufflepuff": "yellow", "Ravenclaw": "blue", "Slytherin": "green"}
CODE_MINUTES = 5
_CODE_LENGTH = 10
_HOUR = 3600
_ERASE_AGAIN_SECONDS = 2


def _settings_json(chosen: dict[str, Any], ignoring: dict[str, str]) -> str:
    return json.dumps({"set": chosen, "ignoring": list(ignoring.values())})


class Register:
    def __init__(
        self,
        limits: Limits,
        people: People,
        usher: Usher,
        store: Store,
        clock: Clock,
        random: Random,
    ) -> None:
        self._people, self._usher, self._store = people, usher, store
        self._clock, self._random = clock, random
        self.passwords = Passwords(limits, clock)
        self._new_accounts = Throttle(limits.accounts_per_address_hour, _HOUR, clock)
        self._codes: dict[str, tuple[Account, float]] = {}  # and when each runs out
        self._erasing: Timer | None = None
        self._tasks = Tasks()

    async def close(self) -> None:
        await self._tasks.finished()
        if self._erasing:
            self._erasing.cancel()
        self.passwords.close()

    async def named(self, name: str) -> Account | None:
        return await self._store.account_named(name)

    async def with_key(self, key: Key) -> Account | None:
        return await self._store.account_with_key(key.fingerprint)

    async def operator_with(self, key: Key) -> str | None:
        return await self._store.operator_with(key.fingerprint)

    async def any_keys(self) -> bool:
        return await self._store.any_keys()

    async def verified(self, person: Person, account: Account | None, password: str) -> Account:
        return await self._unchanged(
            await self.passwords.verify(account, password, person.origin.address)
        )

    def new_code(self, account: Account) -> str:
        """It signs the account in once, in place of a password, and replaces any earlier code."""
        now, code = self._clock.now(), new_code(self._random, _CODE_LENGTH)
        self._codes = {
            each: (owner, until)
            for each, (owner, until) in self._codes.items()
            if until > now and owner.id != account.id
        }
        self._codes[code] = account, now + CODE_MINUTES * 60
        return code

    async def with_code(self, code: str) -> Account:
        account, until = self._codes.pop(code.lower(), (None, 0))
        if account is None or until <= self._clock.now():
            raise Illegal("That code is wrong, used or too old. `code`, over SSH, gives a new one.")
        return await self._unchanged(account)

    async def _unchanged(self, old: Account) -> Account:
        """The account as it is now, unless it has been deleted or its password changed."""
        now = await self._store.account(old.id)
        if now is None or now.password_hash != old.password_hash:
            raise Illegal("That account has just changed. Try again.")
        return now

    async def own(self, person: Person) -> Account:
        """As it is stored now."""
        account = person.account and await self._store.account(person.account.id)
        if account is None:
            raise Illegal("That needs an account. You can `register NAME`, or `login NAME`.")
        return account

    async def check_free(self, person: Person, name: str) -> None:
        if account := await self.named(name):
            raise Illegal(
                f"{account.name} is a registered name. If it is yours, `login {account.name}`."
            )
        check_new_name(name)
        await self.check_no_operators(person, name)
        self._people.check_free(person, name)

    async def check_no_operators(self, person: Person, name: str) -> None:
        """An operator's name is only for someone who has come with that operator's key."""
        operators = await self._store.operators()
        keys = [key for operator, key in operators if skeleton(operator) == skeleton(name)]
        if keys and not (person.origin.key and person.origin.key.fingerprint in keys):
            raise Illegal(f"{name} could be taken for the server's staff. Choose another name.")

    async def check_new(self, person: Person, name: str) -> None:
        if is_guest_name(name):
            raise Illegal("That is a guest's name. Choose your own: `register NAME`.")
        await self.check_free(person, name)
        self._usher.check_rename(person, name)
        if wait := self._new_accounts.minutes_to_wait(person.origin.address):
            raise Illegal(f"Your address has made many accounts. Wait {counted(wait, 'minute')}.")

    async def create(self, person: Person, name: str, password: str) -> Account:
        await self.check_new(person, name)
        self._new_accounts.count(person.origin.address)
        hashed = await self.passwords.hashed(password, person.origin.address)
        house, now = self._random.choice(list(HOUSES)), self._clock.timestamp()
        if (account := await self._store.create_account(name, house, hashed, now)) is None:
            raise Illegal(f"{name} has just been taken.")
        return account

    async def sign_in(self, person: Person, account: Account, takes_over: bool = True) -> None:
        """A visit for one command leaves the account's other connection, and its name, alone."""
        if takes_over:
            self._usher.check_rename(person, account.name)
        person.account = account
        likes, kept = person.preferences, account.settings.get("set", {})
        likes.chosen = kept | likes.chosen
        for key in kept.keys() - likes.chosen_here:
            setattr(likes, key, tuple(kept[key]) if isinstance(kept[key], list) else kept[key])
        person.ignoring |= {skeleton(name): name for name in account.settings.get("ignoring", ())}
        self._usher.hush(person)
        if takes_over:
            self._take_name(person, account)
        person.send(Changed())
        try:
            await self._store_visit(person, account)
            if takes_over:
                await self._usher.claim(person, account.name, account.id)
        except (JournalError, Stale):  # a full disk must not keep people out
            log.exception("a sign-in could not be saved")
            person.notify(
                "You are signed in, but this visit's seat and settings could not be saved."
            )

    async def _store_visit(self, person: Person, account: Account) -> None:
        settings = _settings_json(person.preferences.chosen, person.ignoring)
        stored = json.dumps({"set": {}, "ignoring": []} | account.settings)
        if (settings, person.origin.address) != (stored, account.last_address):
            await self._store.change_account(
                account.id, settings=settings, last_address=person.origin.address
            )

    def _take_name(self, person: Person, account: Account) -> None:
        holder = self._people.holding(account.name)
        if holder and holder is not person:
            self._people.rename(holder, self._people.guest_name())
            if holder.account:  # most likely a connection that died unnoticed
                self._sign_out(holder, "You have logged in from another connection.")
            else:
                holder.notify(f"{account.name} is a registered name, so you are {holder.name}.")
        self._people.rename(person, account.name)

    def _sign_out(self, person: Person, why: str) -> None:
        self._usher.leave(person, dropped=True)
        person.account, person.displaced = None, True
        person.send(Farewell(line(why)))

    async def save_settings(
        self, person: Person, chosen: dict[str, Any], ignoring: dict[str, str]
    ) -> None:
        """Stores them for an account, and only then makes them the person's."""
        if account := person.account:
            await self._store.change_account(account.id, settings=_settings_json(chosen, ignoring))
        person.preferences.chosen, person.ignoring = chosen, ignoring

    async def delete(self, account: Account) -> None:
        await self._usher.delete_account(account.id)
        self.sign_out(account, "Your account has been deleted. Goodbye.")
        await self.erase_deleted()

    async def erase_deleted(self) -> None:
        """Clears deleted data from the database's log, as soon as no reader needs that."""
        emptied = await self._store.empty_log()
        if self._erasing:
            self._erasing.cancel()
        if not emptied:
            self._erasing = self._clock.call_later(
                _ERASE_AGAIN_SECONDS, lambda: self._tasks.spawn(self.erase_deleted())
            )

    def sign_out(self, account: Account, why: str) -> None:
        for person in self._people:
            if person.account and person.account.id == account.id:
                self._sign_out(person, why)
