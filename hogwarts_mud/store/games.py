"""A game as it is stored."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from hogwarts_mud.engine.events import Seat, Viewer
from hogwarts_mud.engine.game import AnyGame
from hogwarts_mud.engine.record import Opening, Record
from hogwarts_mud.engine.voice import Voice
from hogwarts_mud.store.moderation import TalkLine
from hogwarts_mud.store.tables import Player
from hogwarts_mud.text.programs import labelled
from hogwarts_mud.text.style import listed

FORMAT = 6  # kept in each game's record 0, and in SQLite's PRAGMA user_version


class GameSearch(NamedTuple):
    name: str | None = None  # of a person, an account, a team or a bot
    since: float = -math.inf
    until: float = math.inf
    most: int = 2**62  # the latest are given


class GameSummary(NamedTuple):
    id: int
    game: str
    status: str
    players: list[str]
    winner: str | None
    began_at: float
    teams: dict[str, list[str]]  # the members of each of `players` that is a team
    winners: list[str]  # more than one if the win is shared, and then `winner` is None
    programs: list[str]  # among the players and the members

    @property
    def lineup(self) -> str:
        return ", ".join(with_members(self.players, self.teams, self.programs))


class RawRecord(NamedTuple):
    at: float
    body: Mapping[str, Any]  # empty if it cannot be read


class RawGame(NamedTuple):
    """A game as a database or a file has it, with nothing checked."""

    id: int
    game: str
    pace: str
    rated: bool
    status: str
    winner: Seat | None
    players: Sequence[Player]  # in the order that they were stored
    records: Mapping[int, RawRecord]  # by number, in order
    components: str  # as JSON
    questions: Sequence[Any]  # those that were dealt from a pack
    began_at: float | None = None  # a file has only record 0's time

    @property
    def opening(self) -> Mapping[str, Any]:
        return self.records[0].body if 0 in self.records else {}


class PlainAppend(NamedTuple):
    """A record in the middle of a game, with which nothing else is stored."""

    game_id: int
    record: Record
    at: float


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
    def programs(self) -> frozenset[Seat]:
        """The seats that have one."""
        return frozenset(each.seat for each in self.players if each.program)

    def voice(self, viewer: Viewer) -> Voice:
        return Voice(viewer, self.names, programs=self.programs)

    @property
    def running(self) -> bool:
        """Whether play goes on. `status` is not enough: an ending can land after it is read."""
        return self.status == "running" and self.records[-1].ending is None


def seat_names(players: Sequence[Player]) -> dict[Seat, str]:
    return {player.seat: player.team or player.name for player in players}


def teams_of(players: Sequence[Player]) -> dict[str, list[str]]:
    teams = dict.fromkeys(player.team for player in players if player.team)
    return {team: [each.name for each in players if each.team == team] for team in teams}


def with_members(
    names: Iterable[str], teams: Mapping[str, Sequence[str]], programs: Sequence[str]
) -> list[str]:
    def shown(name: str) -> str:
        return labelled(name, name in programs)

    return [f"{n} ({listed(map(shown, teams[n]))})" if n in teams else shown(n) for n in names]


def seating(players: Sequence[Player]) -> list[list[Any]]:
    """Each player's seat, and level if a bot. Unlike names, these never change."""
    return [[player.seat, player.bot] for player in players]
