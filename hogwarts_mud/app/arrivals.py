"""The start and the end of a visit."""

import logging

from hogwarts_mud.app.app import App
from hogwarts_mud.app.descriptions import room_text, tables_text
from hogwarts_mud.app.door import greet_stranger, keep_waiting
from hogwarts_mud.app.identity import sign_in
from hogwarts_mud.app.returning import settle_in
from hogwarts_mud.app.waiting_seats import tell_on_arrival
from hogwarts_mud.engine.features import with_tutorials
from hogwarts_mud.engine.game import for_company
from hogwarts_mud.moderation.sanctions import explained
from hogwarts_mud.protocol.messages import Farewell, Text
from hogwarts_mud.store.accounts import Account
from hogwarts_mud.store.errors import StoreError
from hogwarts_mud.store.moderation import Sanction
from hogwarts_mud.text.layout import picture, width
from hogwarts_mud.text.style import BOLD, Line, Span, Style, counted, line, listed, marked
from hogwarts_mud.visits.visit import Visit

log = logging.getLogger(__name__)
_SKYLINE = r"""
      |>           /\          |>
     /\     /\    /  \   /\   /\       {name}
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
    who = {"visit": visit.id, "address": visit.origin.address, "account": account and account.id}
    log.info("arrived", extra=who)
    if visit.origin.operator:
        app.operators.keep_checking_key(visit)
    if bans := app.sanctions.bans_on_arrival(visit, account):
        is_for_guests = all(ban.kind == "address" for ban in bans)
        cannot_log_in = for_one_command or (visit.only_watches and not app.access.is_closed)
        if cannot_log_in or not is_for_guests:
            turn_away(app, visit, bans[0])
            return
    if bans or (visit.must_log_in and not account):
        keep_waiting(app, visit)
        if not for_one_command:
            greet_stranger(app, visit)
        return
    if account:
        await sign_in(app, visit, account, takes_over=not (for_one_command or visit.only_watches))
    if not for_one_command:
        come_in(app, visit)
        await settle_in(app, visit)


def come_in(app: App, visit: Visit, by_logging_in: bool = False) -> None:
    greet(app, visit, by_name=not by_logging_in)  # logging in has its own welcome
    app.castle.remark(visit, f"{visit.shown_name} arrives.")
    tell_on_arrival(app.tables, visit)


async def proved_account(app: App, visit: Visit) -> Account | None:
    """The account of its cookie, or of its SSH key. An open server ignores a spectator's key."""
    if token := visit.origin.token:
        return await app.browsers.account_with(token)
    uses_key = not visit.only_watches or app.access.needs_an_account(visit.origin)
    key = visit.origin.key if uses_key else None
    return await app.accounts.with_key(key.fingerprint) if key else None


def depart(app: App, visit: Visit, quietly: bool) -> None:
    """Removes a visit whose connection has gone. Any seat in a running game is kept."""
    app.archive.close_player(visit)
    app.operators.stop_checking_key(visit)
    app.seating.depart(visit, dropped=True)
    app.recent_talk.note_departure(visit)
    app.browsers.note_departure(visit)
    app.visits.remove(visit)
    app.castle.forget(visit)
    if not (quietly or visit.replaced):
        app.castle.remark(visit, f"{visit.shown_name} has gone.")


def leave_for_another_node(app: App, visit: Visit) -> None:
    """Forgets a visit that has been handed over. Nobody is told, as it has not departed."""
    app.visitors.hand_over(visit)
    app.visits.hand_over(visit)
    app.castle.forget(visit)


def turn_away(app: App, visit: Visit, ban: Sanction) -> None:
    app.visits.send(visit, Farewell(marked(f"You are banned {explained(ban)}"), refused=True))


def motd_rows(app: App) -> list[Line]:
    return [line(Span(row, BOLD)) for row in app.settings.server.motd.splitlines()]


def greet(app: App, visit: Visit, by_name: bool = True) -> None:
    if visit.must_log_in:
        greet_stranger(app, visit)
        return
    name, motd = app.settings.server.name, motd_rows(app)
    drawing = _SKYLINE.format(name="H O G W A R T S" if name == "Hogwarts" else name)
    skyline = [line(Span(row, Style("yellow"))) for row in drawing.strip("\n").split("\n")]
    rows = [line(f"Welcome to {name}, an unofficial fan project.")]
    if visit.preferences.shows_pictures and max(map(width, skyline)) <= visit.preferences.columns:
        rows = [*picture(skyline), ()]
    if operator := visit.origin.operator:
        counts = f"{len(app.visits) - 1} connected, {counted(len([*app.tables.listed()]), 'table')}"
        rows.append(marked(f"Operator {operator}: {counts}. `help` lists what you can do."))
        rows += [line(app.access.described())] if app.access.is_closed else []
    elif visit.only_watches:
        rows.append(
            marked(
                "You are a spectator. Type a table's number to watch it, or `tables` to look again."
            )
        )
        rows += tables_text(app, visit, "No tables are open just now.").lines
    else:
        welcome = [_welcome(visit)] if by_name else []
        advice: list[Line] = [(), *map(marked, [*welcome, *_how_to_start(app)]), *motd]
        app.visits.send(visit, room_text(app, visit, rows, advice, asked_for=False))
        return
    app.visits.send(visit, Text([*rows, *motd]))


def _how_to_start(app: App) -> list[str]:
    """Says how to start a game. Many games share a line, so that the greeting fits the screen."""
    games = for_company(app.games)
    starts = [f"Type `play {k}` to start {game.title} against bots." for k, game in games.items()]
    if len(starts) > 2:
        starts = [f"Type {listed((f'`play {k}`' for k in games), 'or')} to start against bots."]
    weakest, *others = {game.levels[0] for game in games.values()}
    gentler = "" if others else f", or `level={weakest}` for gentler bots"
    lessons = (f"`tutorial {key}`" for key in with_tutorials(app.games))
    return [
        *starts,
        f"New here? Try {listed(lessons, 'or')}. With friends, `host` a game.",
        f"Add `pace=untimed` to play without a clock{gentler}.",
    ]


def _welcome(visit: Visit) -> str:
    if visit.account:
        return f"Welcome back, {visit.shown_name} of {visit.account.house}."
    if visit.origin.key:
        return f"Welcome, {visit.name}. `register NAME` or `login NAME` links your SSH key."
    return f"Welcome, {visit.name}. `name NEW` changes that; `register` or `login` keeps it."
