"""What finished games have earned: house points, wins and ratings."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple


class Skill(NamedTuple):
    """openskill's estimate, which starts at these values."""

    mu: float = 25.0
    sigma: float = 25 / 3

    @property
    def rating(self) -> int:
        """A cautious figure, from 1000: it rises as the estimate grows surer."""
        return round(1000 + 40 * (self.mu - 3 * self.sigma))


class PriorStanding(NamedTuple):
    """An account's standing just before a game is scored."""

    skill: Skill
    points_today: int  # in the last 24 hours


class Award(NamedTuple):
    account_id: int
    won: bool
    points: int
    skill: Skill | None  # None if the rating stays as it was
    note: str = ""  # why it is less than it might have been; not stored


class Scoring(NamedTuple):
    """How to score a game, from its accounts' standings as they are when it is stored."""

    account_ids: Collection[int]
    awards: Callable[[Mapping[int, PriorStanding]], Sequence[Award]]


class Standing(NamedTuple):
    name: str
    house: str
    game: str
    played: int
    won: int
    points: int
    rated: int  # games
    mu: float
    sigma: float
    program: bool

    @property
    def rating(self) -> int | None:
        return Skill(self.mu, self.sigma).rating if self.rated else None


class HistoryEntry(NamedTuple):
    id: int
    game: str
    began_at: float
    status: str
    won: bool | None  # None unless it counted
    points: int | None
    others: Sequence[str]  # as they are shown
