"""The replay player on the operator's own terminal, whether or not a server is running."""

import asyncio
import os
import shutil
import signal
import sys
from contextlib import closing
from random import SystemRandom

from prompt_toolkit.input import create_input

from hogwarts_mud.app.app import App
from hogwarts_mud.app.world import World
from hogwarts_mud.replay.importing import Imported
from hogwarts_mud.runtime.clock import Clock
from hogwarts_mud.settings.config import Settings
from hogwarts_mud.store.database import Database
from hogwarts_mud.store.store import Store
from hogwarts_mud.terminal.client import Terminal
from hogwarts_mud.terminal.connection import TerminalConnection
from hogwarts_mud.terminal.link import Arrival, Link
from hogwarts_mud.visits.origin import Origin


class _Console(Link):
    def __init__(self) -> None:
        self.closed = asyncio.Event()

    def write(self, data: bytes) -> None:
        sys.stdout.buffer.write(data)
        sys.stdout.flush()

    def close(self, status: int) -> None:
        self.closed.set()


async def play_back(
    settings: Settings,
    database: Database,
    operator: str,
    command: str,
    file: Imported | None = None,
) -> None:
    """Runs the replay player until it is closed. The app is not opened, so no game resumes."""
    world = World.load(settings.server.world_folder)
    loop, console = asyncio.get_running_loop(), _Console()
    terminal = Terminal(os.environ.get("TERM", ""), os.environ, *shutil.get_terminal_size())
    origin, keyboard = Origin("console", operator=operator), sys.stdin.fileno()
    with closing(Store(database)) as store, create_input().raw_mode():
        app = App(settings, world, store, Clock(), SystemRandom())
        if file:
            app.archive.add(file.stored, file.timeline)
        connection = TerminalConnection(
            app, console, Arrival(terminal, only_watches=True, origin=origin, command=command)
        )

        def read() -> None:
            if keys := os.read(keyboard, 4096):
                connection.receive(keys)
            else:
                console.closed.set()

        loop.add_reader(keyboard, read)
        loop.add_signal_handler(
            signal.SIGWINCH, lambda: connection.resize(*shutil.get_terminal_size())
        )
        await console.closed.wait()
        loop.remove_reader(keyboard)
