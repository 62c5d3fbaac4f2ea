"""Keeping a browser signed in, by a token in its cookie."""

import hashlib
from functools import partial
from random import Random
from typing import NamedTuple

from hogwarts_mud.accounts.accounts import Accounts
from hogwarts_mud.runtime.clock import Clock
from hogwarts_mud.store.accounts import Account
from hogwarts_mud.store.store import Store
from hogwarts_mud.text.codes import new_code
from hogwarts_mud.visits.visit import Visit

TOKEN_SECONDS = 30 * 86400
_CODE_SECONDS = 60
_LENGTH = 40


class _Offer(NamedTuple):
    visit: Visit
    account: Account
    until: float


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


class Browsers:
    """A socket cannot set a cookie, so its page is given a code to exchange for one."""

    def __init__(self, accounts: Accounts, store: Store, clock: Clock, random: Random) -> None:
        self._accounts, self._store, self._clock, self._random = accounts, store, clock, random
        self._offers: dict[str, _Offer] = {}  # by code

    def new_code(self, visit: Visit, account: Account) -> str:
        """For a visit that has just proved the account."""
        now, code = self._clock.now(), new_code(self._random, _LENGTH)
        self._offers = {key: each for key, each in self._offers.items() if each.until > now}
        self._offers[code] = _Offer(visit, account, now + _CODE_SECONDS)
        return code

    async def exchange(self, code: str, replacing: str | None) -> str | None:
        """Gives a token, once. It lasts TOKEN_SECONDS, or until the password changes.

        The token that the browser had is ended, since logging out could no longer reach it.
        """
        offer = self._offers.pop(code, None)
        if offer is None or offer.until <= self._clock.now() or offer.visit.dismissed:
            return None
        offer.visit.note_cookie(token := new_code(self._random, _LENGTH))
        if replacing and (earlier := await self.account_with(replacing)):
            await self._end(earlier.id, replacing, offer.visit)
        until = self._clock.timestamp() + TOKEN_SECONDS
        await self._store.add_browser(offer.account, _digest(token), until)
        return token

    async def account_with(self, token: str) -> Account | None:
        read = partial(self._store.account_with_browser, _digest(token), self._clock.timestamp())
        return await self._accounts.current(read)

    async def log_out(self, visit: Visit) -> None:
        """Ends the visit's token, if it has one, and the visits of that browser's other tabs."""
        account, token = visit.account, visit.origin.token
        if account and token:
            await self._end(account.id, token, visit)

    async def _end(self, account_id: int, token: str, sparing: Visit) -> None:
        await self._store.remove_browser(_digest(token))
        self._accounts.sign_out_everywhere(
            account_id,
            "You have logged out.",
            only=lambda other: other is not sparing and other.origin.token == token,
        )
