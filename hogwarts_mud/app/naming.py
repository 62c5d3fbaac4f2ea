"""Names for guests and teams, which others see, and so are a kind of talk."""

from hogwarts_mud.app.app import App
from hogwarts_mud.tables.table import Table
from hogwarts_mud.text.clean import skeleton
from hogwarts_mud.text.names import TEAMS, check_name
from hogwarts_mud.text.refusals import Illegal
from hogwarts_mud.text.style import listed
from hogwarts_mud.visits.visit import Visit

_NAMES_OFFERED = 4


def require_free_to_name(app: App, visit: Visit) -> None:
    """Refuses a new name, a team's too, to one who may not talk, since others would see it."""
    app.sanctions.require_unmuted(visit)
    if app.speech.live_secrets(visit):
        raise Illegal("You know the answer to a game, so no new name until it ends.")


def guest_name(app: App, visit: Visit, typed: str) -> str:
    """The name that a guest asks for. Under safe talk it must be one that the server could give."""
    if not visit.safe_talk or visit.account:
        return typed
    if name := app.visits.as_guest_name(typed):
        return name
    offers = sorted({f"`name {app.visits.guest_name()}`" for _ in range(_NAMES_OFFERED)})
    raise Illegal(f"Here guests have ready-made names. Try {listed(offers, 'or')}.", "safe_talk")


async def team_name(app: App, visit: Visit, typed: str, table: Table | None = None) -> str:
    """The team that someone asks for. Around safe talk it must be a set one, or someone's seat."""
    require_free_to_name(app, visit)
    check_name(typed)
    app.accounts.offensive_names.check(typed)
    await app.accounts.check_not_an_operators(visit, typed)
    is_limited = visit.safe_talk or app.speech.rated_game_of(visit)  # who has no unrecorded words
    if not (is_limited or (table and await _has_safe_talk(app, table))):
        return typed
    seated = [*table.names.values(), *(each.name for each in table.seats.people())] if table else []
    if name := next((n for n in (*seated, *TEAMS) if skeleton(n) == skeleton(typed)), None):
        return name
    raise Illegal(f"That team name cannot be used here. Choose {listed(TEAMS, 'or')}.")


async def _has_safe_talk(app: App, table: Table) -> bool:
    """Whether anyone at the table has, even if their connection has dropped."""
    for occupant in table.seats.people():
        if occupant.account_id and not table.holder(occupant):
            account = await app.store.account(occupant.account_id)
            if account and account.safe_talk:
                return True
    return any(each.safe_talk for each in table.everyone())
