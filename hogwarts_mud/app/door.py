"""What a stranger is told. A stranger is a visit that must log in, and is not in the castle yet."""

from typing import Literal, TypeAlias

from hogwarts_mud.app.app import App
from hogwarts_mud.moderation.sanctions import explained
from hogwarts_mud.protocol.messages import Farewell, Text
from hogwarts_mud.text.style import TITLE, Span, line, marked
from hogwarts_mud.visits.visit import Visit

Door: TypeAlias = Literal["banned", "accounts", "members"]
_SECONDS_TO_LOG_IN, _SECONDS_IF_BANNED = 300, 60
_ADVICE: dict[Door, str] = {
    "banned": "Guests from your address are banned. If you have an account, `login NAME`.",
    "accounts": "You need an account to come in: `login NAME`, or `register NAME` to make one.",
    "members": "Only members can come in: `login NAME`, or with an invitation `register NAME`.",
}
_NO_PASSWORDS = (
    "You need an account to come in, and this connection is not encrypted, so it takes no "
    "password. Connect by SSH or TLS, and log in or register there. To play from here, type `code` "
    "there, and `signin CODE` here."
)


def door_for(app: App, visit: Visit) -> Door | None:
    """What keeps the visit out, if anything does."""
    if not visit.must_log_in:
        return None
    if app.sanctions.on(visit, "ban") or not app.access.is_closed:
        return "banned"
    return "members" if app.access.needs_membership_codes else "accounts"


def door_advice(app: App, visit: Visit) -> str:
    door = door_for(app, visit) or "accounts"
    is_stuck = door != "banned" and not app.takes_passwords_from(visit.origin)
    return _NO_PASSWORDS if is_stuck else _ADVICE[door]


def greet_stranger(app: App, visit: Visit) -> None:
    rows = [line(Span(app.settings.server.name, TITLE)), marked(door_advice(app, visit))]
    if ban := app.sanctions.on(visit, "ban"):
        rows.append(line(f"The ban lasts {explained(ban)}"))
    app.visits.send(visit, Text(rows))


def keep_waiting(app: App, visit: Visit) -> None:
    """Gives the visit a while in which to log in, and nothing else."""
    ban, visit_id = app.sanctions.on(visit, "ban"), visit.id  # so that the timer holds no visit
    farewell = Farewell(line("You have not logged in. Connect again when you are ready."))
    if ban:
        farewell = Farewell(marked(f"You are banned {explained(ban)}"), refused=True)

    def time_is_up() -> None:
        if stranger := app.visits.strangers.get(visit_id):
            app.visits.send(stranger, farewell)

    app.visits.keep_out(visit)
    app.clock.call_later(_SECONDS_IF_BANNED if ban else _SECONDS_TO_LOG_IN, time_is_up)
