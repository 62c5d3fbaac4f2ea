"""The bans and mutes that are in force."""

from collections.abc import Iterator

from hogwarts_mud.castle.people import Person
from hogwarts_mud.runtime.clock import Clock
from hogwarts_mud.store.accounts import Account
from hogwarts_mud.store.oversight import Effect, Sanction
from hogwarts_mud.text.clean import skeleton
from hogwarts_mud.text.dates import date_and_time


def explained(sanction: Sanction) -> str:
    until = f"until {date_and_time(sanction.until)}" if sanction.until else "until further notice"
    return until + (f": {sanction.reason.replace('`', '')}" if sanction.reason else "")


class Sanctions:
    """One on a guest falls on that visit, and on guests who come from its address afterwards."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._by_key: dict[tuple[str, str, str], Sanction] = {}
        self._visits: dict[
            Sanction, tuple[int, int]
        ] = {}  # the guest's, and the latest at the time

    def __iter__(self) -> Iterator[Sanction]:
        return filter(None, [self.find(*key) for key in self._by_key])

    def add(self, sanction: Sanction, guest: int = 0, latest_visit: int = 0) -> None:
        self._by_key = {each[:3]: each for each in (*self, sanction)}
        visits = self._visits | {sanction: (guest, latest_visit)}
        self._visits = {each: visits[each] for each in self if each.kind == "guest"}

    def remove(self, sanction: Sanction) -> None:
        self._by_key.pop(sanction[:3], None)

    def find(self, effect: str, kind: str, value: str) -> Sanction | None:
        found = self._by_key.get((effect, kind, value))
        over = found and found.until is not None and found.until <= self._clock.timestamp()
        return None if over else found

    def on_account(self, account: Account) -> Sanction | None:
        return self.find("ban", "account", skeleton(account.name))

    def on(self, person: Person, effect: Effect) -> Sanction | None:
        return next(self.all_on(person, effect), None)

    def all_on(self, person: Person, effect: Effect) -> Iterator[Sanction]:
        """None falls on an operator, who could not then lift it."""
        if not self._by_key or person.origin.operator:
            return iter(())
        address, account = person.origin.address, person.account
        marks = [("everyone", address)]
        marks += [("key", person.origin.key.fingerprint)] if person.origin.key else []
        marks += [("account", skeleton(account.name))] if account else [("address", address)]
        marks += [
            ("guest", each.value)
            for each, (guest, latest) in self._visits.items()
            if person.id == guest
            or (person.id > latest and not account and each.value.rpartition(" ")[0] == address)
        ]
        return filter(None, (self.find(effect, *mark) for mark in marks))
