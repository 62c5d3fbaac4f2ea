"""Hashing and checking passwords, off the event loop and at a bounded rate."""

import asyncio
import logging
import unicodedata
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError

from hogwarts_mud.castle.clock import Clock
from hogwarts_mud.castle.throttle import Throttle
from hogwarts_mud.settings.config import Limits
from hogwarts_mud.store.accounts import Account
from hogwarts_mud.text.refusals import Illegal
from hogwarts_mud.text.style import counted

log = logging.getLogger(__name__)
T = TypeVar("T")
SHORTEST, LONGEST = 8, 128
_MOST_WAITING, _MOST_REMEMBERED = 50, 20_000
_HASHER = PasswordHasher(time_cost=2, memory_cost=19_456, parallelism=1)  # argon2id, 19 MiB


def _normal(password: str) -> str:
    return unicodedata.normalize("NFKC", password)


def _matches(password_hash: str, password: str) -> bool:
    try:
        return _HASHER.verify(password_hash, _normal(password))
    except (VerificationError, InvalidHashError):
        return False


def hash_now(password: str) -> str:
    return _HASHER.hash(_normal(password))


def check_strength(password: str, name: str) -> None:
    if not SHORTEST <= len(password) <= LONGEST:
        raise Illegal(f"A password has {SHORTEST} to {LONGEST} characters. Nothing was changed.")
    if password.casefold() == name.casefold():
        raise Illegal("Your name will not do as your password. Nothing was changed.")


class Passwords:
    def __init__(self, limits: Limits, clock: Clock) -> None:
        seconds = limits.guess_minutes * 60
        self._by_address = Throttle(limits.guesses_per_address, seconds, clock)
        self._by_account = Throttle(limits.guesses_per_account, seconds, clock)
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="passwords")
        self._waiting = 0
        self._usual: dict[int, str] = {}  # where each account last signed in from

    def close(self) -> None:
        self._thread.shutdown(wait=False)

    async def hashed(self, password: str) -> str:
        return await self._run(lambda: hash_now(password))

    async def verify(self, account: Account | None, password: str, address: str) -> Account:
        """A guess is counted before it is tried, so that many at once gain nothing."""
        counters: list[tuple[Throttle, object]] = [(self._by_address, address)]
        counters += (
            [(self._by_account, (account.id, self._usual.get(account.id) == address))]
            if account
            else []
        )
        if wait := max(throttle.minutes_to_wait(key) for throttle, key in counters):
            raise Illegal(f"Too many wrong passwords. Try again in {counted(wait, 'minute')}.")
        self._require_room()  # first, since being turned away is no wrong guess
        for throttle, key in counters:
            throttle.count(key)
        if not account or not await self._run(lambda: _matches(account.password_hash, password)):
            log.info(
                "wrong password", extra={"address": address, "account": account and account.name}
            )
            raise Illegal("That name and password do not match.")
        for throttle, key in counters:
            throttle.forgive(key)
        return account

    def forget_guesses(self, account: Account) -> None:
        while any(self._by_account.forgive((account.id, usual)) for usual in (True, False)):
            pass

    def welcome(self, account: Account, address: str) -> None:
        """Guesses from here are counted apart, so that strangers cannot lock the owner out."""
        self._usual.pop(account.id, None)
        self._usual[account.id] = address
        if len(self._usual) > _MOST_REMEMBERED:
            del self._usual[next(iter(self._usual))]

    def _require_room(self) -> None:
        if self._waiting >= _MOST_WAITING:
            raise Illegal("Many people are logging in just now. Try again in a moment.")

    async def _run(self, job: Callable[[], T]) -> T:
        self._require_room()
        self._waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, job)
        finally:
            self._waiting -= 1
