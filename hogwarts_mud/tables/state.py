"""All that a table knows besides its game's records, as plain data that is stored whole."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from pydantic import TypeAdapter

from hogwarts_mud.engine.events import Seat
from hogwarts_mud.engine.game import AnyGame
from hogwarts_mud.store.tables import Player
from hogwarts_mud.tables.access import TableAccess
from hogwarts_mud.tables.scoring import TOO_FEW_ACCOUNTS
from hogwarts_mud.tables.seats import Seats
from hogwarts_mud.tables.stopwatch import Stopwatch
from hogwarts_mud.text.dates import DAY


class Phase(StrEnum):
    GATHERING = "gathering"
    PLAYING = "playing"
    PAUSED = "paused"  # by its players, with `pause`
    ENDED = "ended"  # never stored: the table's row goes with the game's last record


def for_seat(adjustments: Mapping[str, Sequence[str]], seat: Seat) -> dict[str, str]:
    """One seat's options. Values go seat by seat, and the last holds for the remaining seats."""
    return {key: values[:seat][-1] for key, values in adjustments.items()}


@dataclass(frozen=True)
class DailyTerms:
    """What makes a table one person's try at a daily puzzle."""

    day: int  # from 1970, in UTC
    seed: str  # in hex

    @property
    def closes_at(self) -> int:
        """The Unix time after which it counts for nothing: an hour after its day."""
        return (self.day + 1) * DAY + 3600


@dataclass(slots=True)
class TableState:
    """A table's terms, seats and phase. Its times are uptime, so no wait runs in an outage."""

    game: str
    pace: str
    room: str
    address: str  # of whoever opened it
    seats: Seats
    access: TableAccess
    adjustments: dict[str, list[str]] = field(default_factory=dict)
    pack: str | None = None
    is_lesson: bool = False
    games_before: int = 0  # in its chain of rematches
    phase: Phase = Phase.GATHERING
    all_agreed_at: float | None = None  # to the pause, which then uses nobody's time for a move
    long_wait: bool = False  # came from format 2: waits as if paused, until a player is back
    why_unrated: str = TOO_FEW_ACCOUNTS  # empty if it is rated; fixed once it has started
    moved_at: float = 0  # kept only where people can wait for each other without a clock
    daily: DailyTerms | None = None
    stopwatch: Stopwatch | None = None  # of the latest decision whose answers are timed

    @staticmethod
    def from_json(text: str) -> "TableState":
        return _JSON.validate_json(text)

    def as_json(self) -> str:
        return _JSON.dump_json(self).decode()

    def copy(self) -> "TableState":
        return self.from_json(self.as_json())

    @property
    def started(self) -> bool:
        return self.phase != Phase.GATHERING

    @property
    def is_in_play(self) -> bool:
        """Whether its stopwatch runs. Going away to look an answer up does not stop a daily's."""
        is_attended = bool(self.daily) or any(not each.absence for each in self.seats.people())
        return self.phase == Phase.PLAYING and is_attended

    @property
    def rated(self) -> bool:
        return not self.why_unrated

    def options_of(self, seat: Seat) -> dict[str, str]:
        return for_seat(self.adjustments, seat) | self.seats.at(seat).adjustments

    def unusual_options(self, game: AnyGame, rated: bool) -> list[str]:
        """Each KEY=VALUE that a rated table, or an unrated one, would not have by default."""
        usual = {each.name: each.default(rated) for each in game.adjustments}
        unusual = {
            f"{key}={value}"
            for seat in range(1, len(self.seats) + 1)
            for key, value in self.options_of(seat).items() - usual.items()
        }
        return sorted(unusual | ({f"pack={self.pack}"} if self.pack else set()))

    def players(self) -> list[Player]:
        """The rows that outlast the table. There are none until the game starts."""
        rows = {
            each.id: Player(
                number,
                each.name,
                seat.bot,
                each.gave_up,
                seat.team,
                each.account_id,
                each.counts,
                each.program,
            )
            for number, seat in enumerate(self.seats if self.started else (), 1)
            for each in seat.occupants
        }
        return [rows[each.id] for each in self.seats.occupants()] if rows else []


_JSON = TypeAdapter(TableState)
