"""The start and the end of a visit."""

import logging

from hogwarts_mud.app.app import App
from hogwarts_mud.app.descriptions import room_text, tables_text
from hogwarts_mud.app.identity import sign_in
from hogwarts_mud.app.returning import back_to_the_table
from hogwarts_mud.app.waiting_seats import tell_on_arrival
from hogwarts_mud.engine.features import with_tutorials
from hogwarts_mud.moderation.sanctions import explained
from hogwarts_mud.protocol.messages import Farewell, Text
from hogwarts_mud.store.accounts import Account
from hogwarts_mud.store.errors import StoreError
from hogwarts_mud.store.moderation import Sanction
from hogwarts_mud.text.layout import picture, width
from hogwarts_mud.text.style import Line, Span, Style, counted, line, listed, marked
from hogwarts_mud.visits.visit import Visit

log = logging.getLogger(__name__)
_SECONDS_TO_LOG_IN = 60
_SKYLINE = r"""
      |>           /\          |>
     /\     /\    /  \   /\   /\       H O G W A R T S
    /  \___/  \__| [] |_/  \_/  \
    |[]  _   []  | [] |  _   [] |      Board games in a castle.
  __|___|_|______|_/\_|_|_|_____|__    An unofficial fan project.
"""


async def arrive(app: App, visit: Visit, for_one_command: bool) -> None:
    """Signs a new visit in if it can, checks for bans, greets it and gives it back its seat."""
    try:
        account = await proved_account(app, visit)
    except StoreError:  # so a ban on its account cannot be ruled out
        log.exception("a key or a cookie could not be looked up")
        why = line("The server cannot read its database just now. Try again soon.")
        app.visits.send(visit, Farewell(why, refused=True))
        return
    who = {"visit": visit.id, "address": visit.origin.address, "account": account and account.name}
    log.info("arrived", extra=who)
    if visit.origin.operator:
        app.operators.keep_checking_key(visit)
    if bans := app.sanctions.bans_on_arrival(visit, account):
        is_for_guests = all(ban.kind == "address" for ban in bans)
        if is_for_guests and not (for_one_command or visit.only_watches):
            _require_login(app, visit, bans[0])
        else:
            _turn_away(app, visit, bans[0])
        return
    if account:
        await sign_in(app, visit, account, takes_over=not (for_one_command or visit.only_watches))
    if not for_one_command:
        greet(app, visit)
        app.castle.remark(visit, f"{visit.name} arrives.")
        tell_on_arrival(app.tables, visit)
        await back_to_the_table(app, visit)


async def proved_account(app: App, visit: Visit) -> Account | None:
    """The account of its cookie, or of its SSH key. A spectator's key is not used."""
    if token := visit.origin.token:
        return await app.browsers.account_with(token)
    key = None if visit.only_watches else visit.origin.key
    return await app.accounts.with_key(key.fingerprint) if key else None


def depart(app: App, visit: Visit, quietly: bool) -> None:
    """Removes a visit whose connection has gone. Any seat in a running game is kept."""
    app.archive.close_player(visit)
    app.operators.stop_checking_key(visit)
    app.seating.depart(visit, dropped=True)
    app.visits.remove(visit)
    if not (quietly or visit.replaced):
        app.castle.remark(visit, f"{visit.name} has gone.")


def _turn_away(app: App, visit: Visit, ban: Sanction) -> None:
    app.visits.send(visit, Farewell(marked(f"You are banned {explained(ban)}"), refused=True))


def _require_login(app: App, visit: Visit, ban: Sanction) -> None:
    """Gives a guest at a banned address a minute to log in, and nothing else."""

    def time_is_up() -> None:
        if visit.must_log_in:
            _turn_away(app, visit, ban)

    app.visits.require_login(visit, True)
    app.clock.call_later(_SECONDS_TO_LOG_IN, time_is_up)
    app.visits.notify(visit, f"Guests from your address are banned {explained(ban)}")
    app.visits.notify(visit, "If you have an account, `login NAME`.")


def greet(app: App, visit: Visit) -> None:
    if visit.must_log_in:
        return
    skyline = [line(Span(row, Style("yellow"))) for row in _SKYLINE.strip("\n").split("\n")]
    rows = [line("Welcome to Hogwarts, an unofficial fan project.")]
    if visit.preferences.shows_pictures and max(map(width, skyline)) <= visit.preferences.columns:
        rows = [*picture(skyline), ()]
    if operator := visit.origin.operator:
        counts = f"{len(app.visits) - 1} connected, {counted(len(list(app.tables)), 'table')}"
        rows.append(marked(f"Operator {operator}: {counts}. `help` lists what you can do."))
    elif visit.only_watches:
        rows.append(
            marked(
                "You are a spectator. Type a table's number to watch it, or `tables` to look again."
            )
        )
        rows += tables_text(app, visit, "No tables are open just now.").lines
    else:
        advice: list[Line] = [(), *map(marked, [_welcome(visit), *_how_to_start(app)])]
        app.visits.send(visit, room_text(app, visit, rows, advice, asked_for=False))
        return
    app.visits.send(visit, Text(rows))


def _how_to_start(app: App) -> list[str]:
    """Says how to start a game. Many games share a line, so that the greeting fits the screen."""
    starts = [
        f"Type `play {k}` to start {game.title} against bots." for k, game in app.games.items()
    ]
    if len(starts) > 2:
        starts = [
            f"To start against bots, type {listed((f'`play {k}`' for k in app.games), 'or')}."
        ]
    weakest, *others = {game.levels[0] for game in app.games.values()}
    gentler = "" if others else f", or `level={weakest}` for gentler bots"
    lessons = (f"`tutorial {key}`" for key in with_tutorials(app.games))
    return [
        *starts,
        f"New here? Try {listed(lessons, 'or')}. With friends, `host` a game.",
        f"Add `pace=untimed` to play without a clock{gentler}.",
    ]


def _welcome(visit: Visit) -> str:
    if visit.account:
        return f"Welcome back, {visit.name} of {visit.account.house}."
    if visit.origin.key:
        return f"Welcome, {visit.name}. `register NAME` or `login NAME` links your SSH key."
    return f"Welcome, {visit.name}. `name NEW` changes that; `register` or `login` keeps it."
