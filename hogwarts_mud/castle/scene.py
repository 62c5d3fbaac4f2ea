"""What surrounds the log on a person's screen: whose turn it is, the board, and what to type."""

from collections.abc import Sequence
from functools import cache
from itertools import zip_longest
from typing import NamedTuple

from hogwarts_mud.castle.castle import Castle
from hogwarts_mud.castle.descriptions import describe_terms
from hogwarts_mud.castle.people import Person
from hogwarts_mud.castle.table import Table
from hogwarts_mud.castle.viewing import Viewing
from hogwarts_mud.engine.game import Offer
from hogwarts_mud.engine.voice import seat_colour
from hogwarts_mud.text.style import FAINT, Line, Row, Span, Style, line, listed, marked


class Scene(NamedTuple):
    title: str
    status: str
    hint: str  # with `commands` in backticks
    panel: Sequence[Row] = ()
    offer: Offer | None = None
    deadline: float | None = None
    footnote: str = ""


def scene(castle: Castle, person: Person, columns: int) -> Scene:
    found = (
        replay_scene(person.viewing, columns) if person.viewing else _scene(castle, person, columns)
    )
    if person.secret:
        return found._replace(
            hint="your password, which is not shown; Enter alone cancels", offer=None
        )
    return found


def replay_scene(viewing: Viewing, columns: int) -> Scene:
    panel = viewing.stored.game.panel(viewing.witness.view, None, viewing.voice, columns)
    hint = "Enter, `back`, `round N`, `play [SPEED]`, `as NAME|public|all` or `leave`"
    return Scene(viewing.title, viewing.status, "`pause`" if viewing.speed else hint, panel)


def _scene(castle: Castle, person: Person, columns: int) -> Scene:
    table = castle.table_of(person)
    if table is None:
        if person.origin.operator:
            return Scene(
                "Hogwarts · operator",
                person.origin.operator,
                "`sessions`, `tables`, `reports`, `replay ID` or `help`",
            )
        if person.only_watches:
            return Scene(
                "Hogwarts · spectator", "", "a table's number, `tables`, `next`, `help` or `quit`"
            )
        hint = _castle_hint(*castle.games)
        return Scene(f"Hogwarts · {castle.plan.rooms[person.room].title}", person.name, hint)

    title, view = f"{table.game.title} · table {table.id}", table.view(person)
    if view is None:
        is_host = table.member(person) is table.host
        hint = (
            "`start`, `addbot`, `invite`, `adjust`, `say` or `leave`"
            if is_host
            else "`look`, `say` or `leave`"
        )
        return Scene(title, "Waiting to start", hint, [*zip(_seats(table, person, columns))])
    pending, offer, seat = table.pending(person), table.offer(person), table.seat_of(person)
    panel = table.game.panel(view, pending.ask if pending else None, table.voice(person), columns)
    kind = "rated table" if table.state.rated else "table"
    title = f"{table.game.title} · {kind} {table.id} · round {view.round}"
    code = table.resume_code(person)
    # Kept on screen, since it is wanted only once the connection has gone.
    footnote = (
        f"resume {code}" if code and not table.ended and not table.seat_kept_for(person) else ""
    )
    if offer is None or pending is None:
        status, hint = table_status(table, person), _idle_hint(table, person)
        return Scene(title, status, hint, panel, footnote=footnote)
    status = f"{'Your turn' if view.turn == seat else 'Over to you'}: {offer.headline}"
    if person.doubt and person.doubt.decision == pending.id:
        offer = Offer(offer.headline, person.doubt.warning, (), "`yes` or `no`")
    return Scene(title, status, offer.hint, panel, offer, table.deadline(pending), footnote)


@cache
def _castle_hint(*games: str) -> str:
    return listed([*(f"`play {key}`" for key in games), "`tables`", "`map`", "`help`"], "or")


def _seats(table: Table, person: Person, columns: int) -> list[Line]:
    way_in = table.way_in if table.member(person) else f"join {table.id}"
    invitation = f"Friends connect and type `{way_in}`, or `{way_in} team=NAME`."
    rows = [marked(invitation), marked(f"The table: {describe_terms(table)}.")]
    rows += [line(table.rating_news), ()]
    for seat, chair in zip_longest(range(1, table.game.seats[-1] + 1), table.chairs):
        if chair is None:
            rows.append(line(Span(f"  {seat} free", FAINT)))
        else:
            own = "".join(f" {key}={value}" for key, value in chair.adjustments.items())
            name = Span(f"  {seat} {chair.name}", Style(seat_colour(seat), bold=True))
            rows.append(line(name, chair.note, " (host)" * (table.host in chair.members), own))
    return [*rows, line(Span("─" * columns, FAINT))]


def table_status(table: Table, person: Person) -> str:
    view, match = table.view(person), table.match
    if view is None or match is None:
        return "Waiting to start"
    if table.ended or view.turn is None:
        winner = match.ending.seat if match.ending else None
        if winner is None:
            return "Game over"
        return "You win!" if winner == table.seat_of(person) else f"{table.names[winner]} wins"
    if table.state.held:
        return "Paused"
    if table.paused:
        return "Paused for its players"
    if len(match.pending) == 1:
        (seat,) = match.pending
        chair = table.chairs.at(seat)
        if not chair.played_by_bot and not table.sitting_in(chair):
            return f"{chair.name} is away"
        if seat != view.turn:
            return f"Waiting for {chair.name}"
    if view.turn == table.seat_of(person):
        return "Waiting for the others"
    return f"{table.names[view.turn]}'s turn"


def _idle_hint(table: Table, person: Person) -> str:
    chair = table.chair_of(person)
    if chair is None:
        return "watching: `notes`, `tables`, `next` or `leave`"
    if table.ended:
        review = "`review`, " * table.game.has_review
        return f"`rematch`, {review}`replay` or `leave`"
    if table.state.held:
        return "`unpause`, `say` or `leave`"
    if table.id in person.hushed_by:
        return "you are out of the game: watch the end, or `leave`"
    if chair.stand_in:
        return "a bot is playing for you: type `back`"
    return "`say`, `notes`, `map`, `rules` or `help`"
