"""How long a table waits for side answers. Meanwhile bots do not answer, and people's are held."""

import math

from hogwarts_mud.engine.events import PUBLIC
from hogwarts_mud.tables.seats import TableSeat
from hogwarts_mud.tables.table import Table

# In windows, from when the question is read.
_FOR_A_BOTS_QUESTION, _FOR_A_PERSONS = 2.5, 1.5
_MOST_IGNORED = 2  # in a row, after which other people no longer wait for that person


def awaited_side_question(table: Table) -> int | None:
    """The id of the side question, while the table is waiting for someone to answer it."""
    if not (table.match and table.match.side_pending and side_wait_seconds(table)):
        return None
    is_alone = len(table.players()) == 1
    for visit in table.players():
        pending, prompt = table.side_pending(visit), table.attendees[visit.id].side
        is_awaited = is_alone or prompt.ignored < _MOST_IGNORED
        if pending and pending.id != table.side_waited_out and is_awaited:
            return pending.id
    return None


def side_wait_seconds(table: Table) -> float:
    """There is no wait where bots do not pause, or for a program's question."""
    pace, answerer = table.pace, _answerer(table)
    outputs = {each.preferences.output for each in table.sitting_in(answerer)}
    if not pace.pause_seconds or (outputs == {"json"} and not answerer.played_by_bot):
        return 0
    if table.state.is_lesson:
        return math.inf
    windows = _FOR_A_BOTS_QUESTION if answerer.played_by_bot else _FOR_A_PERSONS
    return min(windows * pace.window_seconds, pace.decision_seconds / 2 or math.inf)


def side_countdown(table: Table) -> float | None:
    """When the wait ends, if nothing else keeps the side question open."""
    is_held = table.match is not None and not table.match.pending
    return table.side_deadline if is_held or _answerer(table).played_by_bot else None


def _answerer(table: Table) -> TableSeat:
    turn = table.match.witnesses[PUBLIC].view.turn if table.match else None
    assert turn
    return table.seats.at(turn)
