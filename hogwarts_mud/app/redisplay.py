"""Showing a visit its surroundings again, when its output has changed and so starts empty."""

from collections.abc import Iterator
from contextlib import contextmanager

from hogwarts_mud.app.app import App
from hogwarts_mud.app.descriptions import room_text
from hogwarts_mud.app.door import greet_stranger
from hogwarts_mud.protocol.messages import Changed
from hogwarts_mud.visits.visit import Visit


@contextmanager
def changing_preferences(app: App, visit: Visit) -> Iterator[None]:
    """Surrounds a change to the visit's preferences, which may give it another output."""
    before = visit.preferences.output_in_use
    yield
    app.visits.send(visit, Changed())
    if visit.preferences.output_in_use != before:
        show_again(app, visit)
    if table := app.tables.of(visit):
        app.tables.refresh(table)  # `autopass` and `autoshow` change what is due


def set_state(app: App, visit: Visit, on: bool) -> None:
    """Turns `state` objects on or off. On sends the components and the state afresh."""
    visit.preferences.choose("state", on)
    if on and (player := app.archive.replay_of(visit)):
        player.tell_state(afresh=True)
    elif on and (table := app.tables.of(visit)):
        app.tables.runner(table).updates.tell_state_again(visit)


def show_again(app: App, visit: Visit) -> None:
    table, player = app.tables.of(visit), app.archive.replay_of(visit)
    has_a_screen = visit.preferences.output_in_use == "screen"
    if table:
        app.tables.tell_again(table, visit)
    elif has_a_screen and visit.must_log_in:
        greet_stranger(app, visit)
    elif has_a_screen and player:
        player.jump(player.position)
    elif has_a_screen:
        app.visits.send(visit, room_text(app, visit, asked_for=False))
