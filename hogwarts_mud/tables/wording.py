"""A table in words, and as data for programs."""

from typing import Any

from hogwarts_mud.engine.features import ReportsAttempts
from hogwarts_mud.tables.listed import ListedTable
from hogwarts_mud.tables.running_score import games_played, wins_by_seat
from hogwarts_mud.tables.seats import TableSeat
from hogwarts_mud.tables.state import Phase, TableState
from hogwarts_mud.tables.table import Table
from hogwarts_mud.text.programs import label_data
from hogwarts_mud.text.style import BOLD, Line, Span, counted, line, listed, marked, some_of
from hogwarts_mud.visits.visit import Visit

MOST_LISTED = 10  # seats, in a score or a summary


def rating_news(state: TableState) -> str:
    if not state.rated:
        return f"This game is not rated: {state.why_unrated}."
    people = state.seats.people()
    rated = (each for each in people if (each.counts if state.started else each.account_id))
    return f"This game is rated, for {listed(each.shown_name for each in rated)}."


def choices_on_offer(table: Table, state: TableState) -> list[str]:
    """For each option that has meanings: what the game will have, and how to have another."""
    rows = []
    for each in (each for each in table.game.adjustments if each.meanings):
        default = each.default(state.rated, alone=state.seats.with_people == 1)
        chosen = state.adjustments.get(each.name, [default])[0]
        rows.append(f"In this game {each.meanings[chosen]}. The host can change that:")
        others = (value for value in each.values if value != chosen)
        rows += [f"  `adjust {each.name}={value}`: {each.meanings[value]}" for value in others]
    return rows


def way_in(table: ListedTable) -> str:
    return f"join {table.id}" + (f" {table.access.code}" if table.access.needs_invitation else "")


def link_to(table: Table, site: str) -> str:
    """The web address that seats whoever opens it."""
    return f"{site}/join/{table.id}" + (
        f"?code={table.access.code}" if table.access.needs_invitation else ""
    )


def way_back(table: Table, visit: Visit, connected: bool = False) -> str:
    if table.seat_kept_for(visit):
        return f"`resume {table.id}`" if connected else "log in"
    return f"`resume {table.resume_code(visit) or table.id}`"  # with no code, by their SSH key


def describe_terms(table: ListedTable) -> str:
    state = table.state
    terms = [
        f"{state.pace} pace",
        state.pack and f"pack={state.pack}",
        *(f"{key}={','.join(values)}" for key, values in state.adjustments.items()),
        "private" if state.access.private else "",
        "" if state.access.watchable else "no spectators",
        "rated" if state.rated else "",
    ]
    return ", ".join(filter(None, terms))


def describe_score(table: Table) -> list[Line]:
    """The running score, if a game has been finished."""
    games, scores = games_played(table), wins_by_seat(table)
    best = sorted(scores, key=lambda seat: -scores[seat])[:MOST_LISTED]
    wins = ", ".join(f"{table.seats.at(seat).shown_name} {scores[seat]}" for seat in best)
    heading = Span(f"Wins after {counted(games, 'game')}: ", BOLD)
    return [line(heading, f"{wins}.")] if games else []


def _free_seats(table: ListedTable) -> int:
    return table.seats.most - len(table.seats) if table.takes_players else 0


def _listed_command(table: ListedTable, reader: Visit) -> str | None:
    """What the reader can type to come to the table."""
    if table.is_exhibition:
        return f"watch bots {table.game.key}"
    if table.round is None:
        return f"join {table.id}" if _free_seats(table) else None
    if reader.table != table.id and table.seat_kept_for(reader):
        return f"resume {table.id}"
    if _free_seats(table) and not table.access.needs_invitation and table.id not in reader.sat_at:
        return f"join {table.id}"
    return f"watch {table.id}" if table.access.watchable else None


def _is_paused(table: ListedTable) -> bool:
    return table.round is not None and (table.is_deserted or table.phase == Phase.PAUSED)


def seat_data(seat: TableSeat) -> dict[str, Any]:
    members = [each.name for each in seat.occupants]
    return {
        "name": seat.name,
        "bot": seat.bot,
        "members": members,
        **label_data(seat.has_a_program),
    }


def table_data(table: ListedTable, reader: Visit) -> dict[str, Any]:
    return terms_data(table, reader) | {"seats": [*map(seat_data, table.seats)]}


def terms_data(table: ListedTable, reader: Visit) -> dict[str, Any]:
    """All but its seats."""
    state = table.state
    return {
        "id": table.id,
        "game": table.game.key,
        "title": table.title,
        "pace": state.pace,
        "pack": state.pack,
        "options": {key: list(values) for key, values in state.adjustments.items()},
        "private": state.access.private,
        "watchable": state.access.watchable,
        "rated": state.rated,
        "round": table.round,
        "paused": _is_paused(table),
        "free": _free_seats(table),
        "command": _listed_command(table, reader),
    }


def describe_table(table: ListedTable, reader: Visit) -> Line:
    if table.round is None:
        free = _free_seats(table)
        state = f"{counted(free, 'seat')} free" if free else "Full"
    else:
        state = f"Round {table.round}"
        state += ", paused" if _is_paused(table) else ""
        if (own := table.seat_kept_for(reader)) and reader.table != table.id:
            state += ", your turn" if table.waits_for(own) else ""
    if command := _listed_command(table, reader):
        state += f": `{command}`"
    players = some_of([seat.name + seat.note for seat in table.seats])
    return line(
        Span(f"Table {table.id}", BOLD),
        marked(f": {table.title}, {describe_terms(table)}, with {players}. {state}"),
    )


def describe_status(table: Table, reader: Visit) -> str:
    """What the game is waiting for, or how it ended."""
    view, match, own = table.view(reader), table.match, table.seat_number(reader)
    if view is None or match is None:
        return "Waiting to start"
    if match.ending and own and table.is_for_one and isinstance(table.game, ReportsAttempts):
        attempt = table.game.attempt(match.witnesses[own].events)
        if attempt.answered and match.ending.reason != "abandoned":
            return attempt.words.capitalize()
    if table.ended or view.turn is None:
        winners = match.ending.winners if match.ending else ()
        if winners[1:]:
            return "You share the win!" if own in winners else "The win is shared"
        if not winners:
            return "Game over"
        return "You win!" if own in winners else f"{table.seats.at(winners[0]).shown_name} wins"
    if table.phase == Phase.PAUSED:
        return "Paused"
    if table.is_deserted:
        return "Paused for its players"
    if status := view.status():
        return status
    if len(match.pending) == 1:
        (number,) = match.pending
        seat = table.seats.at(number)
        if not seat.played_by_bot and not table.sitting_in(seat):
            return f"{seat.shown_name} is away"
        if number != view.turn:
            return f"Waiting for {seat.shown_name}"
    whose = table.seats.at(view.turn).shown_name
    return "Waiting for the others" if view.turn == own else f"{whose}'s turn"
