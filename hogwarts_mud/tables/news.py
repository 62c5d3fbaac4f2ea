"""Who is updated after a change to a table, and when. `Updates` says with what."""

from collections.abc import Callable

from hogwarts_mud.runtime.clock import Clock
from hogwarts_mud.tables.state import TableState
from hogwarts_mud.tables.table import Table
from hogwarts_mud.tables.updates import Updates
from hogwarts_mud.visits.visit import Visit

_CROWD_SECONDS = 2  # for which a crowd's news of comings and goings is saved up


class News:
    def __init__(self, table: Table, updates: Updates, clock: Clock) -> None:
        self._table, self._updates, self._clock = table, updates, clock
        self._crowd_knows: object = None  # the stage of the game that a crowd was last told of
        self._crowd_is_behind = False
        self._in_doubt: dict[int, object] = {}  # by visit, the prompts whose answer was not saved

    def send(self, before: TableState | None, later: Callable[[], None]) -> None:
        """With no `before`, spectators have none. `later` is to call `update_the_crowd`."""
        table, match = self._table, self._table.match
        if before and before is not table.state:
            self._updates.tell_of_terms(before)
        stage = table.phase, table.game, match and match.steps
        if table.is_crowded and stage == self._crowd_knows:
            self._updates.update_those_who_cannot_wait()
            if not self._crowd_is_behind:
                self._crowd_is_behind = True
                self._clock.call_later(_CROWD_SECONDS, later)
            return
        self._crowd_knows = stage
        self._updates.update_players()
        if before:
            self._updates.update_spectators()

    def update_the_crowd(self) -> None:
        self._crowd_is_behind = False
        self._updates.update_players()
        self._updates.update_spectators()

    def note_unsaved(self, visit: Visit) -> None:
        if attendee := self._table.attendees.get(visit.id):
            self._in_doubt[visit.id] = attendee.asked, attendee.side.shown

    def ask_the_unsaved_again(self) -> None:
        """An answer that landed after all has closed its prompt, and so is not asked for."""
        in_doubt, self._in_doubt = self._in_doubt, {}
        for attendee in filter(None, map(self._table.attendees.get, in_doubt)):
            self._updates.update(visit := attendee.visit)
            if in_doubt[visit.id] == (attendee.asked, attendee.side.shown):
                self._updates.ask_again(visit)
