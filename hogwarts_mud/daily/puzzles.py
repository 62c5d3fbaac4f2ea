"""Each day's puzzles. They come from the server's secret, so nobody can work one out ahead."""

import hmac
from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from functools import partial
from random import Random
from typing import Any

from hogwarts_mud.engine.chance import SEED_BYTES
from hogwarts_mud.engine.features import AsksQuestions, ReportsAttempts
from hogwarts_mud.engine.game import AnyGame
from hogwarts_mud.questions.choices import lacks_choices
from hogwarts_mud.questions.dealing import question_id
from hogwarts_mud.questions.question import Question
from hogwarts_mud.runtime.workers import FOR_PEOPLE
from hogwarts_mud.store.store import Store
from hogwarts_mud.tables.spec import TableSpec
from hogwarts_mud.tables.state import DailyTerms
from hogwarts_mud.text.dates import DAY

PRACTICE = {"case": "case", "quiz": "play quiz"}  # by the key of each puzzle's game
_MIX = {"easy": 4, "medium": 4, "hard": 2}
_QUESTIONS = sum(_MIX.values())
_MARGIN = 4  # times as many are drawn from


def day_at(timestamp: float) -> int:
    return int(timestamp // DAY)


def date_of(day: int) -> datetime:
    return datetime.fromtimestamp(day * DAY, UTC)


def puzzles_among(games: Mapping[str, AnyGame]) -> list[str]:
    return [key for key in PRACTICE if isinstance(games.get(key), ReportsAttempts)]


def keyed(secret: bytes, *purpose: object) -> bytes:
    return hmac.digest(secret, " ".join(map(str, purpose)).encode(), "sha256")


def next_questions(box: Sequence[Any], asked: Sequence[int], key: bytes) -> list[Any]:
    """Drawn from the least asked of those not asked lately, with a margin to keep it a secret."""
    whole = [each for each in box if not lacks_choices(Question.restored(each))]
    entries = {question_id(each): each for each in whole or box}
    times, recent = Counter(asked), set(asked[::-1][: len(entries) // 2])
    order = sorted(entries, key=lambda each: (each in recent, times[each], keyed(key, each)))

    def draw(pile: list[int], count: int) -> list[int]:
        pool = pile[: max(min(_MARGIN * count, len(pile) // 2), count)]
        return sorted(pool, key=lambda each: keyed(key, "draw", each))[:count]

    fresh = {e: Question.restored(entries[e]).difficulty for e in order if e not in recent}
    drawn = []
    for level, count in _MIX.items():
        drawn += draw([each for each in fresh if fresh[each] == level], count)
    drawn += draw([each for each in order if each not in drawn], _QUESTIONS - len(drawn))
    return [entries[each] for each in drawn]


class Puzzles:
    def __init__(self, store: Store, random: Random) -> None:
        self._store, self._random, self._secret = store, random, b""

    async def table_for(self, game: AnyGame, day: int) -> TableSpec:
        """One person's table for that day's puzzle."""
        if not self._secret:
            fresh = self._random.randbytes(SEED_BYTES).hex()
            self._secret = bytes.fromhex(await self._store.daily_secret(fresh))
        if isinstance(game, AsksQuestions):
            game = game.with_pack(None, await self._questions(game, day))
            options = {"questions": [str(_QUESTIONS)]}
        else:
            options = {"level": [str(date_of(day).isoweekday())]}
        daily = DailyTerms(day, keyed(self._secret, game.key, day).hex())
        return TableSpec(
            game, "untimed", private=True, watchable=False, adjustments=options, daily=daily
        )

    async def _questions(self, game: AnyGame, day: int) -> list[Any]:
        """They are stored when first wanted, so that editing the box does not change them."""
        if stored := await self._store.daily_questions(day):
            return stored
        box, asked = game.materials["pack"]["entries"], await self._store.daily_questions_asked()
        choose = partial(next_questions, box, asked, keyed(self._secret, "questions", day))
        return await self._store.set_daily_questions(day, await FOR_PEOPLE.call(choose))
