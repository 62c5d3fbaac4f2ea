"""Histories, leaderboards and the House Cup, as both the commands and the web's pages show them."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from hogwarts_mud.accounts.accounts import HOUSES
from hogwarts_mud.app.app import App
from hogwarts_mud.store.accounts import Account
from hogwarts_mud.store.standings import HistoryEntry, Standing
from hogwarts_mud.text.style import listed
from hogwarts_mud.visits.origin import Origin

_MOST_ROWS, _FEWEST_FOR_A_GAME = 20, 10


class Cup(NamedTuple):
    month: str
    points: dict[str, int]  # every house's, the leader's first
    last_result: str | None  # a sentence, if any points were earned in the month before


async def shown_account(app: App, name: str, origin: Origin) -> Account | None:
    """The account whose profile is asked for. While it is banned, only an operator finds it."""
    account = await app.store.account_named(name)
    return (
        None if account and app.sanctions.on_account(account) and not origin.operator else account
    )


async def latest_games(
    app: App, account: Account, game: str | None, reader_id: int | None, origin: Origin
) -> list[HistoryEntry]:
    """A private game is listed only for those who played in it, and for operators."""
    is_operator = origin.operator is not None
    return await app.store.history(account.id, game, reader_id, is_operator, _MOST_ROWS)


def outcome(played: HistoryEntry) -> str:
    return played.status if played.won is None else "won" if played.won else "lost"


async def leaders(app: App, games: Sequence[str], programs: bool) -> dict[str, list[Standing]]:
    most, now = max(_MOST_ROWS // len(games), _FEWEST_FOR_A_GAME), app.clock.timestamp()
    return {key: await app.store.leaders(key, most, now, programs) for key in games}


async def house_cup(app: App) -> Cup:
    now = datetime.fromtimestamp(app.clock.timestamp(), UTC)
    before = now.replace(day=1) - timedelta(days=1)
    this, last = [await app.store.house_points(f"{each:%Y-%m}") for each in (now, before)]
    ranked = sorted(HOUSES, key=lambda house: -this.get(house, 0))
    last_result = None
    if best := max(last.values(), default=0):
        holders = listed(house for house in last if last[house] == best)
        last_result = f"{before:%B}'s cup went to {holders}, with {best}."
    return Cup(f"{now:%B %Y}", {house: this.get(house, 0) for house in ranked}, last_result)
