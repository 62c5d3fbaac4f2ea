"""One connection to the web's port: what stands between its transport and aiohttp."""

import asyncio
from typing import Any, cast

from aiohttp import web
from aiohttp.http import HttpProcessingError

from hogwarts_mud.net.backend import Backend
from hogwarts_mud.net.reading import READ_BYTES, pause_if_full, pause_input
from hogwarts_mud.net.websocket import abort
from hogwarts_mud.runtime.rate_limits import TokenBucket
from hogwarts_mud.web.headers import HEADERS

_KEEP_ALIVE_SECONDS = 5
_BURST_SECONDS = 10
_CLIENTS_FAULTS = (HttpProcessingError, web.RequestPayloadError, ConnectionError)


class _Handler(web.RequestHandler):
    """aiohttp's own would log each bad request, and quote it in the answer."""

    def log_exception(self, *args: Any, **options: Any) -> None:
        if not isinstance(options.get("exc_info"), _CLIENTS_FAULTS):
            super().log_exception(*args, **options)

    def handle_error(
        self,
        request: web.BaseRequest,
        status: int = 500,
        exc: BaseException | None = None,
        message: str | None = None,
    ) -> web.StreamResponse:
        has_odd_header = not all(value.isascii() for value in request.headers.values())
        if isinstance(exc, _CLIENTS_FAULTS) or (isinstance(exc, ValueError) and has_odd_header):
            status, exc = 400, HttpProcessingError()
        response = super().handle_error(request, status, exc, "That is not a valid request.")
        response.headers.update(HEADERS)
        return response


class HttpConnection(asyncio.BufferedProtocol):
    """Limits how fast and how slowly a client may send."""

    def __init__(self, backend: Backend, server: web.Server) -> None:
        self._handler = _Handler(
            server,
            loop=asyncio.get_running_loop(),
            access_log=None,  # type: ignore[arg-type]  # an address may hold an invitation's code
            keepalive_timeout=_KEEP_ALIVE_SECONDS,
            auto_decompress=False,
        )
        self._clock, self._limits = backend.clock, backend.settings.limits
        bytes_a_second = 2 * self._limits.commands_per_second * self._limits.line_length
        self._allowance = TokenBucket(bytes_a_second, backend.clock, _BURST_SECONDS)
        self._buffer = bytearray(READ_BYTES)
        self.done_with_pages = asyncio.Event()  # it has gone, or has become a WebSocket
        self.lost = asyncio.Event()

    @staticmethod
    async def note_response(request: web.Request, response: web.StreamResponse) -> None:
        """Lifts the deadline for a WebSocket, and otherwise sets one for the next request."""
        if request.transport is None or request.transport.is_closing():
            return
        connection = cast(HttpConnection, request.transport.get_protocol())
        connection._deadline.cancel()
        if isinstance(response, web.WebSocketResponse):
            connection.done_with_pages.set()
        else:
            connection._set_deadline()

    def abort(self) -> None:
        abort(self._transport)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._set_deadline()
        self._handler.connection_made(transport)

    def get_buffer(self, sizehint: int) -> bytearray:
        return self._buffer

    def buffer_updated(self, nbytes: int) -> None:
        self._handler.data_received(bytes(self._buffer[:nbytes]))
        self._allowance.spend(nbytes)
        if self._transport.is_closing():
            return
        if seconds := self._allowance.wait():
            pause_input(self._transport, seconds, self._clock)
        pause_if_full(self._transport, nbytes)

    def pause_writing(self) -> None:
        self._handler.pause_writing()

    def resume_writing(self) -> None:
        self._handler.resume_writing()

    def connection_lost(self, exc: Exception | None) -> None:
        self._deadline.cancel()
        self.done_with_pages.set()
        self.lost.set()
        self._handler.connection_lost(exc)

    def _set_deadline(self) -> None:
        self._deadline = self._clock.call_later(self._limits.login_seconds, self.abort)
