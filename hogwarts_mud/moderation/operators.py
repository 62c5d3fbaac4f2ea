"""What an operator does to a running server. Each act is audited before it takes effect."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial

from hogwarts_mud.accounts.accounts import Accounts
from hogwarts_mud.moderation.sanctions import Sanctions, explained
from hogwarts_mud.protocol.messages import Farewell, Text
from hogwarts_mud.runtime.clock import Timer
from hogwarts_mud.runtime.signal import Signal
from hogwarts_mud.runtime.tasks import Tasks
from hogwarts_mud.store.accounts import Account
from hogwarts_mud.store.moderation import AuditEntry, Sanction
from hogwarts_mud.tables.table import Table
from hogwarts_mud.tables.tables import Tables
from hogwarts_mud.text.refusals import Illegal
from hogwarts_mud.text.style import TITLE, Span, line, marked
from hogwarts_mud.visits.visit import Visit

log = logging.getLogger(__name__)
_RECHECK_SECONDS = 10


@dataclass
class Imposed:
    sanction: Sanction
    guest: int  # the visit that it names, if it is a guest's
    latest_visit: int


@dataclass
class Lifted:
    sanction: Sanction


class Operators:
    """Each method takes the visit of the operator who acts; or, for the command line, a name."""

    def __init__(self, tables: Tables, accounts: Accounts, sanctions: Sanctions) -> None:
        self._tables, self._accounts, self._sanctions = tables, accounts, sanctions
        self._visits, self._store, self._clock = tables.visits, tables.store, tables.clock
        self._checks: dict[int, Timer] = {}  # by visit id
        self._tasks = Tasks()
        self.sanctioned: Signal[Imposed | Lifted] = Signal()

    async def check_key(self, visit: Visit) -> bool:
        """Ends the visit of an operator whose key has been removed. Returns whether it goes on."""
        name, key = visit.origin.operator, visit.origin.key
        if name and key and await self._store.operator_with(key.fingerprint) != name:
            self._visits.send(visit, Farewell(line("Your key is no longer an operator's.")))
            return False
        return True

    def keep_checking_key(self, visit: Visit) -> None:
        """Checks it from time to time, since keys are removed by another process."""

        def check() -> None:
            self.keep_checking_key(visit)
            self._tasks.spawn(self.check_key(visit))

        self._checks[visit.id] = self._clock.call_later(_RECHECK_SECONDS, check)

    def stop_checking_key(self, visit: Visit) -> None:
        if timer := self._checks.pop(visit.id, None):
            timer.cancel()

    async def audit(
        self,
        operator: Visit | str,
        act: str,
        detail: str,
        write: Callable[[AuditEntry], Awaitable[None]] | None = None,
    ) -> None:
        """Adds to the audit log. `write` stores the entry together with what the act does."""
        name = operator if isinstance(operator, str) else operator.origin.operator
        assert name
        await (write or self._store.audit)(AuditEntry(self._clock.timestamp(), name, act, detail))
        log.info("operator", extra={"operator": name, "act": act, "detail": detail})

    async def kick(self, operator: Visit, visit: Visit, reason: str) -> None:
        await self.audit(operator, "kick", f"{visit.name} {reason}".strip())
        why = "An operator has disconnected you" + (f": {reason}" if reason else ".")
        visits = self._visits.of_account(visit.account_id) or [visit]
        self._visits.send_all(visits, Farewell(line(why)))

    async def impose(self, operator: Visit, sanction: Sanction) -> int:
        """Bans or mutes. Returns the number of visits on which it falls."""
        visits, terms = self._visits, explained(sanction)
        guest = visits.with_name(sanction.shown) if sanction.kind == "guest" else None
        if guest and not sanction.value.startswith(f"{guest.origin.address} "):
            guest = None  # a namesake of one who has left
        detail, write = f"{sanction.kind} {sanction.target} {terms}", self._store.impose
        await self.audit(operator, sanction.effect, detail, partial(write, sanction=sanction))
        self.sanctioned.emit(imposed := Imposed(sanction, guest.id if guest else 0, visits.last_id))
        return self.enforce(imposed)

    def enforce(self, imposed: Imposed) -> int:
        """Each node does so for its own visits, and counts everyone's."""
        visits, sanctions, sanction = self._visits, self._sanctions, imposed.sanction
        terms = explained(sanction)
        visits.ids.note(imposed.latest_visit)
        sanctions.add(sanction, imposed.guest, imposed.latest_visit)
        hit = [
            each
            for each in visits.connected()
            if sanction in sanctions.all_on(each, sanction.effect)
        ]
        for visit in visits.here(hit):
            if sanction.effect == "ban":
                visits.send(visit, Farewell(marked(f"You are banned {terms}")))
            else:
                visits.notify(visit, f"An operator has muted you {terms}")
        return len(hit)

    async def lift(self, operator: Visit, sanction: Sanction) -> None:
        detail, write = f"{sanction.kind} {sanction.target}", self._store.lift
        await self.audit(
            operator, f"un{sanction.effect}", detail, partial(write, sanction=sanction)
        )
        self._sanctions.remove(sanction)
        self.sanctioned.emit(Lifted(sanction))

    async def announce(self, operator: Visit, words: str) -> None:
        await self.audit(operator, "announce", words)
        self._visits.send_all(self._visits, Text([line(Span("Announcement: ", TITLE), words)]))

    async def end_table(self, operator: Visit, table: Table, reason: str) -> None:
        await self.audit(operator, "end", f"table {table.id} {reason}".strip())
        why = "An operator has ended this table" + (f": {reason}" if reason else ".")
        table.announce(line(Span(why, TITLE)))
        await self._tables.runner(table).abandon()

    async def reset_password(self, operator: Visit | str, account: Account, hashed: str) -> None:
        """Stores a new password's hash, and signs out whoever had the old one. Linked keys stay."""
        write = partial(self._store.reset_password, account_id=account.id, hashed=hashed)
        await self.audit(operator, "reset", account.name, write)
        self._accounts.passwords.forget_guesses(account)
        self._accounts.sign_out_everywhere(account.id, "An operator has reset your password.")

    async def unlink_keys(self, operator: Visit, account: Account) -> None:
        write = partial(self._store.unlink_keys, account_id=account.id)
        await self.audit(operator, "unlink", account.name, write)

    async def mark_report_done(self, operator: Visit, number: int) -> None:
        if not await self._store.has_question_report(number):
            raise Illegal(f"There is no reported question {number}. `reports` lists them.")
        write = partial(self._store.mark_report_done, number=number)
        await self.audit(operator, "done", f"report {number}", write)
