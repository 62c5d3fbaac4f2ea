"""Renaming, erasing or marking an account: what each reaches, on the disk and in memory alike."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

from hogwarts_mud.store.accounts import Account
from hogwarts_mud.store.audit_details import ACTS_ON_PEOPLE, parsed
from hogwarts_mud.store.footprint import Footprint
from hogwarts_mud.store.moderation import Sanction
from hogwarts_mud.store.tables import Player
from hogwarts_mud.text.clean import fold, skeleton

# Given a saved table's id and state, its new state and players, or None to leave it.
TableEdit: TypeAlias = Callable[[int, str], tuple[str, Sequence[Player]] | None]


def _is_on(account: Account, sanction: Sanction) -> bool:
    return (sanction.kind, sanction.value) == ("account", skeleton(account.name))


@dataclass(frozen=True)
class _Change:
    own: Footprint

    @property
    def account(self) -> Account:
        return self.own.account

    @property
    def account_id(self) -> int:
        return self.account.id


@dataclass(frozen=True)
class Renaming(_Change):
    new_name: str

    def applied_to(self, sanction: Sanction) -> Sanction:
        moved = sanction._replace(value=skeleton(self.new_name), shown=self.new_name)
        return moved if _is_on(self.account, sanction) else sanction

    def ignored_after(self, name: str, account_id: int | None) -> tuple[str, int | None]:
        """An entry under another name stays, so as not to tell who that guest was."""
        is_renamed = self.own.is_ignored_as(name, account_id)
        is_renamed &= fold(name) == fold(self.account.name)
        return (self.new_name, self.account.id) if is_renamed else (name, account_id)


@dataclass(frozen=True)
class Erasure(_Change):
    """A player's own spares what may be evidence, and so has no `origins` or `words`."""

    by_operator: bool
    origins: Sequence[str] = ()  # its keys, and its last address unless shared
    words: Sequence[str] = ()  # to take out of what others have typed

    @property
    def new_name(self) -> None:
        return None

    @property
    def label(self) -> str:
        return f"account {self.account.id}"

    @cached_property
    def _mention(self) -> re.Pattern[str]:
        words = "|".join(map(re.escape, self.words))
        return re.compile(rf"(?<![\w-])(?!account \d)({words})(?![\w-])", re.I)

    def is_in(self, text: str) -> bool:
        return self.scrubbed(text) != text

    def scrubbed(self, text: str) -> str:
        """What someone has typed, without the account."""
        return self._mention.sub(self.label, text) if self.words else text

    def scrubbed_detail(self, at: float, act: str, detail: str) -> str:
        """An audit entry's detail, without the account."""
        if not (self.by_operator or act in ACTS_ON_PEOPLE):
            return detail
        parts = parsed(act, detail)
        who = " ".join(
            self.label if each in self.origins or self.own.was_called(each, at) else each
            for each in parts.names
        )
        before = parts.before.removesuffix("account ") if who == self.label else parts.before
        return before + who + parts.between + self.scrubbed(parts.words)

    def applied_to(self, sanction: Sanction) -> Sanction | None:
        """The sanction as it remains, if it does."""
        is_theirs = _is_on(self.account, sanction) or sanction.value in self.origins
        if sanction.kind == "guest":
            address, _, name = sanction.value.rpartition(" ")
            is_theirs = address in self.origins or fold(name) == fold(self.own.guest_name)
        elif self.is_in(sanction.shown):  # it was made from a guest of that name
            sanction = sanction._replace(shown=sanction.target)
        return None if is_theirs else sanction._replace(reason=self.scrubbed(sanction.reason))

    def ignored_after(self, name: str, account_id: int | None) -> tuple[str, int | None] | None:
        return None if self.own.is_ignored_as(name, account_id) else (name, account_id)


@dataclass(frozen=True)
class Marking:
    """As a program, or as a person again."""

    account_id: int
    on: bool


AccountChange: TypeAlias = Renaming | Erasure
SeatChange: TypeAlias = AccountChange | Marking
