"""The web's port on loopback, and its clients: HTTP, WebSockets, and bytes of any kind."""

import asyncio
import socket
from contextlib import suppress
from random import Random

import aiohttp

from hogwarts_mud.net.web import MOST_LOADING, WebServer, own_site
from hogwarts_mud.node.backend import AppBackend
from hogwarts_mud.runtime.clock import Clock
from hogwarts_mud.runtime.connections import ConnectionLimiter
from hogwarts_mud.settings.config import Settings
from tests.support.castle import PASSWORD
from tests.support.client import VALIDATOR, Client
from tests.support.clock import FakeClock
from tests.support.gateway import Linked
from tests.support.server import PATIENCE, THROUGH_A_GATEWAY
from tests.support.wiring import Wiring
from tests.support.world import SETTINGS, WORLD

PROXIED = {"proxies": ["127.0.0.1", "10.0.0.0/8"]}
HANDSHAKE = (
    b"GET /ws HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)


def frame(payload, opcode=1):
    """One short frame from a client."""
    return bytes([0x80 | opcode, 0x80 | len(payload), 0, 0, 0, 0]) + payload


def via(address, scheme="https"):
    """What a proxy adds to a request."""
    return {"X-Forwarded-For": address, "X-Forwarded-Proto": scheme}


class SkippingClock(FakeClock):
    """It does not wait for tasks to finish, since a server always has some."""

    thread_time = Clock.thread_time

    def skip(self, seconds):
        end = self.time + seconds
        while self.timers and (key := min(self.timers))[0] <= end:
            self.time = key[0]
            self.timers.pop(key)()
        self.time = end

    def call_later(self, seconds, callback):
        if seconds <= 0:
            return asyncio.get_running_loop().call_soon(callback)
        return super().call_later(seconds, callback)


class Socket:
    """Every object that it receives is checked against the schema."""

    def __init__(self, socket):
        self.socket, self.received, self.sent, self._code = socket, [], 0, None

    async def send(self, *lines):
        for line in lines:
            self.sent += 1
            await self.socket.send_str(line)

    async def next(self):
        """None once it is closed."""
        message = await self.socket.receive(PATIENCE)
        if message.type is aiohttp.WSMsgType.CLOSE:
            self._code = message.data
        if message.type is not aiohttp.WSMsgType.TEXT:
            return None
        VALIDATOR.validate(found := message.json())
        self.received.append(found)
        return found

    async def until(self, *types, saying=""):
        while found := await self.next():
            if found["type"] in types and saying in found.get("text", ""):
                return found
        raise AssertionError(f"it closed after {self.received[-3:]}")

    async def ask(self, *lines):
        """On a page's socket: sends the lines, and returns all the text up to their answer."""
        start = len(self.received)
        await self.send(*lines)
        while (await self.until("ready"))["answered"] < self.sent:
            pass
        return self.text(start)

    async def end(self):
        """Reads until it is closed, and returns the code."""
        while await self.next():
            pass
        return self._code

    def text(self, start=0):
        return "\n".join(each["text"] for each in self.received[start:] if "text" in each)

    def last(self, kind):
        return next((each for each in reversed(self.received) if each["type"] == kind), None)


class Visitors:
    """Clients of the server at `site`. They keep no cookies by themselves."""

    def __init__(self, site, ssl=True):
        self.site, self._lines, self._sockets = site, [], []
        self.http = aiohttp.ClientSession(
            site, cookie_jar=aiohttp.DummyCookieJar(), connector=aiohttp.TCPConnector(ssl=ssl)
        )

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        for writer in self._lines:
            writer.transport.abort()
        self._sockets.clear()
        await self.http.close()

    async def request(self, method, path, headers=None, data=None):
        async with self.http.request(method, path, headers=headers, data=data) as response:
            await response.read()
            return response

    async def socket(self, query="", headers=None, **options):
        self._sockets.append(await self.http.ws_connect(f"/ws?{query}", headers=headers, **options))
        return Socket(self._sockets[-1])

    async def status_of_socket(self, headers):
        try:
            await self.socket(headers=headers)
        except aiohttp.WSServerHandshakeError as refusal:
            return refusal.status
        return 101

    async def page(self, name=None, headers=None, query="page"):
        page = await self.socket(query, headers)
        await page.ask(f"name {name}" if name else "tables")
        return page

    async def signed_in(self, verb="register", headers=None):
        """Harry's page, and the headers that carry its cookie."""
        page = await self.page(headers=headers)
        await page.ask(f"{verb} Harry {PASSWORD}")
        return page, await self.cookie_for(page, headers)

    async def cookie_for(self, page, headers=None):
        response = await self.request("POST", "/session", headers, page.last("remember")["code"])
        return {"Cookie": f"hogwarts={response.cookies['hogwarts'].value}"}

    async def name_with(self, headers):
        return (await self.page(headers=headers)).last("scene")["you"]["name"]

    async def raw(self, data=b"", source="127.0.0.1"):
        """A TCP connection that has sent the bytes."""
        reader, writer = await asyncio.open_connection(
            "127.0.0.1", self.site.rpartition(":")[2], local_addr=(source, 0)
        )
        self._lines.append(writer)
        writer.write(data)
        return reader, writer


async def read_to_the_end(reader):
    heard = b""
    with suppress(ConnectionError):
        while more := await asyncio.wait_for(reader.read(65536), PATIENCE):
            heard += more
    return heard


class Web(Visitors):
    @classmethod
    async def open(cls, folder, server=None, most_loading=MOST_LOADING, **limits):
        """`server` and `limits` have keys of those sections of the settings."""
        given = SETTINGS.model_dump()
        given["server"] |= server or {}
        given["limits"] |= {"commands_per_second": 1e9, "idle_minutes": 0} | limits
        settings, listener = Settings.model_validate(given), socket.create_server(("127.0.0.1", 0))
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 16384)  # so that it soon fills
        self = cls(own_site(listener, is_https=False))
        self.clock, self._listener = SkippingClock(), listener
        site = settings.server.public_url or self.site
        self._wiring = Wiring(folder, settings, WORLD, self.clock, Random(1), site)
        limits = settings.limits
        self.limiter = ConnectionLimiter(limits.connections, limits.connections_per_address)
        backend = AppBackend(self._wiring.app)
        if THROUGH_A_GATEWAY:
            self.linked = await Linked.open(backend)
            backend = await self.linked.add_gateway(self.limiter)
        else:
            await self._wiring.open()
        self._server = WebServer(backend, self.limiter, most_loading)
        await self._server.start(listener, None)
        return self

    async def close(self):
        await self.__aexit__()
        self._server.stop_listening()
        if THROUGH_A_GATEWAY:
            await self.linked.close()
        await self._wiring.close(self._server.close)
        self._listener.close()

    async def terminal(self, lines, operator=None):
        """What a pipe over SSH is sent, if it sends the lines and then ends."""

        def admit(link):
            how = {"address": "", "key": None, "encrypted": True, "only_watches": bool(operator)}
            return self._wiring.admit(link, None, operator=operator, **how)

        client, done = Client(admit, None, speaks_json=False), asyncio.Event()
        client.close = lambda status: done.set()
        client.feed(f"{lines}\n")
        client._far_end.end_of_input()
        await asyncio.wait_for(done.wait(), PATIENCE)
        return client.output.decode()

    async def admin(self, command):
        return await self.terminal(command, operator="Minerva")
