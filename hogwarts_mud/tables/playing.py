"""What a player does in a running game: deciding, pausing, marking and calling stand-ins."""

import math

from hogwarts_mud.engine.arbiter import Pending
from hogwarts_mud.engine.decision import PASS, Action
from hogwarts_mud.engine.events import Seat
from hogwarts_mud.engine.features import Advice, Advises, KeepsMarks
from hogwarts_mud.engine.record import Actor
from hogwarts_mud.engine.text import Offer
from hogwarts_mud.engine.witness import Witness
from hogwarts_mud.protocol.messages import Text
from hogwarts_mud.runtime.slices import Sliced
from hogwarts_mud.runtime.workers import FOR_PEOPLE
from hogwarts_mud.tables.seats import Occupant, TableSeat
from hogwarts_mud.tables.state import Phase
from hogwarts_mud.tables.table import Table
from hogwarts_mud.tables.tables import Tables
from hogwarts_mud.text.refusals import Illegal, Stale
from hogwarts_mud.text.style import marked, some_of
from hogwarts_mud.visits.visit import Visit

_SECONDS_TO_NOTICE = 2  # that a decision has closed
_SECONDS_TO_AGREE = 120  # to a pause


def _presiding_now(table: Table) -> TableSeat | None:
    seat = table.presiding_seat
    return seat if seat and table.sitting_in(seat) and not seat.stand_in else None


class Playing:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables

    async def submit(
        self,
        visit: Visit,
        table: Table,
        pending: Pending,
        action: Action,
        by: Actor,
        words_hidden: bool,
    ) -> None:
        match, attendee = table.match, table.attendees[visit.id]
        assert match
        decisions = match.decisions
        attendee.overtaken_at, attendee.timed_out = None, False
        try:
            await self._tables.runner(table).submit(visit, pending.id, action, by, words_hidden)
        except Stale:
            attendee.overtaken_at, attendee.timed_out = None, False  # this was the late line
            raise
        has_window = any(each.in_window for each in match.pending.values())
        if not pending.in_window and match.decisions == decisions and has_window:
            news = "Your move is held while the others have a chance to respond."
            table.visits.notify(visit, news)
        elif not (pending.in_window or match.pending or match.pauses or table.ended):
            table.visits.notify(visit, "Your move is held a moment, for the others' side answers.")

    def side_question(self, visit: Visit, table: Table) -> Pending:
        """The side question that their seat may answer, even if it was not put to them."""
        number = table.seats.number_of(table.require_seated(visit).id)
        if not table.match or (pending := table.match.side_pending.get(number)) is None:
            raise Stale("No question is open for a side answer from you.")
        return pending

    async def submit_side(
        self, visit: Visit, table: Table, pending: Pending, action: Action, words_hidden: bool
    ) -> None:
        """A pass skips the question for this person alone, and is not stored."""
        runner = self._tables.runner(table)
        if action == PASS:
            runner.updates.settle_side(visit, pending.id)
            runner.refresh()
            await runner.wait_for_jobs()
        else:
            await runner.submit_side(visit, pending.id, action, words_hidden)

    def bot_action(self, visit: Visit, table: Table, pending: Pending) -> Action:
        table.refuse_if_daily()
        number = table.seats.number_of(table.require_seated(visit).id)
        return self._tables.runner(table).jobs.bot_action(number, pending)

    def ask_again(self, visit: Visit, table: Table, offer: Offer | None = None) -> None:
        self._tables.runner(table).updates.ask_again(visit, offer)

    def refuse_if_late(self, visit: Visit, what: str) -> None:
        """Refuses the first line after a decision has closed by itself: it may be meant for it."""
        if (table := self._tables.playing_at(visit)) is None:
            return
        attendee = table.attendees[visit.id]
        overtaken, attendee.overtaken_at = attendee.overtaken_at, None
        timed_out, attendee.timed_out = attendee.timed_out, False
        if timed_out:
            raise Stale(f"Time ran out on the last list, so that {what} was not played.")
        if overtaken is not None and self._tables.clock.now() - overtaken < _SECONDS_TO_NOTICE:
            raise Stale(f"The last decision had just closed, so that {what} was not played.")

    async def advise(self, visit: Visit, table: Table, verb: str, rest: str) -> Text:
        """Works out a game's advice off the event loop, from what the visit has seen so far."""
        game, voice, ask, advisor = table.game, table.voice(visit), table.ask(visit), table.game
        assert table.match and isinstance(advisor, Advises)
        events = list(table.match.witnesses[voice.viewer].events)
        in_words = visit.preferences.in_words

        def work() -> Sliced[Advice]:
            witness = Witness(game, len(voice.names), voice.viewer)  # its own, as play goes on
            yield from witness.observe_in_slices(events)
            return (yield from advisor.advise(witness.view, ask, voice, verb, rest, in_words))

        lines, data = await FOR_PEOPLE.run(work())
        return Text(lines, asked_for=True, topic=verb if data else None, data=data)

    async def mark(self, visit: Visit, table: Table, typed: str) -> str:
        """Changes the player's own notes, and returns what to tell them."""
        assert isinstance(table.game, KeepsMarks)
        if table.ended or table.occupant(visit) is None:
            raise Illegal("Marks are for a game that you are playing.")
        async with self._tables.runner(table).changing() as state:
            own = state.seats.occupant(table.require_seated(visit).id)
            own.marks, news = table.game.mark(table.voice(visit), typed)
        return news

    async def resign(self, visit: Visit, table: Table) -> None:
        """Ends the game, if everyone else has given it up."""
        own = table.require_seated(visit)
        if all(each.gave_up for each in table.seats.people() if each.id != own.id):
            await self._tables.runner(table).abandon()

    def asking_to_pause(self, table: Table) -> list[Seat]:
        now, requests = self._tables.clock.now(), table.pause_requests
        return [number for number, at in requests.items() if now - at < _SECONDS_TO_AGREE]

    async def ask_to_pause(self, table: Table, own: Seat) -> None:
        """Pauses the game once every seat that has someone present has asked, or one presides."""
        if table.is_for_one:
            raise Illegal("This cannot be paused. If you `leave`, you are told how to come back.")
        requests = table.pause_requests
        requests[own] = self._tables.clock.now()
        agreed = set(self.asking_to_pause(table))
        others = [
            seat.name
            for number, seat in enumerate(table.seats, 1)
            if number not in agreed and table.sitting_in(seat) and not seat.stand_in
        ]
        if others and not (table.match and table.match.witnesses[own].view.presides(own)):
            wish = f"{table.names[own]} would like to pause."
            table.announce(marked(f"{wish} {some_of(others)}: `pause` to agree."))
            return
        async with self._tables.runner(table).changing() as state:
            people = {n for n, seat in enumerate(state.seats, 1) if not seat.played_by_bot}
            state.phase = Phase.PAUSED
            state.all_agreed_at = self._uptime_of(table) if people <= agreed else None
        requests.clear()
        who = seat.name if (seat := _presiding_now(table)) else "any player"
        table.announce(marked(f"The game is paused, until {who} types `unpause`."))

    async def unpause(self, visit: Visit, table: Table) -> None:
        if (seat := _presiding_now(table)) and seat is not table.seat(visit):
            raise Illegal(f"{seat.name} runs this game, and will `unpause` it.")
        async with self._tables.runner(table).changing() as state:
            if state.all_agreed_at is not None:
                state.moved_at += self._uptime_of(table) - state.all_agreed_at
            state.phase, state.all_agreed_at = Phase.PLAYING, None
        table.announce(marked(f"{visit.name} starts the game again."))

    async def take_seat_back(self, visit: Visit) -> None:
        """Takes the visit's seat back from its stand-in, if it has one."""
        table = self._tables.playing_at(visit)
        if table and (seat := table.seat(visit)) and seat.stand_in:
            async with self._tables.runner(table).changing() as state:
                state.seats.seat_of(table.require_seated(visit).id).take_back()
            table.remark(f"{seat.name} is back.")

    async def call_stand_in(self, table: Table, occupant: Occupant, at_once: bool) -> None:
        """Hands a seat that keeps the game waiting to a bot. `at_once` is for an empty seat."""
        table.refuse_if_daily()
        runner = self._tables.runner(table)
        async with runner.locked():
            number = table.seats.number_of(occupant.id)
            seat = table.seats.at(number)
            if seat.played_by_bot:
                raise Illegal(f"A bot is playing {seat.name}'s seat already.")
            if not at_once or table.sitting_in(seat):
                self._require_overdue(table, number)
            await runner.jobs.stand_in(number)
        await runner.wait_for_jobs()

    def seconds_until_overdue(self, table: Table, number: Seat) -> float | None:
        """How long until a bot can be called for the seat. None if no such time is running."""
        is_awaited = table.match and number in table.match.pending
        if not is_awaited or table.is_timed or table.phase == Phase.PAUSED:
            return None
        allowed = self._tables.settings.tables.stand_in_hours * 3600
        return max(0, allowed + table.state.moved_at - self._uptime_of(table))

    def _uptime_of(self, table: Table) -> float:
        return self._tables.runner(table).uptime.now()

    def _require_overdue(self, table: Table, number: Seat) -> None:
        name, hours = table.names[number], self._tables.settings.tables.stand_in_hours
        if table.is_timed:
            raise Illegal("This game has a clock, so a bot stands in by itself if need be.")
        if not table.match or number not in table.match.pending:
            raise Illegal(f"The game is not waiting for {name}.")
        if table.phase == Phase.PAUSED:
            raise Illegal("The game is paused, so it waits for nobody. `unpause` it first.")
        if seconds := self.seconds_until_overdue(table, number):
            left = math.ceil(seconds / 360) / 10
            raise Illegal(f"{name} has {hours:g} hours for a move, and {left} of them are left.")
