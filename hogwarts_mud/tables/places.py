"""A visit's place at its table, as plain data, and taking it again in another process."""

from dataclasses import dataclass, replace

from hogwarts_mud.engine.features import Tip
from hogwarts_mud.protocol import messages as m
from hogwarts_mud.runtime.clock import Clock
from hogwarts_mud.runtime.portable import Moment
from hogwarts_mud.tables.loader import TableLoader
from hogwarts_mud.tables.side_state import Missed, Shown, SidePrompt
from hogwarts_mud.tables.side_wait import side_question_for
from hogwarts_mud.tables.table import Attendee, Rematch, Table
from hogwarts_mud.tables.tables import Tables
from hogwarts_mud.visits.visit import Visit


@dataclass
class Place:
    table: int
    game: str
    occupant: int | None  # None for a spectator
    player: int | None  # their number in the stored game, which has no occupants
    resume_code: str | None
    day: int | None  # of a daily puzzle
    # What the table has only in memory, in case its process dies.
    rematch: int | None
    rematch_of: Rematch | None
    pause_asked_at: int | None  # a timestamp


@dataclass(frozen=True)
class Told:
    """How far a client has been told of its table's game."""

    events: int = 0
    decision: int | None = None  # that is on its screen
    the_end: bool = False


@dataclass
class Prompts:
    """The rest of an `Attendee`."""

    asked: m.Asked | None
    overtaken_at: Moment | None
    timed_out: bool
    tips: set[Tip]
    side_shown: tuple[int, Moment] | None  # which side question, and since when
    side_settled: int
    side_missed: Missed | None
    side_ignored: int
    records: int | None  # that the game had, if they had been told all of them


def place_of(table: Table, visit: Visit, clock: Clock) -> Place:
    own = table.occupant(visit)
    occupant, player = (own.id, table.player_number(own)) if own else (None, None)
    day = table.state.daily.day if table.state.daily else None
    asked = table.pause_requests.get(table.seat_number(visit) or 0)
    asked_at = None if asked is None else round(clock.timestamp() - clock.now() + asked)
    requests = table.rematch, None if table.is_crowded else table.rematch_of, asked_at
    code = table.resume_code(visit)
    return Place(table.id, table.game.key, occupant, player, code, day, *requests)


def told_to(table: Table, visit: Visit) -> Told:
    attendee = table.attendees[visit.id]
    decision = attendee.asked.id if attendee.asked else None
    return Told(attendee.events_told, decision, attendee.told_the_end)


def prompts_of(table: Table, visit: Visit) -> Prompts:
    attendee = table.attendees[visit.id]
    side, asked = attendee.side, attendee.asked and replace(attendee.asked, legal=None)
    shown = (side.shown.pending.id, side.shown.since) if side.shown else None
    own = asked, attendee.overtaken_at, attendee.timed_out, attendee.tips
    match, viewer = table.match, table.voice(visit).viewer
    is_told = match and attendee.events_told == len(match.witnesses[viewer].events)
    records = match.records if match and is_told else None
    return Prompts(*own, shown, side.settled, side.missed, side.ignored, records)


def has_missed_nothing(table: Table, visit: Visit, prompts: Prompts | None) -> bool:
    """Whether a running game is as they were last told. It builds no view."""
    if not (prompts and table.running and table.match and table.match.records == prompts.records):
        return False
    pending, asked = table.pending(visit), prompts.asked
    return (pending.id if pending else None) == (asked.id if asked else None)


async def take_place(
    tables: Tables,
    loader: TableLoader,
    visit: Visit,
    place: Place,
    told: Told,
    prompts: Prompts | None,
) -> None:
    """Puts the visit back and tells nobody, unless the table has closed or the place is lost.

    With no `prompts` it is asked its decision again, since an answer may have been lost.
    """
    table = tables.get(place.table) or await loader.recall_ended(place.table, day=place.day)
    if table is None or table.stopped:
        return
    if place.occupant is None:
        own, is_lost = None, table.access.bars(visit) and not visit.origin.operator
    else:
        own = next((each for each in table.seats.people() if each.id == place.occupant), None)
        if table.ended and place.player is not None:
            own = table.seats.occupants()[place.player]
        is_lost = own is None or bool(table.holder(own)) or (own.left and not table.ended)
    if is_lost:
        return
    attendee = Attendee(visit, own.id if own else None, place.resume_code, told.events)
    attendee.told_the_end = told.the_end
    attendee.state_told = m.State({}) if told.events else None  # so the components are not resent
    table.arrive(attendee)
    tables.changed.emit(table)
    if prompts:
        _restore_prompts(table, attendee, prompts)
        return
    _restore_requests(table, visit, place, tables.clock)
    pending = table.pending(visit)
    if told.decision and not (pending and pending.id == told.decision):
        tables.visits.send(visit, m.Closed(told.decision))


def _restore_requests(table: Table, visit: Visit, place: Place, clock: Clock) -> None:
    table.rematch = table.rematch or place.rematch
    if not table.started:
        table.rematch_of = table.rematch_of or place.rematch_of
    if place.pause_asked_at and (number := table.seat_number(visit)):
        table.pause_requests[number] = place.pause_asked_at - clock.timestamp() + clock.now()


def _restore_prompts(table: Table, attendee: Attendee, prompts: Prompts) -> None:
    attendee.asked, attendee.overtaken_at = prompts.asked, prompts.overtaken_at
    attendee.timed_out, attendee.tips = prompts.timed_out, prompts.tips
    attendee.side = SidePrompt(
        None, prompts.side_settled, prompts.side_missed, prompts.side_ignored
    )
    visit, shown = attendee.visit, prompts.side_shown
    pending = side_question_for(table, visit)
    if shown and pending and pending.id == shown[0] and (view := table.view(visit)):
        offer = table.game.text.offer(view, pending.ask, table.voice(visit))
        attendee.side.shown = Shown(pending, offer, shown[1])
