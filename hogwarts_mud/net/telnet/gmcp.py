"""GMCP: the objects of the JSON protocol, and the packages that MUD clients know, beside text."""

import json
import zlib
from collections.abc import Callable, Iterator
from typing import Any

_MOST_MODULES = 32
_SHORT = {way: way[0] for way in ("north", "east", "south", "west", "up", "down")}
_SHORT |= {a + b: a[0] + b[0] for a in ("north", "south") for b in ("east", "west")}


def _number(room: str) -> int:
    """A room's number for mappers: positive, of 32 bits, and the same when rooms are added."""
    return zlib.crc32(room.encode()) >> 1 or 1


def _packages(found: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    yield "Hogwarts." + found["type"].title().replace("_", ""), found
    match found:
        case {"topic": "room", "data": {"id": room, "name": name, "exits": ways}}:
            exits = {_SHORT.get(way, way): _number(to) for way, to in ways.items()}
            info = {"num": _number(room), "name": name, "area": "Hogwarts", "exits": exits}
            yield "Room.Info", info
        case {"topic": "said", "text": text, "data": {"channel": channel, "speaker": speaker}}:
            yield "Comm.Channel.Text", {"channel": channel, "talker": speaker, "text": text}


class Gmcp:
    def __init__(self, send: Callable[[bytes], None]) -> None:
        self._send = send
        # A stock list cannot name ours, and Mudlet's lacks Comm, so what is not here is sent.
        self._modules: dict[str, bool] = {}

    def receive(self, data: bytes) -> None:
        """Takes a package from the client. Core.Hello and Core.KeepAlive need no reply."""
        package, _, body = data.decode("utf-8", "replace").lower().partition(" ")
        if package == "core.ping":
            self._send(b"Core.Ping")
        elif package in ("core.supports.set", "core.supports.add", "core.supports.remove"):
            self._support(package.rpartition(".")[2], body)

    def _support(self, verb: str, body: str) -> None:
        try:
            entries = json.loads(body)
        except (ValueError, RecursionError):
            return
        if not isinstance(entries, list):
            return
        if verb == "set":
            self._modules = {}
        for name in (entry.partition(" ")[0] for entry in entries if isinstance(entry, str)):
            if name.partition(".")[0] not in ("hogwarts", "room", "comm"):
                continue
            self._modules = {
                old: on for old, on in self._modules.items() if not f"{old}.".startswith(f"{name}.")
            }
            if len(self._modules) < _MOST_MODULES:
                self._modules[name] = verb != "remove"
            if name.startswith("hogwarts.") and verb != "remove":  # it knows ours, and chooses
                self._modules.setdefault("hogwarts", False)

    def send(self, found: dict[str, Any]) -> None:
        for package, body in _packages(found):
            module = package.lower()
            while module and module not in self._modules:
                module = module.rpartition(".")[0]
            if self._modules.get(module, True):
                self._send(f"{package} {json.dumps(body)}".encode())

    def send_goodbye(self) -> None:
        self._send(b'Core.Goodbye "Goodbye."')
