"""Where a person in a browser is, and what they are being asked, as data."""

from typing import Any

from hogwarts_mud.app.app import App
from hogwarts_mud.engine.text import Offer, Option
from hogwarts_mud.store.games import StoredGame
from hogwarts_mud.tables.side_wait import side_countdown
from hogwarts_mud.tables.table import Table
from hogwarts_mud.tables.wording import rating_news, table_data, way_in
from hogwarts_mud.visits.visit import Visit

_YES_OR_NO = (Option("yes", "Yes"), Option("no", "No"))
_SETTINGS = ("side", "autoshow", "autopass", "chat")


def scene(app: App, visit: Visit) -> dict[str, Any]:
    table, player, account = app.tables.of(visit), app.archive.replay_of(visit), visit.account
    return {
        "you": {
            "name": account.name if account else visit.name,
            "house": account.house if account else None,
            "only_watches": visit.only_watches,
            "must_log_in": visit.must_log_in,
            "settings": {key: getattr(visit.preferences, key) for key in _SETTINGS},
        },
        "table": _table(app, table, visit) if table else None,
        "replay": _replay(player.stored) if player else None,
    }


def _replay(stored: StoredGame) -> dict[str, Any]:
    return {"id": stored.id, "game": stored.game.key, "ended": not stored.running}


def _table(app: App, table: Table, visit: Visit) -> dict[str, Any]:
    seat, state, is_gathering = table.seat(visit), table.state, not table.started
    found = table_data(table, visit)
    for data, each in zip(found["seats"], table.seats, strict=True):
        data["options"] = dict(each.adjustments)
        data["away"] = not (each.bot or table.sitting_in(each))
        data["stand_in"] = each.stand_in
    alone = table.seats.with_people == 1
    usual = {each.name: [each.default(state.rated, alone)] for each in table.game.adjustments}
    invitation = {"link": app.link_to(table, visit), "command": way_in(table)}
    return found | {
        "options": usual | found["options"],
        "started": table.started,
        "ended": table.ended,
        "timed": table.is_timed,
        "asking_to_pause": app.playing.asking_to_pause(table),
        "seat": table.seat_number(visit),
        "host": table.host.name if table.host else None,
        "is_host": table.is_host(visit),
        "is_rematch": table.rematch_of is not None,
        "is_lesson": state.is_lesson,
        "rematch": _offer(app.tables.get(table.rematch)) if seat else None,
        "rating": rating_news(state) if is_gathering else None,
        "invitation": invitation if seat and is_gathering else None,
    }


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
