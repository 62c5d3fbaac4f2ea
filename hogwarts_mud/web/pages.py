"""The pages that can be linked to."""

from typing import Any

from aiohttp import web
from jinja2 import Environment, PackageLoader, StrictUndefined

from hogwarts_mud.app.app import App
from hogwarts_mud.web.assets import SHARED, Assets

_ID = r"{id:[0-9]{1,12}}"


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
            "asset": lambda name: assets.url(f"{SHARED}/{name}"),
            "styles": assets.urls(SHARED, ".css"),
            "modules": assets.urls(SHARED, ".js"),
        }

    def routes(self) -> list[web.RouteDef]:
        played = ("/", f"/join/{_ID}", f"/watch/{_ID}", f"/game/{_ID}")
        return [web.get(path, self._play) for path in played]

    def refusal(self, status: int, why: str) -> web.Response:
        return self._render("refusal.html", status, why=why)

    async def _play(self, request: web.Request) -> web.Response:
        """The one page that plays, watches and replays. All that it shows comes over its socket."""
        return self._render("play.html", is_invitation=request.path.startswith("/join/"))

    def _render(self, template: str, status: int = 200, **values: Any) -> web.Response:
        text = self._templates.get_template(template).render(values)
        return web.Response(status=status, text=text, content_type="text/html")
