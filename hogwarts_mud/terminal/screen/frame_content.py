"""What surrounds the log on a person's screen: whose turn it is, the board, and what to type."""

from functools import cache
from itertools import zip_longest
from typing import NamedTuple

from hogwarts_mud.app.app import App
from hogwarts_mud.engine.features import Reviews
from hogwarts_mud.engine.game import for_company
from hogwarts_mud.engine.panel import Panel, Space
from hogwarts_mud.engine.text import Offer
from hogwarts_mud.engine.voice import seat_colour
from hogwarts_mud.replay.player import ReplayPlayer
from hogwarts_mud.tables.side_wait import side_countdown
from hogwarts_mud.tables.state import Phase
from hogwarts_mud.tables.table import Table
from hogwarts_mud.tables.wording import (
    MOST_LISTED,
    choices_on_offer,
    describe_status,
    describe_terms,
    rating_news,
    way_in,
)
from hogwarts_mud.text.layout import wrap
from hogwarts_mud.text.style import FAINT, Line, Span, Style, line, listed, marked
from hogwarts_mud.visits.visit import Visit

_ROOMY_COLUMNS = 120
_GAMES_IN_A_HINT = 2  # more might not fit in its one row


class FrameContent(NamedTuple):
    title: str
    status: str
    hint: str  # with `commands` in backticks
    panel: Panel | None = None
    offer: Offer | None = None
    deadline: float | None = None
    footnote: str = ""
    is_replay: bool = False
    confirms_clicks: bool = False  # a command clicked in a sentence waits for Enter


def frame_content(app: App, visit: Visit, space: Space) -> FrameContent:
    player = app.archive.replay_of(visit)
    found = replay_content(player, space) if player else _content(app, visit, space)
    if visit.origin.operator or app.tables.playing_at(visit):
        found = found._replace(confirms_clicks=True)
    if visit.password_prompt:
        secret = "code" if visit.password_prompt.step == "membership_code" else "password"
        hint = f"your {secret}, which is not shown; Enter alone cancels"
        return found._replace(hint=hint, offer=None)
    return found


def replay_content(player: ReplayPlayer, space: Space) -> FrameContent:
    hint = "Enter, `back`, `round N`, `play [SPEED]`, `as NAME|public|all` or `leave`"
    hint = "`pause`" if player.speed else hint
    return FrameContent(player.title, player.status, hint, player.panel(space), is_replay=True)


def _content(app: App, visit: Visit, space: Space) -> FrameContent:
    table, name = app.tables.of(visit), app.settings.server.name
    if visit.must_log_in:
        return FrameContent(name, "", "`login NAME`, `help` or `quit`")
    if table is None:
        if visit.origin.operator:
            hint = "`sessions`, `tables`, `reports`, `replay ID` or `help`"
            return FrameContent(f"{name} · operator", visit.origin.operator, hint)
        if visit.only_watches:
            hint = "a table's number, `tables`, `watch bots`, `help` or `quit`"
            return FrameContent(f"{name} · spectator", "", hint)
        room = app.castle.plan.rooms[visit.room]
        return FrameContent(
            f"{name} · {room.title}", visit.name, _castle_hint(*for_company(app.games))
        )

    title, view = f"{table.title} · {table.label}", table.view(visit)
    if view is None:
        hint = "`look`, `say` or `leave`"
        if table.occupant(visit) is table.host:
            hint = "`start`, `addbot`, `invite`, `adjust`, `say` or `leave`"
        rows = _seats(table, visit, space, app.link_to(table, visit))
        return FrameContent(title, "Waiting to start", hint, Panel([*zip(rows)]))
    pending, offer, seat = table.pending(visit), table.offer(visit), table.seat_number(visit)
    panel = table.game.text.panel(view, pending.ask if pending else None, table.voice(visit), space)
    rated = "rated " if table.state.rated else ""
    if not table.is_for_one:
        title = f"{table.title} · {rated}{table.label} · round {view.round}"
    code = table.resume_code(visit)
    # Kept on screen, since it is wanted only once the connection has gone.
    footnote = (
        f"resume {code}" if code and not table.ended and not table.seat_kept_for(visit) else ""
    )
    if footnote and space.columns >= _ROOMY_COLUMNS:
        footnote = f"if you are cut off, come back with {footnote}"
    if offer and pending is None and table.has_side_prompt(visit):
        status, deadline = describe_status(table, visit), side_countdown(table)
        return FrameContent(title, status, offer.hint, panel, offer, deadline, footnote)
    if offer is None or pending is None:
        status, hint = describe_status(table, visit), _idle_hint(table, visit)
        return FrameContent(title, status, hint, panel, footnote=footnote)
    status = f"{'Your turn' if view.turn == seat else 'Over to you'}: {offer.headline}"
    if visit.confirmation and visit.confirmation.decision == pending.id:
        offer = Offer(offer.headline, visit.confirmation.warning, (), "`yes` or `no`")
    return FrameContent(
        title, status, offer.hint, panel, offer, table.deadlines.get(pending.in_window), footnote
    )


@cache
def _castle_hint(*games: str) -> str:
    named = games if len(games) <= _GAMES_IN_A_HINT else ["GAME"]
    return listed([*(f"`play {key}`" for key in named), "`tables`", "`map`", "`help`"], "or")


def _seats(table: Table, visit: Visit, space: Space, link: str | None) -> list[Line]:
    join = way_in(table) if table.occupant(visit) else f"join {table.id}"
    invitation = f"Friends connect and type `{join}`, or `{join} team=NAME`."
    rows = [marked(invitation)]
    rows += [line(f"Or send them {link}")] if link and table.occupant(visit) else []
    rows += [marked(f"The table: {describe_terms(table)}."), line(rating_news(table.state))]
    rows = [row for each in rows for row in wrap(each, space.columns)]
    choices = choices_on_offer(table, table.state)
    offered = [row for each in choices for row in wrap(marked(each), space.columns, indent=2)]
    rows += offered if len(rows) + len(offered) + len(table.seats) <= space.rows else []
    rows += [()] if len(rows) + table.game.seats[-1] < space.rows else []
    listed_seats = min(table.game.seats[-1], max(space.rows - len(rows), len(table.seats)))
    seats = list(zip_longest(range(1, listed_seats + 1), table.seats))
    if len(table.seats) > (room := max(space.rows - len(rows), MOST_LISTED)):
        rows.append(line(f"{len(table.seats)} seats are taken. The latest:"))
        seats = seats[1 - room :]
    for number, seat in seats:
        if seat is None:
            rows.append(line(Span(f"  {number} free", FAINT)))
        else:
            own = "".join(f" {key}={value}" for key, value in seat.adjustments.items())
            name = Span(f"  {number} {seat.name}", Style(seat_colour(number), bold=True))
            host = " (host)" if table.host in seat.occupants else ""
            rows.append(line(name, seat.note, host, own))
    return rows


def _idle_hint(table: Table, visit: Visit) -> str:
    seat = table.seat(visit)
    report = "notes" if any(verb.name == "notes" for verb in table.game.text.verbs) else "look"
    if seat is None:
        return f"watching: `{'result' if table.ended else report}`, `tables`, `next` or `leave`"
    if table.ended and table.state.daily:
        return "`daily`, `result`, `replay` or `leave`"
    if table.ended:
        review = "`review`, " if isinstance(table.game, Reviews) else ""
        return f"`rematch`, `result`, {review}`replay` or `leave`"
    if table.phase == Phase.PAUSED:
        return "`unpause`, `say` or `leave`"
    if table.id in visit.knows_secrets_of:
        return "you are out of the game: watch the end, or `leave`"
    if seat.stand_in:
        return "a bot is playing for you: type `back`"
    return f"`say`, `{report}`, `map`, `rules` or `help`"
