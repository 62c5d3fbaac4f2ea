"""Coming back to a seat, and hearing what was missed."""

from dataclasses import replace

from hogwarts_mud.app.app import App
from hogwarts_mud.app.moves import Elsewhere
from hogwarts_mud.app.news import tell_news
from hogwarts_mud.app.speech import SPEAKER, STAFF
from hogwarts_mud.app.talk import ACTION_MARK
from hogwarts_mud.engine.events import TurnBegan
from hogwarts_mud.protocol.messages import Text
from hogwarts_mud.store.errors import StoreError
from hogwarts_mud.store.moderation import TalkLine
from hogwarts_mud.tables.listed import ListedTable
from hogwarts_mud.tables.seats import Absence, Occupant
from hogwarts_mud.tables.table import Table
from hogwarts_mud.text.refusals import Refusal
from hogwarts_mud.text.style import Line, Span, counted, line, listed
from hogwarts_mud.visits.visit import Visit

_TALK_RETOLD = 20  # lines


async def settle_in(app: App, visit: Visit) -> None:
    """Ends an arrival or a login. It raises `Elsewhere` if their seat is on another node."""
    try:
        await _back_to_the_table(app, visit)
    except Elsewhere as elsewhere:
        raise replace(elsewhere, settles_in=True) from None
    await tell_news(app, visit)


async def _back_to_the_table(app: App, visit: Visit) -> None:
    """Takes an account back to the table that is waiting for it, a timed one first."""
    if visit.account is None or visit.only_watches or app.tables.playing_at(visit):
        return
    seats = [
        (table, own)
        for table, own in app.tables.seats_of(visit.account.id)
        if not own.left and (table.started or own.id in table.expected)
    ]
    seats.sort(key=lambda seat: not seat[0].is_timed)
    if seats:
        try:
            await app.moves.reach(seats[0][0])
            app.seating.depart(visit)
            await sit_back_down(app, visit, *seats[0])
        except (Refusal, StoreError):
            app.visits.notify(
                visit, f"Your seat could not be given back. Try `resume {seats[0][0].id}`."
            )
    if others := listed(str(table.id) for table, _ in seats[1:]):
        app.visits.notify(
            visit, f"You also have a seat at table {others}: `away`, then `resume ID`."
        )


async def sit_back_down(
    app: App, visit: Visit, listed: ListedTable, occupant: Occupant, code: str | None = None
) -> None:
    if not isinstance(listed, Table):
        app.seating.require_a_way_back(visit, listed, occupant, code)
    table = await app.moves.reach(listed)
    absence, stood_in = occupant.absence, table.seats.seat_of(occupant.id).stand_in
    await app.seating.resume(visit, table, occupant, code)
    rows = [line(f"You are back at table {table.id}.")]
    if absence and table.started:
        missed = _turns_missed(table, visit, absence, stood_in)
        talk = await app.store.talk_since(table.id, absence.lines, _TALK_RETOLD)
        said = [row for each in talk if (row := _retold(app, table, each, visit))]
        rows = [line(rows[0], missed, " Said meanwhile:" if said else ""), *said]
    if table.state.daily and table.state.daily.day < app.dailies.today:
        rows.append(line("This is yesterday's puzzle, which closes at 01:00 UTC."))
    app.visits.send(visit, Text(rows))


def _retold(app: App, table: Table, said: TalkLine, reader: Visit) -> Line:
    """A stored line of table talk as the reader would have heard it, if at all."""
    if said.is_staffs:
        return line(
            STAFF, Span(f"{said.name.removeprefix(STAFF.text)} says: ", SPEAKER), said.words
        )
    speaker = next((each for each in table.seats.people() if each.name == said.name), None)
    is_action, words = said.words.startswith(ACTION_MARK), said.words.removeprefix(ACTION_MARK)
    heard = app.phrasebook.of_kind(is_action).worded(words) if reader.safe_talk else words
    if not heard or reader.ignores_name(said.name, speaker.account_id if speaker else None):
        return ()
    name = speaker.shown_name if speaker else said.name
    return line(Span(f"* {name} " if is_action else f"{name} says: ", SPEAKER), heard)


def _turns_missed(table: Table, visit: Visit, absence: Absence, stood_in: bool) -> str:
    """Counts the turns that passed in their absence, and one of their own that a bot finished."""
    seat = table.seat_number(visit)
    assert seat and table.match
    events = enumerate(table.match.witnesses[seat].events)
    turns = [(at, event.seat) for at, event in events if isinstance(event, TurnBegan)]
    begun = sum(at < absence.events for at, _ in turns)
    first = begun - 1 if stood_in and begun and turns[begun - 1][1] == seat else begun
    missed = [whose for _, whose in turns[first:-1]]
    if not missed:
        return " You missed no turn."
    own = missed.count(seat)
    played = f", and {own} of yours {'was' if own == 1 else 'were'} played for you" if own else ""
    return f" You missed {counted(len(missed), 'turn')}{played}."
