"""A game as it is stored."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from hogwarts_mud.engine.events import Seat
from hogwarts_mud.engine.game import AnyGame
from hogwarts_mud.engine.record import Opening, Record
from hogwarts_mud.store.moderation import TalkLine
from hogwarts_mud.store.tables import Player


class GameSummary(NamedTuple):
    id: int
    game: str
    status: str
    players: list[str]
    winner: str | None
    began_at: float


class GameTimeline(NamedTuple):
    """What operators are shown beside a game."""

    times: Sequence[float]  # of each record
    talk: Sequence[TalkLine]


@dataclass(frozen=True)
class StoredGame:
    id: int
    game: AnyGame
    pace: str
    opening: Opening
    players: Sequence[Player]
    records: Sequence[Record]
    private: bool = False
    watchable: bool = True
    rated: bool = False
    status: str = "running"

    @property
    def names(self) -> dict[Seat, str]:
        return seat_names(self.players)

    @property
    def running(self) -> bool:
        """Whether play goes on. `status` is not enough: an ending can land after it is read."""
        return self.status == "running" and self.records[-1].ending is None


def seat_names(players: Sequence[Player]) -> dict[Seat, str]:
    return {player.seat: player.team or player.name for player in players}
