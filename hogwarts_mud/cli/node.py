"""Running a node: by itself, or under a supervisor."""

import asyncio
import logging
import signal
import socket
import ssl
import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path

import click

from hogwarts_mud.app.world import World
from hogwarts_mud.cli.databases import database_of
from hogwarts_mud.cli.endpoints import Endpoint
from hogwarts_mud.cli.logs import start_logging
from hogwarts_mud.cli.nodes import address_of, note_address
from hogwarts_mud.cli.running import CLOSED, on_stop_signals
from hogwarts_mud.cli.serve import (
    metrics_listener,
    new_app,
    open_a_nodes_store,
    start_upkeep,
    take_signal,
)
from hogwarts_mud.link.control import Word
from hogwarts_mud.link.trust import NodeAddress, is_loopback, link_secret
from hogwarts_mud.net.certificate import tls_context
from hogwarts_mud.node.backend import AppBackend
from hogwarts_mud.node.heartbeat import Heartbeat
from hogwarts_mud.node.leaving import leave_to_the_others
from hogwarts_mud.node.server import NodeServer
from hogwarts_mud.settings.config import Settings
from hogwarts_mud.settings.files import SetupError

log = logging.getLogger(__name__)
_OTHER_GATEWAYS_SECONDS = 0.5  # to come back, after the first has


class _Node:
    def __init__(self, settings: Settings, data: Path, site: str) -> None:
        """Loads all that it can while another node has the database."""
        self._settings, self._data, self._site = settings, data, site
        self._world, self._secret = World.load(settings.server.world_folder), link_secret(data)
        self._database = database_of(settings, data)
        self.is_replaced = asyncio.Event()

    async def open(
        self,
        listener: socket.socket,
        context: ssl.SSLContext | None,
        metrics: socket.socket | None,
        stack: ExitStack,
        url: str | None = None,
    ) -> None:
        self.url = url or address_of(listener, bool(context))
        store = open_a_nodes_store(self._database, self.url, stack)
        start_logging(self._data)
        self.app = new_app(self._settings, self._world, store, self._site)
        self.server = NodeServer(AppBackend(self.app), self._secret)
        await start_upkeep(self.app, self.server, stack, metrics)
        stack.enter_context(note_address(self._data, self.url))
        await self.server.open(listener, context, self.url)
        log.info("opened", extra={"node": self.server.id})

    async def serve(self, say: Callable[[Word], object] = lambda word: None) -> bool:
        """Until it is stopped or replaced. True if it was stopped."""
        await self.server.carry_on()
        ends = [asyncio.create_task(e.wait()) for e in (self.app.shutdown.due, self.is_replaced)]
        await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)
        if self.app.shutdown.due.is_set():
            log.info("closing")
            say(Word.LEAVING)
            say(Word.CLOSING)
            await self.server.close()
            return True
        log.info("handing over")
        if self.app.node_id:  # this takes as long as the crowd needs, so it is not timed
            await leave_to_the_others(self.app)
        say(Word.LEAVING)
        await self.server.hand_over()
        return False


async def run_alone(
    settings: Settings, data: Path, endpoint: Endpoint, tls: bool, url: str | None
) -> None:
    server = settings.server
    if not (tls or is_loopback(endpoint.host)):
        raise SetupError("--host", "a node that other machines can reach needs --tls")
    if url:
        url = NodeAddress.checked(url, "", None, "--url").url
    context = tls_context(server.tls_cert, server.tls_key) if tls else None
    node = _Node(settings, data, server.public_url or f"http://127.0.0.1:{server.web_port or 80}")
    asyncio.get_running_loop().add_signal_handler(signal.SIGHUP, node.is_replaced.set)
    with ExitStack() as stack:
        await node.open(
            endpoint.open(stack), context, metrics_listener(settings, stack), stack, url
        )
        on_stop_signals(lambda: take_signal(node.app))
        click.echo(f"Node {node.server.id} is at {node.url}, for gateways.\nCtrl-C stops it.")
        await asyncio.sleep(_OTHER_GATEWAYS_SECONDS)
        was_stopped = await node.serve()
    click.echo(CLOSED if was_stopped else "Its sessions are with the gateways, for other nodes.")


async def run_supervised(
    settings: Settings, data: Path, site: str, descriptor: int, metrics: int | None
) -> None:
    """Its standard input is a socket to the supervisor."""
    signal.signal(signal.SIGHUP, signal.SIG_IGN)
    node = _Node(settings, data, site)
    loop, control = asyncio.get_running_loop(), socket.socket(fileno=sys.stdin.fileno())
    control.setblocking(False)

    def say(word: Word) -> None:
        if word is Word.LEAVING:
            heartbeat.expect_to_be_busy()
        with suppress(OSError):  # the supervisor has gone
            control.send(word.value)

    async def hear() -> bytes:
        try:
            return await loop.sock_recv(control, 1)
        except ConnectionError:
            return b""

    async def obey() -> None:
        while word := await hear():
            if word == Word.HAND_OVER.value:
                node.is_replaced.set()
            elif word == Word.STOP.value:
                take_signal(node.app)
        node.app.shutdown.take_signal(0)  # the supervisor has been killed

    say(Word.READY)
    if await hear() != Word.OPEN.value:
        return
    with ExitStack() as stack:
        for_metrics = None if metrics is None else socket.socket(fileno=metrics)
        await node.open(socket.socket(fileno=descriptor), None, for_metrics, stack)
        on_stop_signals(node.is_replaced.set)
        heartbeat = Heartbeat(lambda: say(Word.ALIVE))
        stack.callback(asyncio.create_task(obey()).cancel)
        await node.serve(say)
    say(Word.RELEASED)
    with suppress(OSError):
        control.shutdown(socket.SHUT_WR)
