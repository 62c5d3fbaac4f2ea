"""The room, the company and the open tables, kept current on every page that shows the castle."""

from collections.abc import Callable
from heapq import nsmallest
from itertools import islice
from typing import Any

from hogwarts_mud.app.app import App
from hogwarts_mud.app.descriptions import room_contents, tables_for
from hogwarts_mud.runtime.clock import Timer
from hogwarts_mud.tables.wording import table_data
from hogwarts_mud.text.programs import label_data
from hogwarts_mud.visits.origin import Origin
from hogwarts_mud.visits.visit import Visit
from hogwarts_mud.web.visitors import unlisted_guest

_REFRESH_SECONDS = 2
_MOST_PEOPLE, _MOST_TABLES = 20, 20


class CastleFeed:
    """The public tables are listed once for everyone, so a refresh costs no more with a crowd."""

    def __init__(self, app: App) -> None:
        self._app, self._stranger = app, unlisted_guest(Origin())
        self._pages: dict[int, tuple[Visit, Callable[[], None]]] = {}
        self._public: list[dict[str, Any]] = []
        self._count = 0  # of public tables
        self._timer: Timer | None = None

    def subscribe(self, visit: Visit, refresh: Callable[[], None]) -> None:
        """Has `refresh` called now and then, while the visit is shown the castle."""
        self._pages[visit.id] = visit, refresh
        if self._timer is None:
            self._refresh()

    def unsubscribe(self, visit: Visit) -> None:
        self._pages.pop(visit.id, None)
        if self._timer and not self._pages:
            self._timer.cancel()
            self._timer = None

    def shows_to(self, visit: Visit) -> bool:
        """A gathering table has it too, for whom to invite."""
        table = self._app.tables.of(visit)
        is_busy = (table and table.started) or self._app.archive.replay_of(visit)
        return not (is_busy or visit.must_log_in)

    def view_for(self, visit: Visit) -> dict[str, Any]:
        app, room = self._app, self._app.castle.room_of(visit)
        company = () if visit.only_watches else app.visits.in_room(visit.room)
        others = (each for each in company if each is not visit)
        kept = [table for table, _ in app.tables.seats_of(visit.account_id)]
        invited = filter(None, map(app.tables.find, visit.invitations.values()))
        own = {
            table.id: table_data(table, visit)
            for table in (*kept, *invited)
            if table.shows_to(visit) and not table.ended
        }
        public = [each for each in self._public if each["id"] not in own]
        if visit.safe_talk:
            tables = filter(None, (app.tables.find(each["id"]) for each in public))
            public = [table_data(each, self._stranger) for each in tables if each.shows_to(visit)]
        return {
            "room": {
                "id": visit.room,
                "name": room.title,
                "description": room.description,
                **room_contents(app, visit),
            },
            "people": [
                {"name": each.name, "house": each.account.house if each.account else None}
                | label_data(each.program)
                for each in islice(others, _MOST_PEOPLE)
            ],
            "people_count": max(len(company) - 1, 0),
            "tables": [*own.values(), *public],
            "tables_count": self._count,
        }

    def _refresh(self) -> None:
        self._timer = self._app.clock.call_later(_REFRESH_SECONDS, self._refresh)
        public = list(tables_for(self._app, self._stranger))
        first = nsmallest(_MOST_TABLES, public, key=lambda each: (each.is_deserted, each.started))
        self._public = [table_data(table, self._stranger) for table in first]
        self._count = len(public)
        for visit, refresh in self._pages.values():
            if self.shows_to(visit):
                refresh()
