"""All that a table knows besides its game's records, as plain data that is stored whole."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from pydantic import TypeAdapter

from hogwarts_mud.castle.chairs import Chairs
from hogwarts_mud.castle.door import Door
from hogwarts_mud.castle.scoring import TOO_FEW_ACCOUNTS
from hogwarts_mud.engine.events import Seat
from hogwarts_mud.store.tables import Player


def for_seat(adjustments: Mapping[str, Sequence[str]], seat: Seat) -> dict[str, str]:
    """A table's values go seat by seat, and the last holds for the seats that are left."""
    return {key: values[:seat][-1] for key, values in adjustments.items()}


@dataclass(slots=True)
class TableState:
    """Its times are the server's uptime, so that no wait runs while the server is down."""

    game: str
    pace: str
    room: str
    address: str  # of whoever opened it
    chairs: Chairs
    door: Door
    adjustments: dict[str, list[str]] = field(default_factory=dict)
    pack: str | None = None
    is_lesson: bool = False
    started: bool = False
    held: bool = False  # paused by agreement
    all_agreed_at: float | None = None  # to the pause, which then uses nobody's time for a move
    long_wait: bool = False  # waits as if it were held, until a player is back
    why_unrated: str = TOO_FEW_ACCOUNTS  # empty if it is rated; fixed once it has started
    moved_at: float = 0  # kept only where people can wait for each other without a clock

    @staticmethod
    def from_json(text: str) -> "TableState":
        return _JSON.validate_json(text)

    def as_json(self) -> str:
        return _JSON.dump_json(self).decode()

    def copy(self) -> "TableState":
        return self.from_json(self.as_json())

    @property
    def rated(self) -> bool:
        return not self.why_unrated

    def options_of(self, seat: Seat) -> dict[str, str]:
        return for_seat(self.adjustments, seat) | self.chairs.at(seat).adjustments

    def players(self) -> list[Player]:
        """The rows that outlast the table. There are none until the game starts."""
        return [
            Player(
                seat, each.name, chair.bot, each.gave_up, chair.team, each.account_id, each.counts
            )
            for seat, chair in enumerate(self.chairs if self.started else (), 1)
            for each in chair.members
        ]


_JSON = TypeAdapter(TableState)
