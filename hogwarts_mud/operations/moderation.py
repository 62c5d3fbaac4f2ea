"""What an operator does to a running castle. Each act is audited before it takes effect."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable
from functools import partial

from hogwarts_mud.castle.castle import Castle, World
from hogwarts_mud.castle.people import Person
from hogwarts_mud.castle.sanctions import explained
from hogwarts_mud.castle.table import Table
from hogwarts_mud.protocol.messages import Farewell, Text
from hogwarts_mud.settings.files import SetupError
from hogwarts_mud.store.accounts import Account
from hogwarts_mud.store.oversight import Act, Sanction
from hogwarts_mud.text.refusals import Illegal
from hogwarts_mud.text.style import TITLE, Span, line, marked

log = logging.getLogger(__name__)


class Moderation:
    def __init__(self, castle: Castle, operator: str) -> None:
        self._castle, self._operator = castle, operator

    async def _audit(
        self, act: str, detail: str, write: Callable[[Act], Awaitable[None]] | None = None
    ) -> None:
        """`write` stores the entry together with what it does."""
        entry = Act(self._castle.clock.timestamp(), self._operator, act, detail)
        await (write or self._castle.store.audit)(entry)
        log.info("operator", extra={"operator": self._operator, "act": act, "detail": detail})

    async def kick(self, person: Person, reason: str) -> None:
        await self._audit("kick", f"{person.name} {reason}".strip())
        why = "An operator has disconnected you" + (f": {reason}" if reason else ".")
        person.send(Farewell(line(why)))

    async def impose(self, sanction: Sanction, guest: Person | None = None) -> int:
        """Gives the number of people here on whom it falls."""
        castle, sanctions = self._castle, self._castle.sanctions
        detail = f"{sanction.kind} {sanction.shown} {explained(sanction)}"
        await self._audit(sanction.effect, detail, partial(castle.store.impose, sanction=sanction))
        sanctions.add(sanction, guest.id if guest else 0, castle.people.last_id)
        hit = [
            each for each in castle.people if sanction in sanctions.all_on(each, sanction.effect)
        ]
        for person in hit:
            if sanction.effect == "ban":
                person.send(Farewell(marked(f"You are banned {explained(sanction)}")))
            else:
                person.notify(f"An operator has muted you {explained(sanction)}")
        return len(hit)

    async def lift(self, sanction: Sanction) -> None:
        detail = f"{sanction.kind} {sanction.shown}"
        await self._audit(
            f"un{sanction.effect}", detail, partial(self._castle.store.lift, sanction=sanction)
        )
        self._castle.sanctions.remove(sanction)

    async def announce(self, words: str) -> None:
        await self._audit("announce", words)
        message = Text([line(Span("Announcement: ", TITLE), words)])
        for person in self._castle.people:
            person.send(message)

    async def end(self, table: Table, reason: str) -> None:
        await self._audit("end", f"table {table.id} {reason}".strip())
        why = "An operator has ended this table" + (f": {reason}" if reason else ".")
        table.announce(line(Span(why, TITLE)))
        await self._castle.tables.umpire(table).abandon()

    async def reset_password(self, account: Account) -> str:
        """Whoever had the old one is signed out. Linked keys stay, unless they are removed."""
        register, password = self._castle.register, secrets.token_urlsafe(9)
        hashed = await register.passwords.hashed(password, "")
        await self._audit(
            "reset",
            account.name,
            partial(self._castle.store.change_password, account.id, hashed),
        )
        register.passwords.forget_guesses(account)
        register.sign_out(account, "An operator has reset your password.")
        return password

    async def unlink_keys(self, account: Account) -> None:
        unlink = partial(self._castle.store.unlink_keys, account_id=account.id)
        await self._audit("unlink", account.name, unlink)

    async def mark_report_done(self, number: int) -> None:
        if not await self._castle.store.has_question_report(number):
            raise Illegal(f"There is no reported question {number}. `reports` lists them.")
        mark = partial(self._castle.store.mark_report_done, number=number)
        await self._audit("done", f"report {number}", mark)

    async def reload(self) -> None:
        try:
            world = await asyncio.to_thread(World.load, self._castle.settings.server.world_folder)
        except SetupError as error:
            raise Illegal(f"Nothing was reloaded: {error}") from error
        await self._audit("reload", "rooms, questions, boards and cards")
        self._castle.replace_world(world)
