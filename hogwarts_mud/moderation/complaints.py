"""Players' reports of other people, for the operator to read."""

from hogwarts_mud.runtime.clock import Clock
from hogwarts_mud.store.accounts import Account
from hogwarts_mud.store.moderation import Complaint
from hogwarts_mud.store.store import Store
from hogwarts_mud.text.refusals import Illegal
from hogwarts_mud.text.style import counted
from hogwarts_mud.visits.throttle import VisitThrottle
from hogwarts_mud.visits.visit import Visit

_REPORTS_AN_HOUR, _HOUR = 10, 3600


class Complaints:
    def __init__(self, store: Store, clock: Clock) -> None:
        self._store, self._clock = store, clock
        self._recent = VisitThrottle(_REPORTS_AN_HOUR, _HOUR, clock)

    async def file(self, reporter: Visit, name: str, account: Account | None, why: str) -> None:
        if wait := self._recent.minutes_to_wait(reporter):
            raise Illegal(f"That is enough reports for now. Wait {counted(wait, 'minute')}.")
        self._recent.count(reporter)
        now, accounts = self._clock.timestamp(), (reporter.account_id, account and account.id)
        await self._store.complain(
            Complaint(now, reporter.name, name, reporter.table, why, *accounts)
        )
