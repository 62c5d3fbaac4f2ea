"""Closing a running server to all but its members, and opening it again."""

from hogwarts_mud.app.app import App
from hogwarts_mud.app.arrivals import come_in
from hogwarts_mud.protocol.messages import Changed
from hogwarts_mud.visits.visit import Visit

_SORRY = "Sorry: the castle is open only to its members for now. Do come back later."


async def set_lockdown(app: App, operator: Visit, on: bool) -> int:
    """Returns the number of guests and spectators who were put out."""
    await app.access.set_lockdown(operator, on)
    guests = [v for v in app.visits if not v.account and app.access.needs_an_account(v.origin)]
    for guest in guests:
        app.dismiss(guest, _SORRY)
    for stranger in list(app.visits.strangers.values()):
        if app.access.is_closed or app.sanctions.on(stranger, "ban"):
            app.visits.send(stranger, Changed())  # a page's form may differ now
        else:
            app.visits.let_in(stranger)
            come_in(app, stranger)
    return len(guests)
