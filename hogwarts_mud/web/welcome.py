"""The first object that a page is sent: what the server offers, for its forms and its map."""

from typing import Any

from hogwarts_mud.app.app import App
from hogwarts_mud.app.door import Door
from hogwarts_mud.castle.floor_plan import positions
from hogwarts_mud.engine.features import AsksQuestions, Reviews, Teaches
from hogwarts_mud.engine.game import AnyGame
from hogwarts_mud.settings.config import Paces
from hogwarts_mud.tables.exhibitions import playable_by_bots
from hogwarts_mud.visits.origin import Origin
from hogwarts_mud.web.assets import SHARED, Assets, folder_of


def welcome(app: App, assets: Assets, origin: Origin, door: Door | None) -> dict[str, Any]:
    """One who is kept at the `door` is told nothing of what is behind it."""
    plan, usual, paces = app.castle.plan, app.settings.tables, app.settings.paces
    places = {room: place for place, room in positions(plan).items()}
    outside = {
        "type": "welcome",
        "version": assets.version,
        "name": app.settings.server.name,
        "door": door,
        "takes_passwords": app.takes_passwords_from(origin),
        "line_length": app.settings.limits.line_length,
    }
    if door:
        return outside
    return outside | {
        "motd": app.settings.server.motd,
        "games": [_game(game, assets) for game in app.games.values()],
        "paces": {name: paces.named(name).model_dump() for name in Paces.model_fields},
        "usual": {"pace": usual.pace, "bots": usual.bots, "level": usual.level},
        "gestures": list(app.phrasebook.gesture_named),
        "rooms": [
            {
                "id": key,
                "name": room.name,
                "label": room.label,
                "place": places.get(key),
                "exits": room.exits,
            }
            for key, room in plan.rooms.items()
        ],
    }


def _game(game: AnyGame, assets: Assets) -> dict[str, Any]:
    folder = folder_of(game)
    covers = assets.urls(folder, "/cover.svg") or [assets.url(f"{SHARED}/castle.svg")]
    board = {
        "module": assets.url(f"{folder}/board.js"),
        "preload": assets.urls(folder, ".js"),
        "styles": assets.urls(folder, ".css"),
    }
    return {
        "key": game.key,
        "title": game.title,
        "is_solo": game.is_solo,
        "briefing": game.text.briefing,
        "seats": [game.seats[0], game.seats[-1]],
        "levels": game.levels,
        "options": [
            {
                "name": each.name,
                "purpose": each.purpose,
                "values": each.values,
                "meanings": dict(each.meanings),
                "per_seat": each.per_seat,
                "usual": None if each.when_rated or each.when_alone else each.usual,
            }
            for each in game.adjustments
        ],
        "has_tutorial": isinstance(game, Teaches),
        "bots_play": bool(playable_by_bots({game.key: game})),
        "has_review": isinstance(game, Reviews),
        "all_at_once": game.all_at_once,
        "takes_packs": isinstance(game, AsksQuestions),
        "cover": covers[0],
        "board": board if game.web_folder else None,
    }
