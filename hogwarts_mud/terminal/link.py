"""What a transport gives a TerminalConnection: a link to the client, and how it arrived."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Any

from hogwarts_mud.terminal.client import Terminal
from hogwarts_mud.visits.origin import Origin


class Link(ABC):
    wants_objects = False  # beside its text, as GMCP carries them
    keeps_state = False  # it outlasts this process, and holds what it is given to `keep`

    @abstractmethod
    def write(self, data: bytes) -> None:
        """Sends UTF-8, or ASCII if the client cannot show more."""

    @abstractmethod
    def close(self, status: int) -> None: ...

    def pause_input(self, seconds: float) -> None:  # noqa: B027
        """Stops reading for a while, so that a flood waits at its own end."""

    def prompted(self) -> None:  # noqa: B027
        """Marks the end of a prompt, for a client that edits its own lines."""

    def hide_typing(self, hidden: bool) -> None:  # noqa: B027
        """Has such a client stop, or start again, showing what is typed."""

    def send_object(self, found: dict[str, Any]) -> None:  # noqa: B027
        """Sends one object of the JSON protocol."""

    def keep(self, name: str, value: bytes) -> None:  # noqa: B027
        """Sets an entry of the next process's `kept`, together with this turn's output."""

    def move(self, node_id: str) -> None:  # noqa: B027
        """Has that node take up the session, which has just been handed over.

        It is given what was kept, and then all input that this node had not yet passed on.
        """


@dataclass(frozen=True)
class Arrival:
    terminal: Terminal | None = None
    unicode: bool = True  # for a client with no terminal
    only_watches: bool = False
    plain: bool = False
    command: str | None = None  # to run alone, before closing
    origin: Origin = field(default_factory=Origin)
