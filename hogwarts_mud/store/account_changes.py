"""Renaming an account, and erasing one: what each reaches, on the disk and in memory alike."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

from hogwarts_mud.store.accounts import Account
from hogwarts_mud.store.moderation import Sanction
from hogwarts_mud.store.tables import Player
from hogwarts_mud.text.clean import skeleton

# Given a saved table's id and state, its new state and players, or None to leave it.
TableEdit: TypeAlias = Callable[[int, str], tuple[str, Sequence[Player]] | None]


def _is_on(account: Account, sanction: Sanction) -> bool:
    return (sanction.kind, sanction.value) == ("account", skeleton(account.name))


@dataclass(frozen=True)
class Renaming:
    account: Account
    new_name: str

    def applied_to(self, sanction: Sanction) -> Sanction:
        moved = sanction._replace(value=skeleton(self.new_name), shown=self.new_name)
        return moved if _is_on(self.account, sanction) else sanction


@dataclass(frozen=True)
class Erasure:
    """An operator's reaches all that has the name. A player's own spares what may be evidence."""

    account: Account
    by_operator: bool
    former_names: Sequence[str]
    origins: Sequence[str]  # for an operator's: its keys, and its last address unless shared

    @property
    def new_name(self) -> None:
        return None

    @property
    def label(self) -> str:
        return f"account {self.account.id}"

    @property
    def words(self) -> list[str]:
        return [self.account.name, *self.former_names, *self.origins]

    @cached_property
    def _mention(self) -> re.Pattern[str]:
        words = "|".join(map(re.escape, self.words))
        return re.compile(rf"(?<![\w-])(account )?({words})( to ({words}))?(?![\w-])", re.I)

    def is_in(self, text: str) -> bool:
        return self._mention.search(text) is not None

    def scrubbed(self, text: str) -> str:
        return self._mention.sub(self.label, text)

    def scrubbed_detail(self, detail: str) -> str:
        """An operator's act without the account. A player reaches only acts that were on them."""
        return self.scrubbed(detail) if self.by_operator or self._mention.match(detail) else detail

    def applied_to(self, sanction: Sanction) -> Sanction | None:
        """The sanction as it remains, if it does."""
        if _is_on(self.account, sanction):
            return None
        if not self.by_operator:
            return sanction
        is_theirs = sanction.kind != "account" and self.is_in(sanction.value)
        return None if is_theirs else sanction._replace(reason=self.scrubbed(sanction.reason))


AccountChange: TypeAlias = Renaming | Erasure
