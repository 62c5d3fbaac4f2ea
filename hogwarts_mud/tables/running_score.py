"""The wins over a chain of rematches."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field

from hogwarts_mud.text.clean import skeleton

_MOST_WINNERS = 24  # the latest are kept


def _key(name: str) -> str:
    """Not the name itself, which must not outlast a deleted account."""
    return hashlib.sha256(skeleton(name).encode()).hexdigest()[:12]


@dataclass(frozen=True, slots=True)
class RunningScore:
    """It goes by a seat's name, so one who misses a game or connects again keeps their wins."""

    games: int = 0
    wins: dict[str, int] = field(default_factory=dict)

    def of(self, name: str) -> int:
        return self.wins.get(_key(name), 0)

    def after_a_game(self, winner: str | None) -> "RunningScore":
        wins = dict(self.wins)
        if winner:
            wins[_key(winner)] = wins.pop(_key(winner), 0) + 1
        return RunningScore(self.games + 1, dict(list(wins.items())[-_MOST_WINNERS:]))

    def renamed(self, new_names: Mapping[str, str]) -> "RunningScore":
        moves = {_key(old): _key(new) for old, new in new_names.items()}
        wins = {key: count for key, count in self.wins.items() if key not in moves}
        wins |= {new: self.wins[old] for old, new in moves.items() if old in self.wins}
        return RunningScore(self.games, wins)
