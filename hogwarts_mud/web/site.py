"""Every path, and the checks and headers that all of them share."""

import logging
from functools import partial

from aiohttp import web
from aiohttp.typedefs import Handler

from hogwarts_mud.app.app import App
from hogwarts_mud.runtime.connections import ConnectionLimiter
from hogwarts_mud.runtime.rate_limits import Throttle
from hogwarts_mud.store.errors import StoreError
from hogwarts_mud.web import cookie
from hogwarts_mud.web.assets import Assets
from hogwarts_mud.web.pages import Pages
from hogwarts_mud.web.sockets import Sockets
from hogwarts_mud.web.visitors import ORIGIN, origin_of_request, require_own_page

log = logging.getLogger(__name__)
_PAGES_A_MINUTE, _FILES_A_MINUTE = 6, 100  # for each connection that an address is allowed
_MOST_POSTED = 1000  # bytes
_UNLISTED_PROXY = (
    "a proxy is not in server.proxies, or sends no X-Forwarded-For, so its visitors share one "
    "address and cannot log in"
)
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'; trusted-types 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",  # the players may be children
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Server": "Hogwarts MUD",
}


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")


class Site:
    def __init__(self, app: App, limiter: ConnectionLimiter, own_site: str) -> None:
        self._app, self._own_site = app, own_site
        self._assets = Assets(app.games.values())
        self._pages, self._sockets = Pages(app, self._assets), Sockets(app, limiter, self._assets)
        per_address = app.settings.limits.connections_per_address
        self._page_requests = Throttle(per_address * _PAGES_A_MINUTE, 60, app.clock)
        self._file_requests = Throttle(per_address * _FILES_A_MINUTE, 60, app.clock)
        self._has_warned = False

    def application(self) -> web.Application:
        application = web.Application(middlewares=[self._check], client_max_size=_MOST_POSTED)
        application.on_response_prepare.append(_add_headers)
        application.add_routes(
            [
                *self._pages.routes(),
                web.get("/ws", self._sockets.serve, allow_head=False),
                web.post("/session", partial(cookie.give, self._app)),
                web.get("/static/{version}/{name:.+}", self._assets.serve),
            ]
        )
        return application

    @web.middleware
    async def _check(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        server = self._app.settings.server
        request[ORIGIN] = origin = origin_of_request(request, server, self._own_site)
        if origin.relayed and not self._has_warned:
            self._has_warned = True
            log.warning(_UNLISTED_PROXY, extra={"address": request.remote})
        is_file = request.path.startswith("/static/")
        requests = self._file_requests if is_file else self._page_requests
        if requests.minutes_to_wait(origin.address):
            why = "Your address has asked for too many pages. Wait a minute."
            refusal = web.Response(status=429, text=why, headers={"Retry-After": "60"})
            refusal.force_close()
            return refusal
        requests.count(origin.address)
        if request.path in ("/ws", "/session"):
            require_own_page(request, origin, server)
        try:
            return await handler(request)
        except web.HTTPNotFound:
            return self._pages.refusal(404, "There is no such page.")
        except StoreError:
            log.exception("a page could not be read or saved")
            return self._pages.refusal(503, "The server cannot read its database just now.")
