"""Someone who is ignored, and how they are known again."""

from dataclasses import dataclass, field

from hogwarts_mud.visits.origin import Origin


@dataclass(slots=True)
class Trail:
    """Where someone who is ignored may come back from. It is never stored or shown."""

    address: str
    latest_visit: int  # when they were ignored, so that those who were there already are spared
    new_accounts: set[int] = field(default_factory=set)  # made since, by guests on the trail


@dataclass(slots=True, eq=False)
class Ignored:
    name: str  # as it was then
    account_id: int | None = None
    visit_id: int | None = None
    key: str | None = None  # their SSH key's fingerprint
    trail: Trail | None = None

    def is_guest(self, visit_id: int, origin: Origin) -> bool:
        """Whether a guest is, or may well be, this person."""
        if visit_id == self.visit_id or (origin.key and origin.key.fingerprint == self.key):
            return True
        trail = self.trail
        return bool(trail and visit_id > trail.latest_visit and origin.address == trail.address)

    def has_account(self, account_id: int) -> bool:
        return account_id == self.account_id or bool(
            self.trail and account_id in self.trail.new_accounts
        )

    def note_account(self, account_id: int) -> None:
        self.account_id = account_id

    def rename(self, name: str, account_id: int | None) -> None:
        self.name, self.account_id = name, account_id

    def lose_trail(self) -> None:
        self.trail = None
