"""The pages that can be linked to."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from aiohttp import web
from jinja2 import Environment, PackageLoader, StrictUndefined

from hogwarts_mud.app.app import App
from hogwarts_mud.app.arrivals import proved_account
from hogwarts_mud.app.standings import house_cup, latest_games, leaders, outcome, shown_account
from hogwarts_mud.engine.game import for_company
from hogwarts_mud.moderation.sanctions import explained
from hogwarts_mud.store.accounts import Account
from hogwarts_mud.text.dates import day
from hogwarts_mud.text.programs import labelled
from hogwarts_mud.text.refusals import Illegal
from hogwarts_mud.text.style import counted, listed
from hogwarts_mud.web.assets import SHARED, Assets
from hogwarts_mud.web.visitors import ORIGIN, unlisted_guest

_ID = r"{id:[0-9]{1,9}}"
_NAME = r"{name:[^/]{1,200}}"
_WATCHING = ("/watch", "/watch/bots", "/watch/bots/{game:[a-z]{1,20}}")
_FILTERS = (counted, day, labelled, listed, outcome)
_Values = Callable[[web.Request, Account | None], Awaitable[dict[str, Any]]]


class Pages:
    def __init__(self, app: App, assets: Assets) -> None:
        self._app = app
        self._templates = Environment(
            loader=PackageLoader("hogwarts_mud.web"),
            autoescape=True,
            undefined=StrictUndefined,
            auto_reload=False,
        )
        self._templates.globals |= {
            "version": assets.version,
            "server_name": app.settings.server.name,
            "access": app.access,
            "asset": lambda name: assets.url(f"{SHARED}/{name}"),
            "styles": assets.urls(SHARED, ".css"),
            "modules": assets.urls(SHARED, ".js"),
            "titles": {key: game.title for key, game in app.games.items()},
        }
        self._templates.filters |= {each.__name__: each for each in _FILTERS}

    def routes(self) -> list[web.RouteDef]:
        played = ("/", f"/join/{_ID}", f"/watch/{_ID}", f"/game/{_ID}", *_WATCHING)
        board = partial(self._read, "leaderboard.html", self._leaderboard)
        return [
            *(web.get(path, self._play) for path in played),
            web.get(f"/player/{_NAME}", partial(self._read, "player.html", self._player)),
            *(web.get(path, board) for path in ("/leaderboard", "/leaderboard/programs")),
            web.get("/cup", partial(self._read, "cup.html", self._cup)),
        ]

    def refusal(self, status: int, why: str) -> web.Response:
        return self._render("refusal.html", status, why=why)

    async def _play(self, request: web.Request) -> web.Response:
        """The one page that plays, watches and replays. All that it shows comes over its socket."""
        return self._render("play.html", is_invitation=request.path.startswith("/join/"))

    async def _read(self, template: str, values: _Values, request: web.Request) -> web.Response:
        """A page for reading. Its reader is let in, or turned away, as a spectator would be."""
        guest = unlisted_guest(request[ORIGIN])
        account = await proved_account(self._app, guest)
        if bans := self._app.sanctions.bans_on_arrival(guest, account):
            return self.refusal(403, f"You are banned {explained(bans[0])}")
        if self._app.access.is_closed and not account:
            return self._render("closed.html", 403)
        try:
            return self._render(template, you=account, **await values(request, account))
        except Illegal as refusal:
            return self.refusal(404, str(refusal))

    async def _player(self, request: web.Request, reader: Account | None) -> dict[str, Any]:
        account = await shown_account(self._app, request.match_info["name"], request[ORIGIN])
        if account is None:
            raise Illegal(
                "There is no page for that name. Only accounts have pages: guests do not."
            )
        reader_id = reader.id if reader else None
        standings = await self._app.store.standings_of(account.id)
        finds = await self._app.store.finds_of(account.id)
        return {
            "badges": self._app.castle.lore.badges(finds),
            "class_points": await self._app.store.class_points(account.id),
            "dailies": await self._app.dailies.records(account.id),
            "player": account,
            "standings": {each.game: each for each in standings},
            "history": await latest_games(self._app, account, None, reader_id, request[ORIGIN]),
        }

    async def _leaderboard(self, request: web.Request, reader: Account | None) -> dict[str, Any]:
        games, programs = list(for_company(self._app.games)), request.path.endswith("/programs")
        return {"leaders": await leaders(self._app, games, programs), "programs": programs}

    async def _cup(self, request: web.Request, reader: Account | None) -> dict[str, Any]:
        return {"cup": await house_cup(self._app)}

    def _render(self, template: str, status: int = 200, **values: Any) -> web.Response:
        text = self._templates.get_template(template).render(values)
        return web.Response(status=status, text=text, content_type="text/html")
