"""All that the ports need of the castle, which is in this process or at the far end of a link."""

from typing import NamedTuple, Protocol

from aiohttp import web

from hogwarts_mud.runtime.clock import Clock
from hogwarts_mud.settings.config import Settings
from hogwarts_mud.terminal.client import Terminal
from hogwarts_mud.terminal.link import Arrival, Link
from hogwarts_mud.web.socket_link import ServeSocket, SocketArrival, SocketLink

CLOSING = "The castle is closing. It will be back soon."


class Status(NamedTuple):
    name: str
    people: int
    rooms: int
    opened_at: int
    is_closed: bool  # to those with no account
    is_closing: bool


class TerminalSession(Protocol):
    @property
    def speaks_json(self) -> bool: ...

    def receive(self, data: bytes) -> None: ...

    def resize(self, columns: int, rows: int) -> None: ...

    def change_terminal(self, terminal: Terminal, plain: bool) -> None: ...

    def objects_changed(self) -> None:
        """Its link's `wants_objects` has changed."""

    def reassure(self) -> None:
        """Answers telnet's "are you there"."""

    def end_of_input(self) -> None: ...

    def disconnected(self) -> None: ...


class SocketSession(Protocol):
    def receive(self, text: str | None) -> None:
        """Takes a message. None stands for a binary one."""

    def pinged(self) -> None: ...

    def disconnected(self) -> None: ...


class Backend(Protocol):
    settings: Settings
    clock: Clock

    def status(self) -> Status: ...

    def open_terminal(self, link: Link, arrival: Arrival, connection: int) -> TerminalSession:
        """Sessions on one connection give the same number for it, and count as one."""

    def open_socket(self, link: SocketLink, arrival: SocketArrival) -> SocketSession: ...

    def site(self, serve_socket: ServeSocket) -> web.Application:
        """What answers every request to the web's port."""

    # What SSH's login asks.

    async def is_closed(self) -> bool: ...

    async def any_keys(self) -> bool: ...

    async def has_account(self, fingerprint: str) -> bool:
        """Whether the key signs an account in."""

    async def operator_with(self, fingerprint: str) -> str | None: ...

    async def ban_on(self, fingerprint: str) -> str | None:
        """For how long the key is banned, and why."""
