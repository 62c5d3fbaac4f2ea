"""Running the server in one process, until it is told to stop."""

import asyncio
import logging
import os
import signal
import socket
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from random import SystemRandom
from threading import Event
from typing import TYPE_CHECKING

import click

from hogwarts_mud.app.account_requests import keep_answering
from hogwarts_mud.app.app import App
from hogwarts_mud.app.world import World
from hogwarts_mud.cli.databases import database_of
from hogwarts_mud.cli.endpoints import Endpoints, metrics_endpoint
from hogwarts_mud.cli.garbage import GarbageCollector
from hogwarts_mud.cli.logs import start_logging
from hogwarts_mud.cli.ports import Ports
from hogwarts_mud.cli.running import CLOSED, on_stop_signals
from hogwarts_mud.node.backend import AppBackend
from hogwarts_mud.runtime.clock import Clock
from hogwarts_mud.settings.config import Settings
from hogwarts_mud.settings.files import SetupError
from hogwarts_mud.store.choosing import database_at
from hogwarts_mud.store.database import Database
from hogwarts_mud.store.errors import StoreError
from hogwarts_mud.store.store import Store
from hogwarts_mud.upkeep.shutdown import in_words

if TYPE_CHECKING:
    from hogwarts_mud.node.metrics import Connections

log = logging.getLogger(__name__)
_CLAIM_SECONDS = 1  # PostgreSQL takes a moment to notice that the last server has died


async def serve(settings: Settings, data: Path, endpoints: Endpoints, config: Path | None) -> None:
    world = World.load(settings.server.world_folder)
    with ExitStack() as stack:
        ports = Ports(settings, endpoints, stack)
        store = open_store(database_of(settings, data), stack)
        site = ports.open_the_rest()
        start_logging(data)
        limiter = ports.prepare(data)
        backend = AppBackend(app := new_app(settings, world, store, site))
        await app.open()
        await start_upkeep(app, limiter, stack, metrics_listener(settings, stack))
        await ports.start(backend)
        on_stop_signals(lambda: take_signal(app))
        ports.announce(backend.heading(), app.access.is_closed, config)
        log.info("opened")
        try:
            await app.shutdown.due.wait()
        finally:
            log.info("closing")
            ports.stop_listening()
            await app.close()
            await ports.close()
    click.echo(CLOSED)


def open_store(database: Database, stack: ExitStack) -> Store:
    """Refuses if another server has it. If one takes it later, this process stops and fails."""
    if (old := database_at(database.folder)).exists() and not database.exists():
        advice = "Copy it with `migrate --to URL`; or, to begin afresh, move that file away"
        raise SetupError(database.name, f"it is empty, and the data is in {old.name}. {advice}")
    is_lost = Event()

    def stop() -> None:
        is_lost.set()
        signal.raise_signal(signal.SIGTERM)

    @stack.callback
    def fail_if_lost() -> None:
        if is_lost.is_set():
            raise SetupError(database.name, "another server has taken it, so this one has stopped")

    own = stack.enter_context(database.claimed(_CLAIM_SECONDS, on_loss=stop))
    return stack.enter_context(closing(Store(own)))


def open_a_nodes_store(database: Database, url: str, stack: ExitStack) -> Store:
    """If the node is ever taken for dead it ends at once, since all that it knows is stale."""
    own = stack.enter_context(database.as_node(url, lambda: os._exit(1), _CLAIM_SECONDS))
    return stack.enter_context(closing(Store(own)))


def new_app(settings: Settings, world: World, store: Store, site: str) -> App:
    app = App(settings, world, store, Clock(), SystemRandom(), site)
    GarbageCollector(lambda: len(app.visits) + len(app.visits.strangers)).start()
    return app


def metrics_listener(settings: Settings, stack: ExitStack) -> socket.socket | None:
    endpoint = metrics_endpoint(settings.server)
    return endpoint.open(stack) if endpoint else None


async def start_upkeep(
    app: App, connections: "Connections", stack: ExitStack, metrics: socket.socket | None
) -> None:
    """What the operator's own tools need of a running server."""
    with suppress(StoreError):  # it is wanted only for the links that `invitations add` prints
        await app.store.save_site(app.site)
    stack.callback(asyncio.create_task(keep_answering(app)).cancel)
    if app.settings.server.database:
        click.echo(f"Database: {app.store.database.name}")
    if metrics:
        from hogwarts_mud.node.metrics import Metrics

        stack.callback((await Metrics(app, connections).start(metrics)).close)
        click.echo(f"Metrics: http://127.0.0.1:{metrics.getsockname()[1]}/metrics")


def take_signal(app: App) -> None:
    app.shutdown.take_signal(app.settings.server.shutdown_seconds)
    if not app.shutdown.due.is_set():
        left = in_words(app.shutdown.seconds_left or 0)
        click.echo(f"Closing in {left}. Ctrl-C or SIGTERM again stops it at once.")
