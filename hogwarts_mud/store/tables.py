"""An open table as it is stored, and what a server starts from."""

from collections.abc import Sequence
from typing import NamedTuple

from hogwarts_mud.engine.events import Seat


class Player(NamedTuple):
    seat: Seat
    name: str
    bot: str | None = None  # its level
    left: bool = False  # they left the table, so a bot plays for them
    team: str | None = None
    account_id: int | None = None
    counts: bool = False  # the account began in the seat, so the result is its own
    program: bool = False


class SavedTable(NamedTuple):
    id: int
    state: str  # JSON
    players: Sequence[Player]  # none until its game starts
    uptime: float


class SavedServer(NamedTuple):
    """What a server starts from."""

    states: dict[int, str]
    last_table: int
    uptime: float  # the seconds for which it has run, over all its starts
