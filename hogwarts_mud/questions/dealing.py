"""Choosing one game's questions from a pack, so that people meet each before any comes again."""

import hashlib
import json
from collections.abc import Collection, Mapping, Sequence
from random import Random
from typing import Any

DEALT = 300  # questions for one game, which commonly asks 30 to 60


def question_id(entry: Sequence[Any]) -> int:
    """63 bits of a stored question's SHA-256."""
    return int.from_bytes(hashlib.sha256(json.dumps(entry).encode()).digest()[:8]) >> 1


def deal(piles: Collection[Sequence[int]], met: Mapping[int, int], random: Random) -> list[int]:
    """An equal share of ids from each pile: those that `met` counts least, and then at random."""
    share, dealt = DEALT // len(piles), []
    for pile in piles:
        # So large a sample holds a whole share that nobody has met, if the pile does.
        sample = random.sample(pile, min(len(pile), share + len(met)))
        dealt += sorted(sample, key=lambda each: met.get(each, 0))[:share]
    return dealt


def familiarity(ids: Sequence[int], met: Mapping[int, int]) -> list[int]:
    """For each id, 0 if it is among the least met, 1 if among the next, and so on."""
    counts = [met.get(each, 0) for each in ids]
    ranks = {count: rank for rank, count in enumerate(sorted(set(counts)))}
    return [ranks[count] for count in counts]
