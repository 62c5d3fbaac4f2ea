"""Games between bots, with nothing stored."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from math import ceil
from multiprocessing import Pool
from random import Random
from signal import SIG_IGN, SIGINT, signal
from statistics import median
from typing import Any, NamedTuple

from hogwarts_mud.engine.arbiter import Arbiter
from hogwarts_mud.engine.events import TurnBegan
from hogwarts_mud.engine.game import AnyGame, SeatInfo
from hogwarts_mud.engine.record import Opening, Record
from hogwarts_mud.engine.witness import Witness

_BATCH = 20  # games given to a process at a time


class Result(NamedTuple):
    level: str | None  # the winner's
    turn_order: int | None  # the winner's place in it, from 0
    rounds: int
    unfinished: bool = False  # it met the round limit


def usual_levels(game: AnyGame) -> list[str]:
    """Four bots of the middle level, or as near to four as the game seats."""
    return [game.levels[len(game.levels) // 2]] * min(game.seats, key=lambda seats: abs(seats - 4))


def play_out(game: AnyGame, levels: Sequence[str], opening: Opening) -> Iterator[Record]:
    """Plays one whole game, with a bot of each level seated in order."""
    arbiter = Arbiter(game.rules, opening)
    witnesses = {seat: Witness(game, opening.seats, seat) for seat in range(1, opening.seats + 1)}
    random = Random(b"bots" + opening.seed)
    record = arbiter.start()
    yield record
    while record.ending is None:
        for witness in witnesses.values():
            witness.observe(record.events)
        if pending := arbiter.pending:
            seat, (decision, ask, _) = next(iter(pending.items()))
            action = game.bot(levels[seat - 1], witnesses[seat].view, ask, random)
            record = arbiter.submit(seat, decision, action, "bot")
        else:
            record = arbiter.expire()  # an interval
        yield record


def simulate(
    game: AnyGame, levels: Sequence[str], games: int, seed: int, rounds: int, jobs: int = 1
) -> Iterator[Result]:
    """Plays many games, rotating the seats. The number of processes changes no result."""
    play = partial(_result, type(game), game.materials_json, levels, seed, rounds)
    if (jobs := min(jobs, ceil(games / _BATCH))) == 1:
        yield from map(play, range(games))
        return
    with Pool(jobs, signal, (SIGINT, SIG_IGN)) as pool:
        yield from pool.imap(play, range(games), _BATCH)


@lru_cache(maxsize=1)
def _game(game_class: type[AnyGame], materials: str) -> AnyGame:
    """Builds the game once in each process, so that its caches last from game to game."""
    return game_class(json.loads(materials))


def _result(
    game_class: type[AnyGame],
    materials: str,
    levels: Sequence[str],
    seed: int,
    rounds: int,
    number: int,
) -> Result:
    game, shift = _game(game_class, materials), number % len(levels)
    seated = [*levels[shift:], *levels[:shift]]
    game_seed = hashlib.sha256(f"{seed}:{number}".encode()).digest()
    terms = game.terms([SeatInfo(level, {}) for level in seated])
    records = list(play_out(game, seated, Opening(len(levels), rounds, game_seed, terms)))
    turns = [e for record in records for e in record.events if isinstance(e, TurnBegan)]
    ending = records[-1].ending
    assert ending
    if (winner := ending.seat) is None:
        return Result(None, None, turns[-1].round, ending.reason == "round_limit")
    return Result(seated[winner - 1], (winner - turns[0].seat) % len(levels), turns[-1].round)


def summary(results: Sequence[Result], levels: Sequence[str]) -> dict[str, Any]:
    by_level = Counter(result.level for result in results)
    by_order = Counter(result.turn_order for result in results)
    unfinished = sum(result.unfinished for result in results)
    return {
        "games": len(results),
        "unfinished": unfinished,
        "no_winner": by_level[None] - unfinished,
        "wins": {level: by_level[level] for level in levels},
        "median_rounds": median(result.rounds for result in results),
        "wins_by_turn_order": [by_order[place] for place in range(len(levels))],
    }
