"""Every path, and the checks and headers that all of them share."""

import logging
from functools import partial

from aiohttp import web
from aiohttp.typedefs import Handler

from hogwarts_mud.app.app import App
from hogwarts_mud.runtime.rate_limits import Throttle
from hogwarts_mud.store.errors import StoreError
from hogwarts_mud.web import cookie
from hogwarts_mud.web.assets import Assets
from hogwarts_mud.web.headers import add_headers
from hogwarts_mud.web.pages import Pages
from hogwarts_mud.web.socket_link import ServeSocket
from hogwarts_mud.web.visitors import ORIGIN, origin_of_request, require_own_page

log = logging.getLogger(__name__)
_PAGES_A_MINUTE, _FILES_A_MINUTE = 6, 100  # for each connection that an address is allowed
_MOST_POSTED = 1000  # bytes
_UNLISTED_PROXY = (
    "a proxy is not in server.proxies, or sends no X-Forwarded-For, so its visitors share one "
    "address and cannot log in"
)


class Site:
    def __init__(self, app: App, assets: Assets, serve_socket: ServeSocket) -> None:
        self._app, self._assets, self._serve_socket = app, assets, serve_socket
        self._pages = Pages(app, assets)
        per_address = app.settings.limits.connections_per_address
        self._page_requests = Throttle(per_address * _PAGES_A_MINUTE, 60, app.clock)
        self._file_requests = Throttle(per_address * _FILES_A_MINUTE, 60, app.clock)
        app.throttles.share("Site.pages", self._page_requests)
        app.throttles.share("Site.files", self._file_requests)
        self._has_warned = False

    def application(self) -> web.Application:
        application = web.Application(middlewares=[self._check], client_max_size=_MOST_POSTED)
        application.on_response_prepare.append(add_headers)
        application.add_routes(
            [
                *self._pages.routes(),
                web.get("/ws", self._socket, allow_head=False),
                web.post("/session", partial(cookie.give, self._app)),
                web.get("/static/{version}/{name:.+}", self._assets.serve),
            ]
        )
        return application

    async def _socket(self, request: web.Request) -> web.StreamResponse:
        return await self._serve_socket(request, request[ORIGIN])

    @web.middleware
    async def _check(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        server = self._app.settings.server
        request[ORIGIN] = origin = origin_of_request(request, server, self._app.site)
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
