"""The one place where events are sorted by who may see them."""

from collections.abc import Iterable, Sequence

from hogwarts_mud.engine.events import Event, Seat, Viewer
from hogwarts_mud.engine.game import AnyGame
from hogwarts_mud.engine.record import Record, Typist
from hogwarts_mud.engine.view import View
from hogwarts_mud.runtime.slices import Sliced

_SLICE = 50  # events


class Witness:
    """One viewer's events, in order, and the view that is built from them."""

    def __init__(self, game: AnyGame, seats: int, viewer: Viewer) -> None:
        self.viewer = viewer
        self.view: View = game.view(seats, viewer)
        self.events: list[Event] = []
        self.typists: dict[int, Typist | None] = {}  # by the event's number, counted from 1
        self._last_typists: dict[Seat, Typist | None] = {}  # an action's events may come later
        self._listed: tuple[str, ...] = ()

    def observe_record(self, record: Record) -> None:
        for answer in record.answers:
            self._last_typists[answer.seat] = record.typist
        self.observe(record.events)

    def observe(self, events: Iterable[Event]) -> None:
        for event in events:
            if event.seen_by(self.viewer):
                self.events.append(event)
                self.view.apply(event)
                self._listed = event.listed_words or self._listed
                if event.typed_by and not event.is_picked_from(self._listed):
                    self.typists[len(self.events)] = self._last_typists.get(event.typed_by)

    def observe_in_slices(self, events: Sequence[Event]) -> Sliced[None]:
        for at in range(0, len(events), _SLICE):
            self.observe(events[at : at + _SLICE])
            yield
