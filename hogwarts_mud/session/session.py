"""One visit on any transport: lines come in, and messages go out to its client."""

from dataclasses import dataclass
from typing import Literal, Protocol

from hogwarts_mud.app import arrivals
from hogwarts_mud.app.app import App
from hogwarts_mud.commands import dispatch
from hogwarts_mud.commands.completion import completions
from hogwarts_mud.protocol import messages as m
from hogwarts_mud.runtime.clock import Timer
from hogwarts_mud.session.lines import LineQueue
from hogwarts_mud.session.outbox import Outbox, in_parts
from hogwarts_mud.visits.origin import Origin
from hogwarts_mud.visits.preferences import Preferences


class Client(Protocol):
    """What a session needs of its transport. None of these may call back into the session."""

    def show(self, message: m.Message, is_own: bool) -> None:
        """Takes a message. If it `is_own`, the session asked for it, and pays for drawing it."""

    def lines_done(self) -> None:
        """Every line so far has been run and answered."""

    def close(self, failed: bool) -> None:
        """The session has ended. It has `failed` if it came with a command that was refused."""


@dataclass(frozen=True)
class Entry:
    """How a session begins."""

    origin: Origin
    preferences: Preferences
    only_watches: bool = False
    command: str | None = None  # to run before any line
    stay: Literal["always", "command", "game", "replay"] = "always"  # until which of these ends


class Session:
    def __init__(self, app: App, client: Client, entry: Entry) -> None:
        self._app, self._client, self._entry = app, client, entry
        self.budget = app.budgets.take(entry.origin.address)
        self._outbox = Outbox(self._deliver, self.budget, app.low_priority, app.clock)
        self.visit = app.visits.add(
            app.castle.plan.start, entry.origin, entry.preferences, entry.only_watches, self._send
        )
        if not app.access.needs_an_account(entry.origin):
            app.visits.let_in(self.visit)
        self._lines = LineQueue(app, self.visit, self.budget, self._outbox, self._lines_done)
        self._is_one_command = self.input_ended = entry.stay == "command"
        self.closed = False
        self.heard_at = app.clock.now()
        self._idle_timer: Timer | None = None
        self._check_idle()
        self._lines.first(self._arrive)
        if entry.command is not None:
            is_too_long = len(entry.command) > app.settings.limits.line_length
            self._lines.add(None if is_too_long else entry.command)

    @property
    def is_busy(self) -> bool:
        """Whether lines are waiting, or being run."""
        return self._lines.busy

    @property
    def has_backlog(self) -> bool:
        return not self._outbox.is_empty

    @property
    def masks_input(self) -> bool:
        return self._lines.masked

    def note_input(self) -> None:
        self.heard_at = self._app.clock.now()

    def begin_line(self) -> None:
        self._lines.begin()

    def add_line(self, text: str | None) -> None:
        """Queues a line. None stands for one that was too long."""
        self._lines.add(text)

    def add_empty_line(self) -> None:
        if dispatch.takes_enter(self._app, self.visit):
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

    async def _arrive(self) -> None:
        app, visit = self._app, self.visit
        await arrivals.arrive(app, visit, self._is_one_command)
        if not self.closed:  # it was not turned away
            app.visitors.arrive(visit, self._is_one_command)
        if not self._is_one_command:
            app.shutdown.warn(visit)
            app.backups.tell_of_failure(visit)

    def _depart(self) -> None:
        self._app.visitors.depart(self.visit)
        self.budget.release()
        arrivals.depart(self._app, self.visit, quietly=self._is_one_command)

    def _send(self, message: m.Message) -> None:
        if not self.closed:
            self._outbox.add(message if self.visit.preferences.is_a_program else in_parts(message))

    def _deliver(self, message: m.Message, asked_for: bool) -> None:
        self._client.show(message, asked_for or self._lines.running)
        if isinstance(message, m.Farewell):
            self.visit.note_dismissal()
            self._close(message.refused)
        elif isinstance(message, m.Changed) and self._entry.stay == "game":
            self._lines.work()  # to see whether that game has ended

    def _lines_done(self) -> None:
        self._app.visitors.update(self.visit)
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
