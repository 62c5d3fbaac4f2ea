"""Passing the web's requests to any node, with who sent them."""

import asyncio
import json
from contextlib import suppress

import aiohttp
from aiohttp import web
from aiohttp.typedefs import Handler
from yarl import URL

from hogwarts_mud.gateway.node_link import NodeLink
from hogwarts_mud.gateway.routing import Router
from hogwarts_mud.link.arrivals import origin_from
from hogwarts_mud.link.trust import MAY_OPEN_A_SOCKET, MOST_VISITOR_BYTES, VISITOR_HEADER
from hogwarts_mud.web.headers import add_headers
from hogwarts_mud.web.socket_link import ServeSocket

_MOST_POSTED = 4096  # bytes; the node has a limit of its own
_WAIT_SECONDS, _RETRY_SECONDS = 20, 0.1
_FOR_ONE_HOP = ("Connection", "Keep-Alive", "Transfer-Encoding")


def _visitor(request: web.Request) -> str:
    """In one header of our own, so that nothing a visitor sends is taken for the gateway's."""
    headers = [
        (name, value.encode(errors="replace").decode()) for name, value in request.headers.items()
    ]
    found = json.dumps({"address": request.remote, "scheme": request.scheme, "headers": headers})
    if len(found) > MOST_VISITOR_BYTES:
        raise web.HTTPRequestHeaderFieldsTooLarge(text="That request's headers are too long.")
    return found


class PageRelay:
    def __init__(self, router: Router) -> None:
        self._router = router

    def application(self, serve_socket: ServeSocket) -> web.Application:
        @web.middleware
        async def relay(request: web.Request, handler: Handler) -> web.StreamResponse:
            response = await self._pass_on(request)
            if response.status == MAY_OPEN_A_SOCKET and request.path == "/ws":
                return await serve_socket(request, origin_from(json.loads(response.text or "")))
            return response

        application = web.Application(middlewares=[relay], client_max_size=_MOST_POSTED)
        application.on_response_prepare.append(add_headers)
        return application

    async def _pass_on(self, request: web.Request) -> web.Response:
        target = request.rel_url.raw_path_qs
        if request.method == "CONNECT" or not (target.startswith("/") and target.isascii()):
            raise web.HTTPBadRequest(text="That is not a valid request.")
        visitor, body = _visitor(request), await request.read()
        with suppress(TimeoutError):
            async with asyncio.timeout(_WAIT_SECONDS):
                while request.transport:
                    await self._router.is_linked.wait()
                    # The only request that changes anything spends a code that works once.
                    with suppress(aiohttp.ClientConnectionError, aiohttp.ClientPayloadError):
                        if link := self._router.best():
                            fetching = self._fetch(link, request.method, target, visitor, body)
                            return await link.while_it_lasts(fetching)
                    await asyncio.sleep(_RETRY_SECONDS)
        why = "The castle is not answering. Please try again in a moment."
        return web.Response(status=503, text=why, headers={"Retry-After": "10"})

    async def _fetch(
        self, link: NodeLink, method: str, target: str, visitor: str, body: bytes
    ) -> web.Response:
        url = URL(link.address.url + target, encoded=True)
        async with link.client.request(
            method, url, headers={VISITOR_HEADER: visitor}, data=body or None, allow_redirects=False
        ) as answer:
            headers = answer.headers.copy()
            for name in _FOR_ONE_HOP:
                headers.popall(name, None)
            response = web.Response(status=answer.status, headers=headers, body=await answer.read())
            if answer.headers.get("Connection") == "close":
                response.force_close()
            return response
