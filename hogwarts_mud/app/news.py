"""What is new, for one who has just arrived or logged in."""

from contextlib import suppress

from hogwarts_mud.app import owls
from hogwarts_mud.app.app import App
from hogwarts_mud.daily import wording
from hogwarts_mud.protocol.messages import Text
from hogwarts_mud.store.errors import StoreError
from hogwarts_mud.text.style import listed, marked
from hogwarts_mud.visits.visit import Visit

_MOST_SEATS = 3


async def tell_news(app: App, visit: Visit) -> None:
    """One who has a seat at a table hears only of owls."""
    if visit.only_watches:
        return
    table = app.tables.of(visit)
    with suppress(StoreError):  # it will keep
        report = await app.dailies.report(visit, app.dailies.today)  # which claims a guest's try
        if table and table.occupant(visit) and not table.ended:
            await owls.announce(app, visit)
            return
        count = await owls.count_new(app, visit)
        seats = [t.id for t, _ in app.tables.seats_of(visit.account_id) if t.running]
        own = [owls.waiting_words(count)] if count else []
        if ways := listed((f"`resume {each}`" for each in seats[:_MOST_SEATS]), "or"):
            own.append(f"A game waits for you: {ways}.")
        rows = [marked(row) for row in (wording.news(report, visit), " ".join(own)) if row]
        data = {"daily": wording.as_data(report, visit, app.settings.server), "owls": count}
        app.visits.send(visit, Text(rows, topic="news", data=data | {"tables": seats}))
