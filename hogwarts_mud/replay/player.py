"""A stored game played back on the game's own screen. It folds events, and runs no rules."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, partial
from operator import attrgetter
from typing import NamedTuple

from hogwarts_mud.engine.events import ALL, PUBLIC, TurnBegan, Viewer
from hogwarts_mud.engine.panel import Panel, Space
from hogwarts_mud.engine.voice import Voice
from hogwarts_mud.engine.witness import Witness
from hogwarts_mud.protocol import messages as m
from hogwarts_mud.protocol.retelling import HiddenTypists, retell
from hogwarts_mud.protocol.snapshots import snapshot
from hogwarts_mud.replay.acts import acts_leading_to
from hogwarts_mud.runtime.clock import Clock, Timer
from hogwarts_mud.store.games import GameTimeline, StoredGame
from hogwarts_mud.text.dates import date_and_time
from hogwarts_mud.text.refusals import Illegal
from hogwarts_mud.text.style import FAINT, Line, Span, Style, line
from hogwarts_mud.visits.preferences import Preferences

SECONDS_A_STEP = 1.5
_STEPS_RETOLD = 12  # after a jump, enough to fill the log
_FOLDED_AT_ONCE = 50  # records


def talk_before(timeline: GameTimeline, step: int) -> list[Line]:
    """What was said between a record and the one before it; or, one past the last, after it."""
    times, talk = timeline.times, timeline.talk
    first = bisect_left(talk, times[step - 1], key=attrgetter("at")) if step else 0
    end = bisect_left(talk, times[step], key=attrgetter("at")) if step < len(times) else None
    return [
        line(
            Span(f"{date_and_time(said.at)} ", FAINT),
            Span(f"{said.name}: ", Style("cyan")),
            said.words,
        )
        for said in talk[first:end]
    ]


def tell_record(
    stored: StoredGame, index: int, witness: Witness, voice: Voice, hidden: HiddenTypists | None
) -> Iterator[m.Happened]:
    """Folds the witness's next record and gives its events, the first with who acted."""
    told = len(witness.events)
    witness.observe_record(stored.records[index])
    for happened in retell(stored.game, witness, voice, told, hidden):
        acted = acts_leading_to(stored, index, witness.viewer) if happened.seq == told + 1 else ()
        yield replace(happened, acted=acted) if acted else happened


def _stops(stored: StoredGame, viewer: Viewer) -> list[int]:
    return [position for position, each in enumerate(stored.records, 1) if each.shows(viewer)]


class Bookmark(NamedTuple):
    game: int
    viewer: Viewer
    position: int
    speed: float


class ReplayPlayer:
    def __init__(
        self,
        stored: StoredGame,
        viewer: Viewer,
        send: Callable[[m.Message], None],
        clock: Clock,
        timeline: GameTimeline | None,
        hidden: HiddenTypists | None,
        preferences: Preferences | None = None,
        shown: int = 0,
    ) -> None:
        """With `timeline` it shows times and table talk. So many records have been `shown`."""
        self.stored, self._send, self._clock = stored, send, clock
        self._timeline, self._hidden, self._preferences = timeline, hidden, preferences
        self._state_told: m.State | None = None
        self.names, self.verbs = stored.names, stored.game.text.verbs
        self._timer: Timer | None = None
        self._stops = cache(partial(_stops, stored))
        self.speed = 0.0
        self.position = 1  # records shown
        if not shown:
            self.look_as(viewer)
            return
        self.position, self._state_told = shown, m.State({})
        self._witness = Witness(stored.game, stored.opening.seats, viewer)
        for record in stored.records[:shown]:
            self._witness.observe_record(record)

    @property
    def bookmark(self) -> Bookmark:
        return Bookmark(self.stored.id, self._witness.viewer, self.position, self.speed)

    @property
    def at_the_end(self) -> bool:
        return self.position == len(self.stored.records)

    @property
    def _voice(self) -> Voice:
        return self.stored.voice(self._witness.viewer)

    @property
    def title(self) -> str:
        viewer = self._witness.viewer
        who = {PUBLIC: "public view", ALL: "every secret"}.get(str(viewer))
        seen = who or f"as {self._voice.shown(int(viewer))}"
        return f"Replay {self.stored.id} · round {self._witness.view.round} · {seen}"

    @property
    def status(self) -> str:
        when = (
            f"{date_and_time(self._timeline.times[self.position - 1])[5:]} "
            if self._timeline
            else ""
        )
        playing = f" at {self.speed:g}x" if self.speed else ""
        return f"{when}{self.position}/{len(self.stored.records)}{playing}"

    def panel(self, space: Space) -> Panel:
        return self.stored.game.text.panel(self._witness.view, None, self._voice, space)

    def report(self, topic: str) -> list[Line]:
        return self.stored.game.text.report(self._witness.view, None, self._voice, topic)

    def look_as(self, viewer: Viewer) -> None:
        self._rebuild(viewer, self.position)

    def jump(self, position: int) -> None:
        if not 1 <= position <= len(self.stored.records):
            raise Illegal(f"This game has positions 1 to {len(self.stored.records)}.")
        self._rebuild(self._witness.viewer, position)

    def jump_to_round(self, number: int) -> None:
        rounds = [
            (event.round, position)
            for position, record in enumerate(self.stored.records, 1)
            for event in record.events
            if isinstance(event, TurnBegan)
        ]
        if not 1 <= number <= rounds[-1][0]:
            raise Illegal(f"This game has rounds 1 to {rounds[-1][0]}.")
        self.jump(next(position for each, position in rounds if each == number))

    def step(self, steps: int) -> None:
        """Moves on, or back. Records that show this viewer nothing are not counted."""
        stops = self._stops(self._witness.viewer)
        now = bisect_right(stops, self.position) - 1
        goal = stops[min(max(now + steps, 0), len(stops) - 1)]
        if now + steps >= len(stops) - 1:
            goal = len(self.stored.records)
        if self.position <= goal <= self.position + _STEPS_RETOLD:
            self._tell_up_to(goal)
        else:
            self.jump(goal)

    def play(self, speed: float) -> None:
        """Steps on by itself at that speed. 0 stops it."""
        if self._timer:
            self._timer.cancel()
        self.speed = 0 if self.at_the_end else speed
        self._timer = (
            self._clock.call_later(SECONDS_A_STEP / speed, self._tick) if self.speed else None
        )
        self.tell_state()
        self._send(m.Changed())

    def tell_state(self, afresh: bool = False) -> None:
        """Sends the state if it is wanted and has changed, and the components before the first."""
        if not (self._preferences and self._preferences.state):
            return
        game, witness = self.stored.game, self._witness
        if afresh or self._state_told is None:
            self._send(m.Components(game.key, game.components()))
        replay = {
            "viewer": witness.viewer,
            "position": self.position,
            "length": len(self.stored.records),
            "speed": self.speed,
        }
        state = snapshot(game, witness, self._voice, self.stored.id, self.title, replay=replay)
        if afresh or state != self._state_told:
            self._state_told = state
            self._send(state)

    def _tick(self) -> None:
        self.step(1)
        self.play(self.speed)

    def _rebuild(self, viewer: Viewer, position: int) -> None:
        """Folds the game afresh. A long fold is a backlog, and the old view stays meanwhile."""
        if position > _FOLDED_AT_ONCE:
            self._send(m.Backlog(self._fold(viewer, position)))
        else:
            list(self._fold(viewer, position))

    def _fold(self, viewer: Viewer, position: int) -> Iterator[m.Message]:
        witness = Witness(self.stored.game, self.stored.opening.seats, viewer)
        start = max(position - _STEPS_RETOLD, 0)
        for number, record in enumerate(self.stored.records[:start], 1):
            witness.observe_record(record)
            if number % _FOLDED_AT_ONCE == 0:
                yield m.Changed()
        self._witness, self.position = witness, start
        self._send(m.Rewound())
        self._tell_up_to(position)

    def _tell_up_to(self, position: int) -> None:
        for index in range(self.position, position):
            self._say(index)
            self.position += 1
            for happened in tell_record(
                self.stored, index, self._witness, self._voice, self._hidden
            ):
                self._send(happened)
            if self.at_the_end:
                self._say(self.position)
        self.tell_state()
        self._send(m.Changed())

    def _say(self, step: int) -> None:
        if self._timeline and (lines := talk_before(self._timeline, step)):
            self._send(m.Text(lines))
