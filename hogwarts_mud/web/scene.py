"""Where a person in a browser is, and what they are being asked, as data."""

import math
from typing import Any
from weakref import WeakKeyDictionary

from hogwarts_mud.app.app import App
from hogwarts_mud.engine.events import Seat
from hogwarts_mud.engine.text import Offer, Option
from hogwarts_mud.store.games import StoredGame
from hogwarts_mud.tables.seats import Seats
from hogwarts_mud.tables.side_wait import side_countdown
from hogwarts_mud.tables.table import Table
from hogwarts_mud.tables.wording import rating_news, seat_data, terms_data, way_in
from hogwarts_mud.text.names import PETS, TEAMS
from hogwarts_mud.visits.visit import Visit

_YES_OR_NO = (Option("yes", "Yes"), Option("no", "No"))
_SETTINGS = ("side", "autoshow", "autopass", "chat")
_kept_seats = WeakKeyDictionary[Table, tuple[Seats, int, list[dict[str, Any]]]]()


def scene(app: App, visit: Visit) -> dict[str, Any]:
    table, player, account = app.tables.of(visit), app.archive.replay_of(visit), visit.account
    return {
        "you": {
            "name": account.name if account else visit.name,
            "house": account.house if account else None,
            "only_watches": visit.only_watches,
            "must_log_in": visit.must_log_in,
            "settings": {key: getattr(visit.preferences, key) for key in _SETTINGS},
            "tells": visit.preferences.tells,
            "safe_talk": _safe_talk(app) if visit.safe_talk else None,
        },
        "table": _table(app, table, visit) if table else None,
        "replay": _replay(player.stored) if player else None,
    }


def _safe_talk(app: App) -> dict[str, Any]:
    """All that the person can say, and the names that they can choose from."""
    phrases, gestures = app.phrasebook.phrases.groups, app.phrasebook.gestures.in_order
    return {"phrases": phrases, "gestures": gestures, "pets": PETS, "teams": TEAMS}


def _replay(stored: StoredGame) -> dict[str, Any]:
    return {
        "id": stored.id,
        "game": stored.game.key,
        "ended": not stored.running,
        "watchable": stored.watchable,
    }


def _table(app: App, table: Table, visit: Visit) -> dict[str, Any]:
    seat, state, is_gathering = table.seat(visit), table.state, not table.started
    found, alone = terms_data(table, visit), table.seats.with_people == 1
    usual = {each.name: [each.default(state.rated, alone)] for each in table.game.adjustments}
    invitation = {"link": app.link_to(table, visit), "command": way_in(table)}
    return found | {
        "seats": _seats(app, table),
        "options": usual | found["options"],
        "only_alone": {
            each.name: each.when_alone
            for each in table.game.adjustments
            if each.when_alone and each.name not in state.adjustments
        },
        "started": table.started,
        "ended": table.ended,
        "timed": table.is_timed,
        "asking_to_pause": app.playing.asking_to_pause(table),
        "seat": table.seat_number(visit),
        "host": table.host.name if table.host else None,
        "is_host": table.is_host(visit),
        "host_presides": is_gathering and table.host_presides,
        "is_rematch": table.rematch_of is not None,
        "awaited": _awaited(app, table),
        "is_lesson": state.is_lesson,
        "is_daily": state.daily is not None,
        "rematch": _offer(app.tables.get(table.rematch)) if seat else None,
        "rating": rating_news(state) if is_gathering else None,
        "invitation": invitation if seat and table.takes_players else None,
    }


def _seats(app: App, table: Table) -> list[dict[str, Any]]:
    """Everyone at a table is sent the same, so it is kept until it may have changed."""
    seats, comings, found = _kept_seats.get(table, (None, 0, []))
    is_counting_hours = not table.is_timed and any(each["away"] for each in found)
    if seats is not table.seats or comings != table.comings_and_goings or is_counting_hours:
        found = [_seat(app, table, number) for number in table.names]
        _kept_seats[table] = table.seats, table.comings_and_goings, found
    return found


def _seat(app: App, table: Table, number: Seat) -> dict[str, Any]:
    seat = table.seats.at(number)
    is_away = not (seat.bot or table.sitting_in(seat))
    seconds = app.playing.seconds_until_overdue(table, number) if is_away else None
    return seat_data(seat) | {
        "options": dict(seat.adjustments),
        "away": is_away,
        "stand_in": seat.stand_in,
        "hours_left": None if seconds is None else math.ceil(seconds / 3600),
    }


def _awaited(app: App, table: Table) -> list[str]:
    """Those of the last game who have yet to answer this rematch."""
    visits = map(app.visits.get, table.rematch_of.awaits if table.rematch_of else ())
    return sorted(each.name for each in visits if each)


def _offer(rematch: Table | None) -> dict[str, str] | None:
    if rematch is None or rematch.started or rematch.ended or rematch.host is None:
        return None
    return {"from": rematch.host.name, "game": rematch.game.key}


def prompt_and_deadline(
    app: App, visit: Visit, password_words: str
) -> tuple[dict[str, Any] | None, float | None]:
    """What the person is to answer now, if anything, and when by the clock that closes."""
    if visit.password_prompt:
        return _prompt("password", Offer("Password", password_words, (), "")), None
    table = app.tables.of(visit)
    if table is None or (offer := table.offer(visit)) is None:
        return None, None
    if (pending := table.pending(visit)) is None:
        return (
            (_prompt("side", offer), side_countdown(table))
            if table.has_side_prompt(visit)
            else (None, None)
        )
    kind = "decision"
    if visit.confirmation and visit.confirmation.decision == pending.id:
        kind, offer = "confirm", Offer(offer.headline, visit.confirmation.warning, _YES_OR_NO, "")
    found = _prompt(kind, offer) | {"decision": pending.id, "window": pending.in_window}
    found["side"] = table.has_side_prompt(visit)
    return found, table.deadlines.get(pending.in_window)


def common_deadline(app: App, visit: Visit) -> float | None:
    """When time runs out for the whole table. In other games that could tell of a secret move."""
    table = app.tables.of(visit)
    return table.deadlines.get(False) if table and table.game.all_at_once else None


def _prompt(kind: str, offer: Offer) -> dict[str, Any]:
    return {
        "kind": kind,
        "decision": None,
        "window": False,
        "side": kind == "side",
        "question": offer.question,
        "options": [
            {"command": each.typed, "label": each.label, "key": each.key} for each in offer.options
        ],
        "free_text": offer.free_text or None,
    }
