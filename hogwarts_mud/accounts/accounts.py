"""Making accounts, proving who owns one, and storing their settings."""

import hashlib
import json
import logging
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any

from hogwarts_mud.accounts.passwords import Passwords
from hogwarts_mud.protocol.messages import Farewell
from hogwarts_mud.runtime.clock import Clock, Timer
from hogwarts_mud.runtime.rate_limits import Throttle
from hogwarts_mud.runtime.signal import Signal
from hogwarts_mud.runtime.tasks import Tasks
from hogwarts_mud.runtime.tickets import Tickets
from hogwarts_mud.settings.config import Limits
from hogwarts_mud.store.accounts import Account
from hogwarts_mud.store.store import Store
from hogwarts_mud.text.clean import skeleton
from hogwarts_mud.text.codes import new_code
from hogwarts_mud.text.names import check_new_name, is_guest_name
from hogwarts_mud.text.offensive_names import OffensiveNames
from hogwarts_mud.text.refusals import Illegal
from hogwarts_mud.text.style import counted, line
from hogwarts_mud.visits.directory import Visits
from hogwarts_mud.visits.ignored import Ignored
from hogwarts_mud.visits.visit import SignedIn, Visit

log = logging.getLogger(__name__)
HOUSES = {"Gryffindor": "red", "Hufflepuff": "yellow", "Ravenclaw": "blue", "Slytherin": "green"}
CODE_MINUTES = 5
_CODE_LENGTH = 10
_HOUR = 3600
_ERASE_AGAIN_SECONDS = 2


@dataclass
class SignedOut:
    account_id: int
    why: str
    sparing: int = 0  # a visit
    cookie: str = ""  # a token's digest, if it is only for the visits that have that


@dataclass
class SettingsStored:
    chosen: dict[str, Any]
    ignoring: dict[str, Ignored]


def digest_of(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def cookie_of(visit: Visit) -> str:
    """The digest of its browser's token, if that has one."""
    return visit.cookie_digest or (digest_of(visit.origin.token) if visit.origin.token else "")


def _settings_json(chosen: Mapping[str, Any], ignoring: Mapping[str, Ignored]) -> str:
    settings = {"set": chosen, "ignoring": [each.name for each in ignoring.values()]}
    accounts = {each.name: each.account_id for each in ignoring.values() if each.account_id}
    return json.dumps(settings | ({"ignored_accounts": accounts} if accounts else {}))


def signed_in(account: Account) -> SignedIn:
    mark = digest_of(account.password_hash)[:16]
    return SignedIn(account.id, account.name, account.house, account.safe_talk, mark)


def proof(account: Account) -> str:
    """What a code stands for."""
    return f"{account.id} {signed_in(account).password_mark}"


class Accounts:
    def __init__(
        self,
        limits: Limits,
        visits: Visits,
        store: Store,
        clock: Clock,
        random: Random,
        offensive_names: OffensiveNames,
    ) -> None:
        self._visits, self._store, self._clock, self._random = visits, store, clock, random
        self.passwords, self.offensive_names = Passwords(limits, clock), offensive_names
        self.new_accounts = Throttle(limits.accounts_per_address_hour, _HOUR, clock)
        self.tickets = Tickets(clock)
        self.signed_out: Signal[SignedOut] = Signal()
        self._changes = 0
        self._erasing: Timer | None = None
        self._tasks = Tasks()
        visits.post.handle(SettingsStored, self._take_settings)

    async def close(self) -> None:
        await self._tasks.finished()
        if self._erasing:
            self._erasing.cancel()
        self.passwords.close()

    def share_tickets(self, tickets: Tickets) -> None:
        self.tickets = tickets

    def replace_offensive_names(self, offensive_names: OffensiveNames) -> None:
        self.offensive_names = offensive_names

    def random_house(self) -> str:
        return self._random.choice(list(HOUSES))

    async def verified(self, visit: Visit, name: str, password: str) -> Account:
        """The account of that name. Refuses a wrong password, and too many guesses."""
        account = await self._store.account_named(name)
        return await self._unchanged(
            await self.passwords.verify(name, account, password, visit.origin.address)
        )

    async def change_password(self, visit: Visit, password: str) -> None:
        account = await self.own(visit)
        hashed = await self.passwords.hashed(password, visit.origin.address)
        await self._store.change_password(account.id, hashed, replacing=account.password_hash)
        account = await self._unchanged(account._replace(password_hash=hashed))
        if visit.account:
            visit.take_account(signed_in(account))
        why = "Your password has changed. Log in again."
        self.sign_out_everywhere(account.id, why, sparing=visit.id)

    async def new_code(self, account: Account) -> str:
        """Makes a code that signs the account in once. It replaces any earlier code."""
        code, owner = new_code(self._random, _CODE_LENGTH), f"account {account.id}"
        await self.tickets.put(f"code {digest_of(code)}", owner, proof(account), CODE_MINUTES * 60)
        return code

    async def with_code(self, code: str) -> Account:
        if (found := await self.tickets.take(f"code {digest_of(code.lower())}")) is None:
            raise Illegal("That code is wrong, used or too old. `code`, over SSH, gives a new one.")
        return await self.proved_by(found)

    async def _unchanged(self, old: Account) -> Account:
        return await self.proved_by(proof(old))

    async def proved_by(self, found: str) -> Account:
        """A `proof`'s account as it is now, unless it has been deleted or its password changed."""
        now = await self.current(partial(self._store.account, int(found.split()[0])))
        if now is None or proof(now) != found:
            raise Illegal("That account has just changed. Try again.")
        return now

    async def with_key(self, fingerprint: str) -> Account | None:
        return await self.current(partial(self._store.account_with_key, fingerprint))

    async def current(self, read: Callable[[], Awaitable[Account | None]]) -> Account | None:
        """Reads an account, and again if a change may have overtaken the read."""
        while True:
            changes, account = self._changes, await read()
            if changes == self._changes:
                return account

    def note_change(self) -> None:
        """Call it after a change that someone who is signing in must not miss."""
        self._changes += 1

    async def own(self, visit: Visit) -> Account:
        """The visit's account, as it is stored now. Refuses a guest."""
        account = visit.account and await self._store.account(visit.account.id)
        if account is None:
            raise Illegal("That needs an account. You can `register NAME`, or `login NAME`.")
        return account

    async def check_free(self, visit: Visit, name: str) -> None:
        if account := await self._store.account_named(name):
            raise Illegal(
                f"{account.name} is a registered name. If it is yours, `login {account.name}`."
            )
        check_new_name(name)
        self.offensive_names.check(name)
        await self.check_not_an_operators(visit, name)
        self._visits.check_free(visit, name)

    async def check_not_an_operators(self, visit: Visit, name: str) -> None:
        """An operator's name is only for someone who has come with that operator's key."""
        operators = await self._store.operators()
        keys = [key for operator, key in operators if skeleton(operator) == skeleton(name)]
        if keys and not (visit.origin.key and visit.origin.key.fingerprint in keys):
            raise Illegal(f"{name} could be taken for the server's staff. Choose another name.")

    async def check_new(self, visit: Visit, name: str) -> None:
        if is_guest_name(name):
            raise Illegal("That is a guest's name. Choose your own: `register NAME`.")
        await self.check_free(visit, name)
        if wait := self.new_accounts.minutes_to_wait(visit.origin.address):
            raise Illegal(
                f"Your address has made many accounts. Wait {counted(wait, 'minute')}. "
                "The operator can raise accounts_per_address_hour."
            )

    async def create(
        self, visit: Visit, name: str, password: str, code_digest: str | None
    ) -> Account:
        """`code_digest` is of the membership code that this spends, if one is needed."""
        await self.check_new(visit, name)
        self.new_accounts.count(visit.origin.address)
        hashed = await self.passwords.hashed(password, visit.origin.address)
        house, now = self.random_house(), self._clock.timestamp()
        return await self._store.register(name, house, hashed, now, code_digest)

    async def store_visit(self, visit: Visit, account: Account) -> None:
        """Stores where the account has signed in from, and what was chosen before it did."""
        settings = _settings_json(visit.preferences.chosen, visit.ignoring)
        stored = json.dumps({"set": {}, "ignoring": []} | account.settings)
        if (settings, visit.origin.address) != (stored, account.last_address):
            await self._store.change_account(
                account.id, settings=settings, last_address=visit.origin.address
            )

    async def choose(self, visit: Visit, key: str, value: object) -> None:
        """Changes a preference. Like whom it ignores, it is first stored, for an account."""
        if (chosen := visit.preferences.stored_with(key, value)) != visit.preferences.chosen:
            await self._store_settings(visit, chosen, visit.ignoring)
        visit.preferences.choose(key, value)

    async def set_ignoring(self, visit: Visit, ignoring: Mapping[str, Ignored]) -> None:
        await self._store_settings(visit, visit.preferences.chosen, ignoring)
        visit.set_ignoring(ignoring)

    async def store_settings(self, visit: Visit) -> None:
        await self._store_settings(visit, visit.preferences.chosen, visit.ignoring)

    async def _store_settings(
        self, visit: Visit, chosen: Mapping[str, Any], ignoring: Mapping[str, Ignored]
    ) -> None:
        if visit.account:
            settings = _settings_json(chosen, ignoring)
            await self._store.change_account(visit.account.id, settings=settings)
            # They would otherwise store their old ones over these.
            others = (v for v in self._visits.of_account(visit.account_id) if v is not visit)
            self._visits.post.send(SettingsStored(dict(chosen), dict(ignoring)), others)

    def _take_settings(self, stored: SettingsStored, readers: list[Visit]) -> None:
        for each in readers:
            each.take_settings(stored.chosen, stored.ignoring)
            self._visits.changed.emit(each)

    async def change_house(self, visit: Visit, house: str) -> None:
        account = await self.own(visit)
        in_games = any(each.points for each in await self._store.standings_of(account.id))
        in_puzzles = any(each.points for each in await self._store.daily_tries(account.id))
        if in_games or in_puzzles or await self._store.class_points(account.id):
            raise Illegal(f"You have earned points for {account.house}, so there you stay.")
        await self._store.change_account(account.id, house=house)
        visit.join_house(house)

    async def erase_deleted(self) -> None:
        """Clears deleted data from the database's log, as soon as no reader needs that."""
        emptied = await self._store.truncate_wal()
        if self._erasing:
            self._erasing.cancel()
        if not emptied:
            self._erasing = self._clock.call_later(
                _ERASE_AGAIN_SECONDS, lambda: self._tasks.spawn(self.erase_deleted())
            )

    def sign_out(self, visit: Visit, why: str) -> None:
        """Makes the visit a guest, and ends it."""
        visit.sign_out()
        self._visits.send(visit, Farewell(line(why)))

    def sign_out_everywhere(
        self, account_id: int, why: str, sparing: int = 0, cookie: str = ""
    ) -> None:
        self.signed_out.emit(order := SignedOut(account_id, why, sparing, cookie))
        self.sign_out_here(order)

    def sign_out_here(self, order: SignedOut) -> None:
        self.note_change()
        for visit in self._visits.here(self._visits.of_account(order.account_id)):
            if visit.id != order.sparing and order.cookie in ("", cookie_of(visit)):
                self.sign_out(visit, order.why)
