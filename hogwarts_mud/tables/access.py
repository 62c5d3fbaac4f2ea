"""Who may see, join and watch a table."""

from dataclasses import dataclass, field
from random import Random

from hogwarts_mud.text.codes import new_code
from hogwarts_mud.visits.visit import Visit

_CODE_LENGTH = 6
_MOST_KEPT = 200  # the latest, of those invited and of those barred


def _identities(visit: Visit) -> list[str]:
    """How a person is known again: an account on any visit, and a guest only on this one."""
    return [f"visit {visit.id}", *([f"account {visit.account.id}"] if visit.account else [])]


def _without(identities: list[str], visit: Visit) -> list[str]:
    return [each for each in identities if each not in _identities(visit)]


def _with(identities: list[str], visit: Visit) -> list[str]:
    return [*_without(identities, visit), *_identities(visit)][-_MOST_KEPT:]


@dataclass(slots=True)
class TableAccess:
    private: bool = False
    watchable: bool = True
    code: str = ""  # lets anyone join a private table
    invited: list[str] = field(default_factory=list)
    barred: list[str] = field(default_factory=list)
    began_at_once: bool = False  # with `play`, so its host has asked for no company

    @property
    def needs_invitation(self) -> bool:
        """Whether joining takes one, or the code."""
        return self.private or self.began_at_once

    def change_code(self, random: Random) -> None:
        self.code = new_code(random, _CODE_LENGTH)

    def invite(self, visit: Visit) -> None:
        self.invited, self.barred = _with(self.invited, visit), _without(self.barred, visit)

    def bar(self, visit: Visit) -> None:
        self.invited, self.barred = _without(self.invited, visit), _with(self.barred, visit)

    def bar_account(self, account_id: int) -> None:
        identity = f"account {account_id}"
        self.invited = [each for each in self.invited if each != identity]
        self.barred = [*self.barred, identity][-_MOST_KEPT:]

    def has_invited(self, visit: Visit) -> bool:
        return any(each in self.invited for each in _identities(visit))

    def bars(self, visit: Visit) -> bool:
        return any(each in self.barred for each in _identities(visit))

    def forget_visits(self) -> None:
        """Keeps only the accounts, since after a restart visits' numbers are used again."""
        for identities in (self.invited, self.barred):
            identities[:] = [each for each in identities if not each.startswith("visit")]
