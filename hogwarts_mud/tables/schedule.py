"""Which timers a table should have running, worked out from how it stands. It changes nothing.

What nobody can be refused, such as noting a lost connection, is a job too, so that it is tried
until it is stored.
"""

from typing import Literal, NamedTuple, TypeAlias

from hogwarts_mud.engine.events import PUBLIC, Seat
from hogwarts_mud.settings.config import Pace, Settings
from hogwarts_mud.tables.match import Match
from hogwarts_mud.tables.side_wait import awaits_side_answers, has_been_read
from hogwarts_mud.tables.state import Phase
from hogwarts_mud.tables.table import Table

_RETRY_SECONDS = 3
_HEAD_START = 0.75  # of a window
_SECONDS_TO_COME_BACK = 120  # to a game that only a person can win


class Job(NamedTuple):
    """While a job stays due its timer runs on. One that differs in any field gets a new timer."""

    kind: Literal[
        "recover",
        "store absences",
        "stop expecting",
        "abandon",
        "close daily",
        "stand in",
        "play",
        "close window",
        "time out",
        "end side wait",
        "release",
        "end unwon",
    ]
    seat: Seat = 0
    decision: int = 0
    reason: str = ""
    occupant: int | None = None


Due: TypeAlias = dict[Job, float]  # the seconds to wait for each
RECOVERING: Due = {Job("recover"): _RETRY_SECONDS}  # no clock runs, and nobody is played for


def due(table: Table, settings: Settings, now: float, uptime: float, evicted: bool) -> Due:
    """`evicted` is for a deserted table that is to make room now."""
    jobs: Due = {Job("store absences"): 0} if table.absences_are_stale else {}
    if table.is_deserted:
        return jobs or _giving_up(table, settings, uptime, evicted)
    if table.match and table.phase == Phase.PLAYING:
        if _cannot_be_won(table, table.match):
            jobs[Job("end unwon")] = _SECONDS_TO_COME_BACK
        jobs |= _stand_ins(table, settings) | _playing(table, table.match)
        return jobs | _side_wait(table, table.match, now)
    for each in () if table.started else table.expected:
        jobs[Job("stop expecting", occupant=each)] = settings.tables.restart_grace_seconds
    return jobs


def closing(table: Table, timestamp: float) -> Due:
    """A daily puzzle ends by the wall clock, which runs on in an outage."""
    daily = table.state.daily
    return {Job("close daily"): daily.closes_at - timestamp} if daily and table.started else {}


def _giving_up(table: Table, settings: Settings, uptime: float, evicted: bool) -> Due:
    if evicted or table.is_exhibition:
        return {Job("abandon", reason="evicted"): 0}
    state, wait = table.state, settings.tables.abandon_minutes * 60
    is_untimed = not (table.is_timed or state.is_lesson or table.is_for_one)
    if state.started and (is_untimed or state.phase == Phase.PAUSED or state.long_wait):
        wait = settings.tables.abandon_untimed_days * 86400
    elif state.started and state.daily and state.seats.has_an_account:
        return {}  # it waits until its `closing`
    since = max(each.absence.since for each in state.seats.people() if each.absence)
    job = Job("abandon" if state.started else "stop expecting", reason="deserted")
    return {job: since + wait - uptime}


def _stand_ins(table: Table, settings: Settings) -> Due:
    usual, after_restart = settings.tables.grace_seconds, settings.tables.restart_grace_seconds
    jobs: Due = {}
    is_timed = table.is_timed
    for number, seat in enumerate(table.seats, 1):
        if not (seat.played_by_bot or table.sitting_in(seat)) and (is_timed or seat.came_late):
            wait = 0 if seat.came_late else usual  # nobody has agreed to wait for a latecomer
            jobs[Job("stand in", number)] = after_restart if table.is_expected(seat) else wait
    return jobs


def _cannot_be_won(table: Table, match: Match) -> bool:
    """Whether all who are still in the game are stand-ins, in a game that those cannot win."""
    view = match.witnesses[PUBLIC].view
    return not table.game.stand_in_can_win(view, table.state.rated) and all(
        seat.stand_in or view.knows_secret(number) for number, seat in enumerate(table.seats, 1)
    )


def _playing(table: Table, match: Match) -> Due:
    if _window_waits(table, match):
        return _bots_moves(table, match, bots_wait=True)
    awaits_a_return = table.expected and any(
        table.is_expected(table.seats.at(number))
        for number, pending in match.pending.items()
        if not pending.in_window
    )
    return _bots_moves(table, match) | ({} if awaits_a_return else _deadlines(table.pace, match))


def _side_wait(table: Table, match: Match, now: float) -> Due:
    """The end of the wait for side answers, and then the playing of an answer that was held.

    An interval, in which nobody is asked anything, is released in the same way.
    """
    if not awaits_side_answers(table):
        return {} if match.pending else {Job("release"): table.pace.pause_seconds * match.pauses}
    wait = table.side_wait
    job = Job("end side wait", decision=wait.id)
    return {} if wait.deadline is None else {job: wait.deadline - now}


def _window_waits(table: Table, match: Match) -> bool:
    """Whether a window stays open, as it does for one person with no clock among bots."""
    if table.is_timed or table.seats.with_people > 1:
        return False
    return any(
        pending.in_window and not table.seats.at(number).played_by_bot
        for number, pending in match.pending.items()
    )


def _bots_moves(table: Table, match: Match, bots_wait: bool = False) -> Due:
    """The moves of bots, and those that people have asked to have made for them."""
    pace, waiting = table.pace, match.pending.items()
    # Nobody types as fast as a bot, so in a window people get a head start. Where bots do not
    # pause, a seat that may answer early gets one too, or its options could change unread.
    is_race = any(
        (each.in_window or not pace.pause_seconds)
        and not (table.seats.at(number).played_by_bot or table.is_auto_passed(number, each))
        for number, each in waiting
    )
    jobs: Due = {}
    for number, pending in waiting:
        if pending.ask.stays_open:
            continue
        seat, job = table.seats.at(number), Job("play", number, pending.id)
        autoshow = any(visit.preferences.autoshow for visit in table.sitting_in(seat))
        is_routine = table.is_auto_passed(number, pending) or (pending.ask.routine and autoshow)
        if is_race and pending.in_window and seat.played_by_bot:
            if not bots_wait:
                jobs[job._replace(reason="head start")] = pace.window_seconds * _HEAD_START
        elif seat.played_by_bot and pending.ask.ends_side_question(pending.ask.default()):
            if not awaits_side_answers(table):
                jobs[job] = pace.pause_seconds * (1 if has_been_read(table) else pending.ask.pauses)
        elif seat.played_by_bot or is_routine:
            jobs[job] = pace.pause_seconds * pending.ask.pauses
    return jobs


def _deadlines(pace: Pace, match: Match) -> Due:
    """The open decision's timers. They run for a bot too, or a stand-in would reset the clock."""
    has_window = any(pending.in_window for pending in match.pending.values())
    window = pace.window_seconds if has_window else 0
    jobs: Due = {Job("close window", decision=match.decisions): window} if has_window else {}
    if pace.decision_seconds and not all(each.in_window for each in match.pending.values()):
        jobs[Job("time out", decision=match.decisions)] = pace.decision_seconds + window
    return jobs
