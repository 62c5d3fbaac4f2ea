"""Hashing and checking passwords, off the event loop and at a bounded rate."""

import asyncio
import logging
import unicodedata
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import TypeVar
from weakref import WeakValueDictionary

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError

from hogwarts_mud.runtime.clock import Clock
from hogwarts_mud.runtime.rate_limits import Throttle
from hogwarts_mud.settings.config import Limits
from hogwarts_mud.store.accounts import Account
from hogwarts_mud.text.clean import skeleton
from hogwarts_mud.text.refusals import Illegal
from hogwarts_mud.text.style import counted

log = logging.getLogger(__name__)
T = TypeVar("T")
SHORTEST, LONGEST = 8, 128
SIGNS_FOR_TALK = ("'", '"', ":", ";")  # a line that begins with one is said aloud
_MOST_WAITING = 1000
_HASHER = PasswordHasher(time_cost=2, memory_cost=19_456, parallelism=1)  # argon2id, 19 MiB


def _normal(password: str) -> str:
    return unicodedata.normalize("NFKC", password)


def _matches(account: Account | None, password: str) -> bool:
    if account is None:
        hash_now(password)  # to take as long
        return False
    try:
        return _HASHER.verify(account.password_hash, _normal(password))
    except (VerificationError, InvalidHashError):
        return False


def hash_now(password: str) -> str:
    return _HASHER.hash(_normal(password))


def check_strength(password: str, name: str) -> None:
    if not SHORTEST <= len(password) <= LONGEST:
        raise Illegal(f"A password has {SHORTEST} to {LONGEST} characters. Nothing was changed.")
    if password.startswith(SIGNS_FOR_TALK):
        raise Illegal(
            f"A password cannot begin with any of {' '.join(SIGNS_FOR_TALK)} because, typed in the "
            "wrong place, it would be said aloud. Nothing was changed."
        )
    if password.casefold() == name.casefold():
        raise Illegal("Your name will not do as your password. Nothing was changed.")


class Passwords:
    def __init__(self, limits: Limits, clock: Clock) -> None:
        seconds = limits.guess_minutes * 60
        self.by_address = Throttle(limits.guesses_per_address, seconds, clock)
        self.by_account = Throttle(limits.guesses_per_account, seconds, clock)
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="passwords")
        self._waiting = 0
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def close(self) -> None:
        self._thread.shutdown(wait=False)

    async def hashed(self, password: str, address: str) -> str:
        async with self._turn_of(address):
            return await self._run(lambda: hash_now(password))

    async def verify(
        self, name: str, account: Account | None, password: str, address: str
    ) -> Account:
        """Guesses from where an account last signed in count apart, to let its owner in.

        A name with no account is refused in the same words, and after as many guesses.
        """
        usual = account is not None and account.last_address == address
        both: list[tuple[Throttle, object]] = [
            (self.by_account, (account.id if account else skeleton(name), usual)),
            (self.by_address, address),
        ]
        counters = both[:1] if usual else both
        async with self._turn_of(address):
            waits = [throttle.minutes_to_wait(key) for throttle, key in both]
            too_many = f"Too many wrong passwords. Try again in {counted(max(waits), 'minute')}."
            if any(waits[: len(counters)]):
                raise Illegal(too_many)
            for throttle, key in counters:  # first, so that many addresses at once gain nothing
                throttle.count(key)
            right = await self._run(lambda: _matches(account, password))
            if account and right:
                for throttle, key in counters:
                    throttle.uncount(key)
                return account
        log.info("wrong password", extra={"address": address, "account": account and account.id})
        raise Illegal(too_many if any(waits) else "That name and password do not match.")

    def forget_guesses(self, account: Account) -> None:
        while any(self.by_account.uncount((account.id, usual)) for usual in (True, False)):
            pass

    @asynccontextmanager
    async def _turn_of(self, address: str) -> AsyncIterator[None]:
        """One password at a time from each address, so that addresses take turns at the thread."""
        if self._waiting >= _MOST_WAITING:
            raise Illegal("Many people are logging in just now. Try again in a moment.")
        self._waiting += 1
        try:
            async with self._turns.setdefault(address, asyncio.Lock()):
                yield
        finally:
            self._waiting -= 1

    async def _run(self, job: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, job)
