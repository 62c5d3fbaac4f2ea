"""One visit on any transport: lines come in, and messages go out to its client."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal, Protocol

from hogwarts_mud.app import arrivals
from hogwarts_mud.app.app import App
from hogwarts_mud.app.descriptions import back_in_the_room
from hogwarts_mud.app.moves import Elsewhere
from hogwarts_mud.app.resuming import Questions, Return, Standing
from hogwarts_mud.commands import dispatch
from hogwarts_mud.commands.completion import completions
from hogwarts_mud.protocol import messages as m
from hogwarts_mud.runtime.clock import Timer
from hogwarts_mud.session.keeping import Cursor, Keep, Keeper, Kept, KeptVisit, Rest
from hogwarts_mud.session.lines import LineQueue
from hogwarts_mud.session.outbox import Outbox, in_parts
from hogwarts_mud.session.seeking import seek_table
from hogwarts_mud.tables.listed import label_of
from hogwarts_mud.tables.places import Place, Told, told_to
from hogwarts_mud.visits.origin import Origin
from hogwarts_mud.visits.preferences import Preferences

_MOST_EARLY = 1000  # pieces of input that wait for a session to be carried on
_TELL_SECONDS, _GIVE_UP_SECONDS = 10, 120  # of waiting to be carried on
_WAITING = "The castle is waiting for its records. Stay connected, and you will carry on."
_GIVEN_UP = "The castle still cannot read its records. Please try again later."
_OF_A_MOVE = m.Happened, m.Asked, m.Closed, m.State, m.Changed  # these leave a visit as it is
_STARTED_AFRESH = "The server could not carry on your visit, so this is a new one. Sorry."


class Client(Protocol):
    """What a session needs of its transport. None of these may call back into the session."""

    def show(self, message: m.Message, is_own: bool) -> None:
        """Takes a message. If it `is_own`, the session asked for it, and pays for drawing it."""

    def interject(self, text: str) -> None:
        """Sends a line at once, though all else is held while the session `is_resuming`."""

    def lines_done(self) -> None:
        """Every line so far has been run and answered."""

    def close(self, failed: bool) -> None:
        """The session has ended. It has `failed` if it came with a command that was refused."""

    def move(self, node_id: str) -> None:
        """Hands the session over, and has that node take it up. This alone calls back."""


@dataclass(frozen=True)
class Entry:
    """How a session begins."""

    origin: Origin
    preferences: Preferences
    only_watches: bool = False
    command: str | None = None  # to run before any line
    stay: Literal["always", "command", "game", "replay"] = "always"  # until which of these ends


class Session:
    def __init__(
        self,
        app: App,
        client: Client,
        entry: Entry,
        keep: Keep | None = None,
        kept: Mapping[str, bytes] | None = None,
    ) -> None:
        """`keep` is for a link that outlasts this process, and `kept` is what it has so far."""
        self._app, self._client, self._entry = app, client, entry
        self.budget = app.budgets.take(entry.origin.address)
        self._outbox = Outbox(self._deliver, self.budget, app.low_priority, app.clock)
        self._keeper = keep and Keeper(keep, kept or {})
        found = Kept.read(kept, app) if kept else None
        if found and app.visits.has(found.visit.standing.visit.id):
            found = None
        self.is_resumed, self.was_handed_over = bool(found), bool(found and found.rest)
        self._told = found.cursor.told if found else Told()
        self._found = (kept or {}) if found else {}  # until it has been carried on
        self._passing = found.passing if found else None
        self._left_table = found.rest.left_table if found and found.rest else None
        self._early: list[Callable[[], None]] | None = [] if found else None
        self.has_arrived = self._has_news = self._was_in_a_password = False
        self._kept_at: object = None  # its table and role, or None if more may have changed
        if found:
            standing, questions = found.visit.standing, found.rest.questions if found.rest else None
            way_back = Return(app, standing, self._told, found.cursor.replay, questions)
            self.visit = way_back.take_name(self._send)
        else:
            start, how = app.castle.plan.start, (entry.preferences, entry.only_watches)
            self.visit = app.visits.add(start, entry.origin, *how, self._send)
            if not app.access.needs_an_account(entry.origin):
                app.visits.let_in(self.visit)
        tell = self._lines_done, self._move_for_a_line
        self._lines = LineQueue(app, self.visit, self.budget, self._outbox, *tell)
        if keep:
            app.moves.add(self.visit.id, self)
        self._is_one_command = self.input_ended = entry.stay == "command"
        self.closed = False
        self.heard_at = app.clock.now()
        self._idle_timer: Timer | None = None  # or the limit on resuming
        if found:
            tell_of_the_wait = partial(self._tell_of_the_wait, standing.place)
            self._idle_timer = app.clock.call_later(_TELL_SECONDS, tell_of_the_wait)
            self._restore(found)
            self._lines.wait_for_first()
            self._find_place(way_back, standing.place)
        else:
            self._lines.first(partial(self._arrive, afresh=bool(kept)))
        if entry.command is not None and not kept:
            is_too_long = len(entry.command) > app.settings.limits.line_length
            self._lines.add(None if is_too_long else entry.command)
        if not found:
            self._check_idle()

    @property
    def is_resuming(self) -> bool:
        """Whether it is not yet back where it was in the last process."""
        return self._early is not None and not self.closed

    @property
    def is_busy(self) -> bool:
        """Whether lines are waiting, or being run."""
        return self._lines.busy

    @property
    def has_lines(self) -> bool:
        return bool(self._lines.saved().lines)

    @property
    def has_backlog(self) -> bool:
        return not self._outbox.is_empty

    @property
    def masks_input(self) -> bool:
        return self._lines.masked

    def puts_off(self, taking_input: Callable[[], None]) -> bool:
        """If it `is_resuming`, it makes the call afterwards, and returns True."""
        if self._early is not None and len(self._early) < _MOST_EARLY:
            self._early.append(taking_input)
        return self._early is not None

    def puts_off_reading(self, piece: str | None, reading: Callable[[], None]) -> None:
        """As `puts_off`, for input that is to follow the session if it moves on meanwhile."""
        if self._passing and len(self._passing.unread) < _MOST_EARLY:
            self._passing.unread.append(piece)
        self.puts_off(reading)

    def take_unread(self) -> list[str | None]:
        """The input that another node put off. Call it at once, and read that first."""
        if self._passing is None:
            return []
        unread, self._passing.unread = self._passing.unread, []
        return unread

    def keep(self, in_a_password: bool = False) -> None:
        """Has the link keep what has changed. Call it with each write of all that was shown."""
        in_a_password |= self.masks_input
        is_stale = self._has_news or in_a_password != self._was_in_a_password
        if not (self._keeper and is_stale and self.has_arrived) or self.closed:
            return
        app, visit = self._app, self.visit
        self._has_news, self._was_in_a_password = False, in_a_password
        table, player = app.tables.of(visit), app.archive.replay_of(visit)
        if self._outbox.is_empty:
            self._told = told_to(table, visit) if table else Told()
        self._keeper.keep(Cursor(self._told, player.bookmark if player else None, in_a_password))
        if self._kept_at != (place := (visit.table, visit.role)):
            self._kept_at = place
            self._keeper.keep(KeptVisit(1, Standing.of(app, visit), self.input_ended))

    async def hold(self) -> None:
        """Starts no more lines, and waits for any that is running."""
        await self._lines.hold()

    def hand_over(self, write: Callable[[], object]) -> None:
        """Has the client `write` its last, keeps all the rest, and ends without a departure."""
        app, visit = self._app, self.visit
        if self._lines.running:
            self.refuse("The server cut that short. If it was not done, type it again.")
        self._outbox.flush()
        self._has_news, self._kept_at = True, None
        write()
        if self._keeper and self.has_arrived and not self.closed:
            rest = Questions.of(app, visit), self._lines.saved(), self.heard_at, self._left_table
            self._keeper.keep_rest(Rest(1, *rest), app.clock.now())
        elif self._keeper and self._passing and not self.closed:
            self._keeper.pass_on(self._found, self._passing, app.clock.now())
        self.closed = True
        self._lines.hand_over()
        app.moves.remove(visit.id)
        if self._idle_timer:
            self._idle_timer.cancel()
        app.archive.close_player(visit)
        app.operators.stop_checking_key(visit)

    def move(self, node_id: str) -> None:
        """Carries on at that node, and tells nobody."""
        if self.closed:
            return
        self._client.move(node_id)
        if self._left_table:
            self._app.seating.depart(self.visit)
        self.budget.release()
        arrivals.leave_for_another_node(self._app, self.visit)

    def note_input(self) -> None:
        self.heard_at = self._app.clock.now()

    def begin_line(self) -> None:
        self._lines.begin()

    def add_line(self, text: str | None) -> None:
        """Queues a line. None stands for one that was too long."""
        self._lines.add(text)

    def add_empty_line(self) -> None:
        if self._lines.drops_a_line or dispatch.takes_enter(self._app, self.visit):
            self._lines.add(dispatch.ENTER)

    def completions(self, before_cursor: str) -> dict[str, str]:
        return completions(self._app, self.visit, before_cursor)

    def refuse(self, why: str) -> None:
        self._lines.refuse(why)

    def refuse_flood(self, why: str) -> None:
        self._lines.refuse_flood(why)

    def end_of_input(self) -> None:
        """Closes the session once what has been sent is answered."""
        self.input_ended = True
        self._lines.work()

    def disconnected(self) -> None:
        if not self.closed:
            self.closed = True
            if self._idle_timer:
                self._idle_timer.cancel()
            self._outbox.clear()
            self._lines.stop(self._depart)

    def _restore(self, kept: Kept) -> None:
        self.input_ended = kept.visit.input_ended
        if kept.rest:
            self._lines.restore(kept.rest.lines)
            self.heard_at = kept.rest.heard_at
            return
        self._lines.note_loss(kept.cursor.in_a_password)
        if not (kept.visit.standing.place or self.visit.preferences.is_a_program):
            self.visit.guard_next_line()  # a `login` may have been lost on its way

    def _move_for_a_line(self, node_id: str) -> None:
        self._left_table = self.visit.table or self._left_table
        self.move(node_id)

    def _tell_of_the_wait(self, place: Place | None) -> None:
        def give_up() -> None:
            why, visit = _GIVEN_UP, self.visit
            if place and place.resume_code and not (visit.account or self._app.tables.of(visit)):
                why += f" If your game is still on, connect and type `resume {place.resume_code}`."
            self._app.dismiss(visit, why)

        self._client.interject(_WAITING)
        self._idle_timer = self._app.clock.call_later(_GIVE_UP_SECONDS - _TELL_SECONDS, give_up)

    def _find_place(self, way_back: Return, place: Place | None) -> None:
        if self._passing and not self.closed:
            stay = partial(self._take_place, way_back, place)
            seek_table(self._app, place, self._passing.journeys, self, stay)

    def _take_place(self, way_back: Return, place: Place | None) -> None:
        def carry_on() -> None:
            if not self.closed:
                self._lines.first(partial(self._carry_on, placed, way_back))

        async def wait_for_the_table() -> None:
            await asyncio.wait([placed])
            if placed.exception() or placed.result():
                app.adoption.when_going(self.visit.table, carry_on)
            else:
                again = partial(self._find_place, way_back, place)
                app.moves.lookups.when_worth_asking(place.table if place else 0, again)

        app = self._app
        placed = app.handover.expect(way_back.take_place())
        self._lines.prepare(wait_for_the_table())

    async def _carry_on(self, placed: Awaitable[bool], way_back: Return) -> None:
        on_screen = self._told.decision
        try:
            await placed
            await self._app.handover.over()
            if not self.closed:
                await way_back.catch_up()
        finally:
            if self._idle_timer:
                self._idle_timer.cancel()
            early, self._early = self._early or [], None
            self._found, self._passing = {}, None
            self.has_arrived = self._has_news = True
        if not self.closed:
            self._check_idle()
        with self._lines.typed_earlier(on_screen):
            for take_input in early:
                take_input()

    async def _arrive(self, afresh: bool) -> None:
        app, visit = self._app, self.visit
        await app.handover.over()
        try:
            await arrivals.arrive(app, visit, self._is_one_command)
        except Elsewhere:
            self._lines.settle_in_first()
        if not self.closed:  # it was not turned away
            app.visitors.arrive(visit, self._is_one_command)
        if not self._is_one_command:
            app.shutdown.warn(visit)
            app.backups.tell_of_failure(visit)
        if afresh:
            self._lines.note_loss(in_a_password=False)
            visit.guard_next_line()
            app.visits.notify(visit, _STARTED_AFRESH)
        self.has_arrived = self._has_news = True
        if self._is_one_command:
            self.keep()  # so that a crash does not have it run twice

    def _depart(self) -> None:
        self._app.moves.remove(self.visit.id)
        self._app.visitors.depart(self.visit)
        self.budget.release()
        arrivals.depart(self._app, self.visit, quietly=self._is_one_command)

    def _send(self, message: m.Message) -> None:
        if not self.closed:
            self._outbox.add(message if self.visit.preferences.is_a_program else in_parts(message))

    def _deliver(self, message: m.Message, asked_for: bool) -> None:
        self._client.show(message, asked_for or self._lines.running)
        if self._keeper:
            self._note_told(message)
        if isinstance(message, m.Farewell):
            self.visit.note_dismissal()
            self._close(message.refused)
        elif isinstance(message, m.Changed) and self._entry.stay == "game":
            self._lines.work()  # to see whether that game has ended

    def _note_told(self, message: m.Message) -> None:
        """Follows a backlog, during which the table's own count is ahead."""
        self._has_news = True
        if not isinstance(message, _OF_A_MOVE):
            self._kept_at = None
        match message:
            case m.Happened() if not self._app.archive.replay_of(self.visit):
                self._told = replace(self._told, events=message.seq)
            case m.AtTable(again=False):
                self._told, self._left_table = Told(), None

    def _lines_done(self) -> None:
        left, self._left_table = self._left_table, None
        if left and self.visit.table is None:  # the table that it came for has refused it
            back_in_the_room(self._app, self.visit, f"You are no longer at {label_of(left)}.")
        self._has_news, self._kept_at = True, None
        self._app.visitors.update(self.visit)
        self._app.visits.changed.emit(self.visit)
        table, stay = self._app.tables.of(self.visit), self._entry.stay
        if stay == "game":
            is_over = table is None or table.ended
        else:
            is_over = self.input_ended or (
                stay == "replay" and not self._app.archive.replay_of(self.visit)
            )
        if is_over:
            self._close()
        self._client.lines_done()

    def _close(self, refused: bool = False) -> None:
        if not self.closed:
            self.disconnected()
            failed = refused or not self._lines.last_was_done
            self._client.close(failed and self._entry.command is not None)

    def _check_idle(self) -> None:
        """Ends a session that has been silent too long, unless it watches a game being played."""
        clock, minutes = self._app.clock, self._app.settings.limits.idle_minutes
        table = self._app.tables.of(self.visit) if self.visit.role == "watching" else None
        if table and table.running and not table.is_deserted:
            self.note_input()
        left = self.heard_at + minutes * 60 - clock.now()
        if minutes and left > 0:
            self._idle_timer = clock.call_later(left, self._check_idle)
        elif minutes:
            self._app.dismiss(self.visit, f"You have been idle for {minutes:g} minutes.")
