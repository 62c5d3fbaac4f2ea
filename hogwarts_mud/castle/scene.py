"""What surrounds the log on a person's screen: whose turn it is, the board, and what to type."""

from collections.abc import Sequence
from typing import NamedTuple

from hogwarts_mud.castle.castle import Castle
from hogwarts_mud.castle.people import Person
from hogwarts_mud.castle.table import Table
from hogwarts_mud.engine.game import Offer
from hogwarts_mud.text.style import Line, counted, listed


class Scene(NamedTuple):
    title: str
    status: str
    hint: str  # with `commands` in backticks
    panel: Sequence[Line] = ()
    offer: Offer | None = None
    deadline: float | None = None


def scene(castle: Castle, person: Person, columns: int) -> Scene:
    table = castle.table_of(person)
    if table is None:
        if person.only_watches:
            return Scene("Hogwarts · spectator", "", "`tables`, `watch ID`, `help` or `quit`")
        hint = listed(
            [*(f"`play {key}`" for key in castle.games), "`tables`", "`map`", "`help`"], "or"
        )
        return Scene(f"Hogwarts · {castle.plan.rooms[person.room].title}", person.name, hint)

    title, view = f"{table.game.title} · table {table.id}", table.view(person)
    if view is None:
        is_host = table.present[person.id].chair is table.host
        hint = "`start`, `addbot`, `say` or `leave`" if is_host else "`look`, `say` or `leave`"
        return Scene(title, f"{counted(len(table.chairs), 'player')} so far", hint)
    pending, offer = table.pending(person), table.offer(person)
    panel = table.game.panel(view, pending.ask if pending else None, table.voice(person), columns)
    title += f" · round {view.round}"
    if offer is None:
        return Scene(title, table_status(table, person), _idle_hint(table, person), panel)
    whose = "Your turn" if view.turn == table.seat_of(person) else "Over to you"
    hint = "`yes` or `no`" if person.doubt else offer.hint
    return Scene(title, f"{whose}: {offer.headline}", hint, panel, offer, table.deadline)


def table_status(table: Table, person: Person) -> str:
    view, match = table.view(person), table.match
    if view is None or match is None:
        return "Waiting to start"
    if table.ended or view.turn is None:
        winner = match.ending.seat if match.ending else None
        if winner is None:
            return "Game over"
        return "You win!" if winner == table.seat_of(person) else f"{table.names[winner]} wins"
    if len(match.pending) == 1 and view.turn not in match.pending:
        return f"Waiting for {table.names[next(iter(match.pending))]}"
    return f"{table.names[view.turn]}'s turn"


def _idle_hint(table: Table, person: Person) -> str:
    presence = table.present[person.id]
    if presence.chair is None:
        return "watching: `notes`, `tables`, `watch ID` or `leave`"
    if table.ended:
        return f"`play {table.game.key}` again, `replay {table.id}` with every secret, or `leave`"
    if presence.chair.stand_in:
        return "a bot is playing for you: type `back`"
    return f"`say`, `notes`, `rules`, `help`; if cut off, `resume {presence.resume_code}`"
