"""What is counted for each UTC day. None of it is about any one person."""

from typing import NamedTuple


class DayCounts(NamedTuple):
    """The first four counts are None for a day before they were kept."""

    day: str
    visits: int | None
    guest_visitors: int | None
    account_visitors: int | None
    most_connected: int | None
    games_begun: int
    games_finished: int
    new_accounts: int


class Totals(NamedTuple):
    visits: int
    most_connected: int
    games_begun: int
    games_finished: int
    new_accounts: int
    accounts: int  # that there are now
