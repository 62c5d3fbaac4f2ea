"""Choosing the questions for a game, from the built-in box or an operator's pack."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from random import Random
from typing import Any

from hogwarts_mud.engine.features import AsksQuestions
from hogwarts_mud.engine.game import AnyGame
from hogwarts_mud.engine.record import FAMILIARITY
from hogwarts_mud.questions.dealing import deal, familiarity
from hogwarts_mud.runtime.workers import FOR_PEOPLE
from hogwarts_mud.store.store import Store
from hogwarts_mud.tables.state import TableState
from hogwarts_mud.text.clean import quoted
from hogwarts_mud.text.match import choice
from hogwarts_mud.text.refusals import Illegal, NotUnderstood
from hogwarts_mud.visits.visit import Visit


async def pack_named(store: Store, typed: str) -> str:
    names = [pack.name for pack in await store.packs()]
    if not names:
        raise NotUnderstood(f"There is no pack {quoted(typed)}: this server has none.")
    return typed if typed in names else choice("pack", typed, names)


async def with_questions(
    store: Store, game: AnyGame, state: TableState, visits: Sequence[Visit], random: Random
) -> tuple[AnyGame, dict[str, Any]]:
    """The game as this table will play it, and the terms that put new questions first."""
    if state.daily or not isinstance(game, AsksQuestions):
        return game, {}
    accounts = {each.account_id for each in state.seats.people() if each.account_id}
    met = await store.questions_met(accounts) if accounts else Counter[int]()
    for visit in visits:
        met.update(visit.questions_met)
    if state.pack:
        if not (piles := await store.piles(state.pack)):
            raise Illegal(f"The operator has removed the pack {state.pack}. See `packs`.")
        dealt = await FOR_PEOPLE.call(partial(deal, piles, met, Random(random.getrandbits(128))))
        game = game.with_pack(state.pack, await store.questions(dealt))
    ranks = familiarity(game.question_ids, met) if met else []
    return game, {FAMILIARITY: ranks} if any(ranks) else {}
