"""Closing a running server to all but its members, and opening it again."""

from dataclasses import dataclass

from hogwarts_mud.app.app import App
from hogwarts_mud.app.arrivals import come_in
from hogwarts_mud.protocol.messages import Changed
from hogwarts_mud.visits.visit import Visit

_SORRY = "Sorry: the castle is open only to its members for now. Do come back later."


@dataclass
class LockdownChanged:
    """The store says how."""


async def set_lockdown(app: App, operator: Visit, on: bool) -> int:
    """Returns the number of guests and spectators who were put out."""
    await app.access.set_lockdown(operator, on)
    app.bus.publish(LockdownChanged())
    return enforce(app)


def put_out(app: App, guest: Visit) -> None:
    app.dismiss(guest, _SORRY)


def enforce(app: App) -> int:
    """Each node does so for its own visits."""
    guests = [v for v in app.visits if not v.account and app.access.needs_an_account(v.origin)]
    for guest in app.visits.here(guests):
        put_out(app, guest)
    for stranger in app.visits.here(app.visits.strangers.values()):
        if app.access.is_closed or app.sanctions.on(stranger, "ban"):
            app.visits.send(stranger, Changed())  # a page's form may differ now
        else:
            app.visits.let_in(stranger)
            come_in(app, stranger)
    return len(guests)
