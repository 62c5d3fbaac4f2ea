"""What counts as an account's own, among all that is stored under the same name."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated

from pydantic import PlainSerializer

from hogwarts_mud.store.accounts import Account, HeldName
from hogwarts_mud.text.clean import fold


@dataclass(frozen=True)
class Footprint:
    """All that has the account's id; and for an operator, what it did as a guest.

    That is what a guest did under the name which the account then registered, unless the guest's
    seat is still in play. An account that an operator made was never a guest.
    """

    # Sent without its later fields, for which a node of the last release would refuse it.
    account: Annotated[Account, PlainSerializer(lambda account: account[:8])]
    names: Sequence[HeldName]
    guest_name: str = ""
    guest_seats: Mapping[int, str] = field(default_factory=dict)  # their names, by game
    guest_reports: Sequence[int] = ()  # by it or about it
    namesakes: int = 0  # the seats and reports of other guests with one of its names

    def has_seat(self, game_id: int, name: str, account_id: int | None) -> bool:
        if account_id is None:
            return self.guest_seats.get(game_id) == name
        return account_id == self.account.id

    def was_called(self, name: str, at: float) -> bool:
        as_a_guest = fold(name) == fold(self.guest_name) and at <= self.account.created_at
        return as_a_guest or any(each.is_meant_by(name, at) for each in self.names)

    def is_ignored_as(self, name: str, account_id: int | None) -> bool:
        """Whether an entry in someone's list of the ignored stands for the account."""
        if account_id is None:  # a rename gives such an entry the id
            return fold(name) == fold(self.guest_name) == fold(self.account.name)
        return account_id == self.account.id
