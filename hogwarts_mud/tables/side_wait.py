"""Who is put a side question, and how long the table waits for them.

Meanwhile a bot does not answer, and a person's answer is held.
"""

from hogwarts_mud.engine.arbiter import Pending
from hogwarts_mud.tables.side_state import SideWait
from hogwarts_mud.tables.state import Phase
from hogwarts_mud.tables.table import Table
from hogwarts_mud.visits.visit import Visit

# In windows, from when the question is read.
_FOR_A_BOTS_QUESTION, _FOR_A_PERSONS = 2.5, 1.5
_MOST_IGNORED = 2  # in a row, after which other people no longer wait for that person


def update_side_wait(table: Table, now: float) -> None:
    """Fixes the deadline of a side question that has just opened, and holds it over a pause."""
    match = table.match
    if match and (side := next(iter(match.side_pending.values()), None)):
        if side.id != table.side_wait.id:
            asks = ((number, pending.ask) for number, pending in match.pending.items())
            answerer = next((n for n, ask in asks if ask.ends_side_question(ask.default())), None)
            table.side_wait = SideWait(side.id, answerer)
            seconds = _seconds_to_wait(table)
            table.side_wait.deadline = None if seconds is None else now + seconds
        table.side_wait.note_pause(table.phase == Phase.PAUSED, now)


def side_question_for(table: Table, visit: Visit) -> Pending | None:
    """The side question that is put to them now. A program is put none, but may answer."""
    if not (table.match and table.match.side_pending) or table.phase != Phase.PLAYING:
        return None
    number, preferences = table.seat_number(visit), visit.preferences
    if not number or not preferences.side or preferences.is_a_program:
        return None
    pending = None if table.seats.at(number).stand_in else table.match.side_pending.get(number)
    return pending if pending and pending.id != table.side_prompt(visit).settled else None


def awaits_side_answers(table: Table) -> bool:
    """There is no wait where bots do not pause, or for a program's question."""
    if not (table.match and table.match.side_pending) or table.side_wait.is_over:
        return False
    if not table.pace.pause_seconds or _is_a_programs(table):
        return False
    is_alone = len(table.players()) == 1
    return any(
        side_question_for(table, visit)
        and (is_alone or table.side_prompt(visit).ignored < _MOST_IGNORED)
        for visit in table.players()
    )


def has_been_read(table: Table) -> bool:
    """Whether everyone has had time to read the question, having been put it as a side question."""
    wait, prompts = table.side_wait, map(table.side_prompt, table.players())
    return bool(wait.id) and (wait.is_over or all(each.settled == wait.id for each in prompts))


def side_countdown(table: Table) -> float | None:
    """When the wait ends, if nothing else keeps the side question open."""
    is_held = table.match is not None and not table.match.pending
    is_shown = (is_held or _is_a_bots(table)) and awaits_side_answers(table)
    return table.side_wait.deadline if is_shown else None


def _seconds_to_wait(table: Table) -> float | None:
    """At most half of a decision's time, so that a bot that has waited is never timed out."""
    pace, windows = table.pace, _FOR_A_BOTS_QUESTION if _is_a_bots(table) else _FOR_A_PERSONS
    limits = [] if table.state.is_lesson else [windows * pace.window_seconds]
    return min([*limits, pace.decision_seconds / 2] if table.is_timed else limits, default=None)


def _is_a_bots(table: Table) -> bool:
    number = table.side_wait.answerer
    return number is not None and table.seats.at(number).played_by_bot


def _is_a_programs(table: Table) -> bool:
    number = table.side_wait.answerer
    visits = table.sitting_in(table.seats.at(number)) if number else []
    return {each.preferences.is_a_program for each in visits} == {True} and not _is_a_bots(table)
