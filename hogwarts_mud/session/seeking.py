"""Taking a session that has just been attached to the node that owns its table."""

from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

from hogwarts_mud.app.app import App
from hogwarts_mud.runtime.tasks import Tasks
from hogwarts_mud.session.journeys import Journeys
from hogwarts_mud.store.errors import StoreError
from hogwarts_mud.tables.places import Place
from hogwarts_mud.text.refusals import Illegal

_tasks = Tasks()


class Seeker(Protocol):
    closed: bool

    def move(self, node_id: str) -> None: ...


def seek_table(
    app: App, place: Place | None, journeys: Journeys, session: Seeker, stay: Callable[[], None]
) -> None:
    """Moves the session, or calls `stay`: if its table is here, has closed or cannot be reached."""
    if not (place and app.store.owners) or place.table < 0 or app.tables.get(place.table):
        stay()
        return
    table_id = place.table

    def again() -> None:
        if not session.closed:
            seek_table(app, place, journeys, session, stay)

    async def ask() -> None:
        try:
            way = await app.moves.way_to(table_id)
        except StoreError:
            app.moves.lookups.when_worth_asking(table_id, again)  # for as long as it is away
            return
        if session.closed:
            return
        with suppress(Illegal):
            if way and not app.tables.get(table_id):
                if node := journeys.next_step(way, app.clock.now()):
                    session.move(node)
                else:
                    app.moves.lookups.when_worth_asking(table_id, again)
                return
        stay()

    _tasks.spawn(ask())
