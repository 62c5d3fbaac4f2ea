"""Keeping a browser signed in, by a token in its cookie."""

from functools import partial
from random import Random

from hogwarts_mud.accounts.accounts import Accounts, cookie_of, digest_of, proof
from hogwarts_mud.runtime.clock import Clock
from hogwarts_mud.runtime.tasks import Tasks
from hogwarts_mud.store.accounts import Account
from hogwarts_mud.store.store import Store
from hogwarts_mud.text.codes import new_code
from hogwarts_mud.text.refusals import Illegal
from hogwarts_mud.visits.directory import Visits
from hogwarts_mud.visits.letters import CookieGiven
from hogwarts_mud.visits.visit import Visit

TOKEN_SECONDS = 30 * 86400
_CODE_SECONDS = 60
_LENGTH = 40


class Browsers:
    """A socket cannot set a cookie, so its page is given a code to exchange for one."""

    def __init__(
        self, accounts: Accounts, visits: Visits, store: Store, clock: Clock, random: Random
    ) -> None:
        self._accounts, self._store, self._clock, self._random = accounts, store, clock, random
        self._visits, self._tasks = visits, Tasks()

    async def new_code(self, visit: Visit, account: Account) -> str:
        """For a visit that has just proved the account."""
        code, offer = new_code(self._random, _LENGTH), f"{visit.id} {proof(account)}"
        key, owner = f"cookie {digest_of(code)}", f"page {visit.id}"
        await self._accounts.tickets.put(key, owner, offer, _CODE_SECONDS)
        return code

    def note_departure(self, visit: Visit) -> None:
        """The code of one who has logged out, or been sent away, is good no longer."""
        if visit.dismissed and visit.preferences.in_a_browser:
            self._tasks.spawn(self._accounts.tickets.drop(f"page {visit.id}"))

    async def exchange(self, code: str, replacing: str | None) -> str | None:
        """Gives a token, once. It lasts TOKEN_SECONDS, or until the password changes.

        The token that the browser had is ended, since logging out could no longer reach it.
        """
        if (offer := await self._accounts.tickets.take(f"cookie {digest_of(code)}")) is None:
            return None
        number, _, proved = offer.partition(" ")
        visit_id, token = int(number), new_code(self._random, _LENGTH)
        if (visit := self._visits.get(visit_id)) and visit.dismissed:
            return None
        try:
            account = await self._accounts.proved_by(proved)
        except Illegal:
            return None
        self._visits.post_to(visit_id, CookieGiven(digest_of(token)))
        if replacing and (earlier := await self.account_with(replacing)):
            await self._end(earlier.id, digest_of(replacing), visit_id)
        until = self._clock.timestamp() + TOKEN_SECONDS
        await self._store.add_browser(account, digest_of(token), until)
        return token

    async def account_with(self, token: str) -> Account | None:
        read = partial(self._store.account_with_browser, digest_of(token), self._clock.timestamp())
        return await self._accounts.current(read)

    async def log_out(self, visit: Visit) -> None:
        """Ends the visit's token, if it has one, and the visits of that browser's other tabs."""
        if visit.account and (cookie := cookie_of(visit)):
            await self._end(visit.account.id, cookie, visit.id)

    async def _end(self, account_id: int, cookie: str, sparing: int) -> None:
        await self._store.remove_browser(cookie)
        self._accounts.sign_out_everywhere(account_id, "You have logged out.", sparing, cookie)
