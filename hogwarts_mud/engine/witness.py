"""The one place where events are sorted by who may see them."""

from collections.abc import Iterable, Sequence

from hogwarts_mud.engine.events import Event, Viewer
from hogwarts_mud.engine.game import AnyGame, View
from hogwarts_mud.runtime.slices import Sliced

_SLICE = 50  # events


class Witness:
    """One viewer's events, in order, and the view that they fold into."""

    def __init__(self, game: AnyGame, seats: int, viewer: Viewer) -> None:
        self.viewer = viewer
        self.view: View = game.view(seats, viewer)
        self.events: list[Event] = []

    def observe(self, events: Iterable[Event]) -> None:
        for event in events:
            if event.seen_by(self.viewer):
                self.events.append(event)
                self.view.apply(event)

    def observe_in_slices(self, events: Sequence[Event]) -> Sliced[None]:
        for at in range(0, len(events), _SLICE):
            self.observe(events[at : at + _SLICE])
            yield
