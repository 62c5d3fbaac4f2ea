"""The bans and mutes that are in force."""

from collections.abc import Iterator
from typing import NamedTuple

from hogwarts_mud.runtime.clock import Clock
from hogwarts_mud.store.account_changes import AccountChange
from hogwarts_mud.store.accounts import Account
from hogwarts_mud.store.moderation import Effect, Sanction
from hogwarts_mud.text.clean import skeleton
from hogwarts_mud.text.dates import date_and_time
from hogwarts_mud.text.refusals import Illegal
from hogwarts_mud.visits.visit import Visit


def explained(sanction: Sanction) -> str:
    until = f"until {date_and_time(sanction.until)}" if sanction.until else "until further notice"
    return until + (f": {sanction.reason.replace('`', '')}" if sanction.reason else "")


class OnAGuest(NamedTuple):
    """Whom a guest's sanction falls on, which the store does not know."""

    effect: Effect
    value: str
    guest: int
    latest_visit: int


class Sanctions:
    """Says which fall on whom. A guest's falls on that visit, and later guests at its address."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._by_key: dict[tuple[str, str, str], Sanction] = {}
        # For each on a guest: that guest's visit, and the latest visit at the time.
        self._visits: dict[Sanction, tuple[int, int]] = {}

    def __iter__(self) -> Iterator[Sanction]:
        return filter(None, [self.find(*key) for key in self._by_key])

    def add(self, sanction: Sanction, guest: int = 0, latest_visit: int = 0) -> None:
        self._by_key = {each[:3]: each for each in (*self, sanction)}
        visits = self._visits | {sanction: (guest, latest_visit)}
        self._visits = {each: visits[each] for each in self if each.kind == "guest"}

    def remove(self, sanction: Sanction) -> None:
        self._by_key.pop(sanction[:3], None)

    def apply_change(self, change: AccountChange) -> None:
        """Moves or drops those of an account that has been renamed or erased."""
        changed = {each: new for each in self if (new := change.applied_to(each))}
        self._by_key = {each[:3]: each for each in changed.values()}
        self._visits = {changed[each]: on for each, on in self._visits.items() if each in changed}

    def on_guests(self) -> list[OnAGuest]:
        return [OnAGuest(each.effect, each.value, *on) for each, on in self._visits.items()]

    def saved_for(self, visit: Visit) -> list[OnAGuest]:
        return [
            OnAGuest(each.effect, each.value, *on)
            for each, on in self._visits.items()
            if each in self.all_on(visit, each.effect)
        ]

    def restore(self, visit: Visit, saved: list[OnAGuest]) -> None:
        """For a visit from another process, which may have died just as it imposed one."""
        for each, (guest, latest) in self._visits.items():
            is_here = each.value.rpartition(" ")[0] == visit.origin.address
            if not guest and is_here and each.shown == visit.name and not visit.account:
                self._visits[each] = visit.id, latest
        self.take_guests(saved)

    def take_guests(self, saved: list[OnAGuest]) -> None:
        for effect, value, guest, latest in saved:
            sanction = self.find(effect, "guest", value)
            if sanction and (guest or not self._visits[sanction][0]):
                self._visits[sanction] = guest, latest

    def find(self, effect: str, kind: str, value: str) -> Sanction | None:
        found = self._by_key.get((effect, kind, value))
        over = found and found.until is not None and found.until <= self._clock.timestamp()
        return None if over else found

    def on_account(self, account: Account) -> Sanction | None:
        return self.find("ban", "account", skeleton(account.name))

    def bans_on_arrival(self, visit: Visit, account: Account | None) -> list[Sanction]:
        """The bans on a visit that has proved the account, but is not yet signed in."""
        bans = list(self.all_on(visit, "ban"))
        if account:
            bans = [ban for ban in bans if ban.kind != "address"]
            bans += filter(None, [self.on_account(account)])
        return bans

    def on(self, visit: Visit, effect: Effect) -> Sanction | None:
        return next(self.all_on(visit, effect), None)

    def require_unmuted(self, visit: Visit) -> None:
        if mute := self.on(visit, "mute"):
            raise Illegal(f"You are muted {explained(mute)}")

    def all_on(self, visit: Visit, effect: Effect) -> Iterator[Sanction]:
        """Those that fall on the visit. None falls on an operator, who could not then lift it."""
        if not self._by_key or visit.origin.operator:
            return iter(())
        address, account = visit.origin.address, visit.account
        targets = [("everyone", address)]
        targets += [("key", visit.origin.key.fingerprint)] if visit.origin.key else []
        targets += [("account", skeleton(account.name))] if account else [("address", address)]
        targets += [
            ("guest", each.value)
            for each, (guest, latest) in self._visits.items()
            if visit.id == guest
            or (visit.id > latest and not account and each.value.rpartition(" ")[0] == address)
        ]
        return filter(None, (self.find(effect, *target) for target in targets))
