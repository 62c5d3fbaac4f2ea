"""What a WebSocket gives a SocketClient: a link to the far end, and how it arrived."""

import json
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TypeAlias

from aiohttp import web

from hogwarts_mud.visits.origin import Origin

# Answers a request for /ws that has passed the site's checks.
ServeSocket: TypeAlias = Callable[[web.Request, Origin], Awaitable[web.StreamResponse]]
as_text = json.JSONEncoder(separators=(",", ":")).encode


class SocketLink(ABC):
    keeps_state = False  # so that the session can outlast this process

    @abstractmethod
    def send(self, texts: list[str]) -> None:
        """Sends a message for each text, together."""

    @abstractmethod
    def close(self, code: int) -> None:
        """Closes with that WebSocket code, once all has been sent."""

    @abstractmethod
    def pause_input(self, seconds: float) -> None:
        """Stops reading for a while, so that a flood waits at its own end."""

    def keep(self, name: str, value: bytes) -> None:  # noqa: B027
        """Sets an entry of what the next process will be given as `kept`."""

    def move(self, node_id: str) -> None:  # noqa: B027
        """As `Link.move`."""


@dataclass(frozen=True)
class SocketArrival:
    origin: Origin
    is_page: bool  # a person's, in place of a program's
    only_watches: bool
