"""Who may come in, and who may register: by the settings, a lockdown, and membership codes."""

from functools import partial
from random import Random

from hogwarts_mud.moderation.membership_codes import digest_of, new_membership_code, terms
from hogwarts_mud.moderation.operators import Operators
from hogwarts_mud.runtime.clock import Clock
from hogwarts_mud.runtime.rate_limits import Throttle
from hogwarts_mud.settings.config import Settings
from hogwarts_mud.store.membership_codes import MembershipCode
from hogwarts_mud.store.moderation import AuditEntry
from hogwarts_mud.store.store import Store
from hogwarts_mud.text.dates import date_and_time
from hogwarts_mud.text.refusals import Illegal
from hogwarts_mud.text.style import counted
from hogwarts_mud.visits.origin import Origin
from hogwarts_mud.visits.visit import Visit

_MEANINGS = {
    "open": "Anyone can come in.",
    "accounts": "Only accounts can come in, and anyone can register.",
    "members": "Only accounts can come in, and registering needs an invitation.",
}


class Access:
    def __init__(
        self, settings: Settings, operators: Operators, store: Store, clock: Clock, random: Random
    ) -> None:
        self._usual, limits = settings.server.access, settings.limits
        self._operators, self._store, self._clock, self._random = operators, store, clock, random
        self.guesses = Throttle(limits.guesses_per_address, limits.guess_minutes * 60, clock)
        self._lockdown_since: float | None = None

    async def restore(self) -> None:
        """Reads any lockdown, and again if a change has overtaken the read."""
        while True:
            before, stored = self._lockdown_since, await self._store.lockdown_since()
            if self._lockdown_since == before:
                self._lockdown_since = stored
                return

    @property
    def is_locked_down(self) -> bool:
        return self._lockdown_since is not None

    @property
    def _level(self) -> str:
        return "members" if self.is_locked_down else self._usual

    @property
    def is_closed(self) -> bool:
        """Whether only accounts and operators come in."""
        return self._level != "open"

    @property
    def needs_membership_codes(self) -> bool:
        return self._level == "members"

    def needs_an_account(self, origin: Origin) -> bool:
        return self.is_closed and not origin.operator

    def described(self) -> str:
        since = self._lockdown_since
        lockdown = "" if since is None else f"Lockdown is on, since {date_and_time(since)}. "
        return lockdown + _MEANINGS[self._level]

    async def set_lockdown(self, operator: Visit, on: bool) -> None:
        word = "on" if on else "off"
        if on == self.is_locked_down:
            raise Illegal(f"Lockdown is already {word}.")
        write = partial(self._store.set_lockdown, on=on)
        await self._operators.audit(operator, "lockdown", word, write)
        self._lockdown_since = self._clock.timestamp() if on else None

    async def add_membership_code(
        self, operator: Visit, wanted: MembershipCode
    ) -> tuple[MembershipCode, str]:
        """Returns it with its number, and its code."""
        code, number = new_membership_code(self._random), 0

        async def write(act: AuditEntry) -> None:
            nonlocal number
            number = await self._store.add_membership_code(act, wanted, digest_of(code))

        await self._operators.audit(operator, "invitations add", terms(wanted), write)
        return wanted._replace(id=number), code

    async def remove_membership_code(self, operator: Visit, number: int) -> None:
        write = partial(self._store.remove_membership_code, number=number)
        await self._operators.audit(operator, "invitations remove", str(number), write)

    async def take_code(self, visit: Visit, code: str) -> None:
        """Keeps a good code for the visit to register with. Refuses any other."""
        address, digest = visit.origin.address, digest_of(code)
        if wait := self.guesses.minutes_to_wait(address):
            raise Illegal(f"Too many wrong codes. Try again in {counted(wait, 'minute')}.")
        self.guesses.count(address)  # first, so that many connections at once gain nothing
        if not await self._store.is_open_membership_code(digest, self._clock.timestamp()):
            raise Illegal("That invitation code is wrong, used up or too old.")
        self.guesses.uncount(address)
        visit.hold_membership_code(digest)

    async def lets_register(self, visit: Visit) -> bool:
        """Whether the visit needs no membership code, or holds one that is still open."""
        if not self.needs_membership_codes:
            return True
        return await self._store.is_open_membership_code(
            visit.membership_digest, self._clock.timestamp()
        )
