"""Keeping one node running on this machine, and replacing it when asked."""

import asyncio
import logging
import socket
import subprocess
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from hogwarts_mud.link.control import Word
from hogwarts_mud.runtime.tasks import Tasks

log = logging.getLogger(__name__)
_SUSPECT_SECONDS, _FROZEN_SECONDS = 2, 5  # of silence: another is made ready; it is killed
_STARTING_SECONDS = 120  # to load the world, and again to open the database
_LEAVING_BEATS = 100  # over a minute
_DELAYS = (0, 0.5, 1, 2, 4, 8, 15)  # seconds before each start in a row that has not lasted
_LASTING_SECONDS = 3


class Launch(NamedTuple):
    """How to start a node."""

    command: Sequence[str]  # which is followed by its listener's descriptor
    environment: Mapping[str, str]
    descriptors: Sequence[int]  # any others that it takes


class _Node:
    """A node's process. Its standard input is a socket to us, so it can tell when we are gone."""

    def __init__(self, launch: Launch, listener: socket.socket) -> None:
        self.listener = listener
        self._socket, theirs = socket.socketpair()
        with theirs:
            # In a group of its own, Ctrl-C misses it, and it is woken if it is left stopped.
            self._process = subprocess.Popen(
                [*launch.command, str(listener.fileno())],
                stdin=theirs.fileno(),
                env=launch.environment,
                pass_fds=[listener.fileno(), *launch.descriptors],
                process_group=0,
            )
        self._socket.setblocking(False)
        self.pid, self.kill = self._process.pid, self._process.kill
        self.said: set[bytes] = set()
        self.is_opening = self.has_ended = self.is_suspect = self.is_unwanted = False

    def tell(self, word: Word) -> None:
        with suppress(OSError):  # it has gone
            self._socket.send(word.value)

    async def watch(self, changed: Callable[[], object]) -> None:
        """Follows it to its end, and kills it if it falls silent."""
        loop, quiet, leaving = asyncio.get_running_loop(), 0, 0
        reader, writer = await asyncio.open_connection(sock=self._socket.dup())
        while True:
            try:
                async with asyncio.timeout(1):
                    word = await reader.read(1)
            except ConnectionError:
                break
            except TimeoutError:  # counted, so that our own stall is not taken for the node's
                quiet += 1
            else:
                if not word:
                    break
                quiet = 0
                self.said.add(word)
            self.is_suspect = quiet >= _SUSPECT_SECONDS and self.has_said(Word.ALIVE)
            changed()
            leaving += Word.LEAVING.value in self.said
            patience = _FROZEN_SECONDS if self.has_said(Word.ALIVE) else _STARTING_SECONDS
            if quiet == patience or leaving == _LEAVING_BEATS:
                log.warning("a node is not answering, and is killed", extra={"pid": self.pid})
                self.kill()
        writer.close()
        self._socket.close()
        if not self.has_said(Word.RELEASED):  # then only its death frees the database
            await loop.run_in_executor(None, self._reap)
        self.has_ended = True
        changed()
        await loop.run_in_executor(None, self._reap)

    def has_said(self, word: Word) -> bool:
        return word.value in self.said

    def _reap(self) -> None:
        try:
            self._process.wait(_FROZEN_SECONDS)
        except subprocess.TimeoutExpired:
            self.kill()
            self._process.wait()


class Supervisor:
    def __init__(
        self,
        launch: Launch,
        listeners: Sequence[socket.socket],
        say: Callable[[str], object],
        relink: Callable[[], object],
    ) -> None:
        """A node takes the last one's listener, in whose queue the gateway waits for it.

        If there are two, an upgrade opens the new node on the other while the old one serves.
        `relink` is called when those `in_use` change.
        """
        self._launch, self._listeners, self._say, self._relink = launch, listeners, say, relink
        self.in_use: list[socket.socket] = []
        self._node: _Node | None = None  # the one that serves, or is opening to
        self._nodes: list[_Node] = []
        self._watching, self._changed = Tasks(), asyncio.Event()
        self._wants_another = self._is_stopping = False
        self._failed_starts = 0

    async def opened(self) -> None:
        """Returns too if it is stopped first."""
        await self._until(lambda: self._is_stopping or self._is_open())

    async def replace(self) -> bool:
        """Returns whether another has taken over."""
        old, failed, self._wants_another = self._node, self._failed_starts, True
        self._changed.set()
        await self._until(
            lambda: self._failed_starts > failed or (self._node is not old and self._is_open())
        )
        return self._failed_starts == failed

    def stop(self) -> None:
        """Has the node count down. Called again, it stops at once."""
        self._is_stopping = True
        for node in self._nodes:
            if node.is_opening:
                node.tell(Word.STOP)
        self._changed.set()

    async def run(self) -> bool:
        """Returns when the castle begins to close; false if the first node could not open."""
        node, failures, is_first = await self._start(), 0, True
        while not self._is_stopping or (node and node.is_opening):
            if node:
                self._node, began = node, asyncio.get_running_loop().time()
                self._open(node, [node.listener])
                successor = await self._serve(node)
                if node.has_said(Word.CLOSING) or self._is_stopping:
                    if not (successor and successor.is_opening):
                        break
                    if not self._is_stopping:
                        self.stop()
                if node.has_said(Word.ALIVE):
                    is_first = False
                    if asyncio.get_running_loop().time() - began > _LASTING_SECONDS:
                        failures = 0
                if successor:
                    self._say(f"Node {successor.pid} takes over from node {node.pid}.")
                    node = successor
                    continue
            if is_first:
                return False
            delay, failures = _DELAYS[min(failures, len(_DELAYS) - 1)], failures + 1
            log.warning("the node has ended, and another is to start", extra={"seconds": delay})
            with suppress(TimeoutError):
                async with asyncio.timeout(delay):
                    await self._until(lambda: self._is_stopping or self._wants_another)
            node = None if self._is_stopping else await self._start()
        return True

    async def close(self) -> None:
        """Waits for a node that is closing, and kills any other."""
        for node in self._nodes:
            if not (node.has_said(Word.CLOSING) or node.has_ended):
                node.kill()
        await self._watching.finished()

    async def _serve(self, node: _Node) -> _Node | None:
        """Waits until the node has ended or is closing, and returns any that is ready to follow."""

        def is_over() -> bool:
            return node.has_ended or node.has_said(Word.CLOSING)

        def is_to_be_replaced() -> bool:
            return self._wants_another and not self._is_stopping and node.has_said(Word.ALIVE)

        while True:
            await self._until(lambda: is_over() or is_to_be_replaced() or node.is_suspect)
            if is_over():
                return None
            is_upgrade = is_to_be_replaced()
            spare = next((each for each in self._listeners if each is not node.listener), None)
            if is_upgrade and spare:
                successor = await self._open_beside(node, spare)
            else:
                successor = None if self._is_stopping else await self._start()
            if successor and is_upgrade:
                node.tell(Word.HAND_OVER)
                await self._until(is_over)
                return successor
            if is_upgrade and not self._is_stopping:
                log.warning("the new node did not start, so the old one goes on")
                self._say(f"The new node failed, for the reason above. Node {node.pid} goes on.")
            await self._until(lambda: is_over() or not node.is_suspect)
            if is_over():
                return successor
            if successor:  # the old one has woken
                successor.is_unwanted = True
                successor.kill()

    def _is_open(self) -> bool:
        return bool(self._node and self._node.has_said(Word.ALIVE))

    def _open(self, node: _Node, in_use: list[socket.socket]) -> None:
        if not node.is_opening:
            node.is_opening = True
            node.tell(Word.OPEN)
        self._use(in_use)

    def _use(self, listeners: list[socket.socket]) -> None:
        self.in_use = listeners
        self._relink()
        self._changed.set()

    async def _open_beside(self, old: _Node, listener: socket.socket) -> _Node | None:
        if (new := await self._start(listener)) is None:
            return None
        self._open(new, [old.listener, listener])
        await self._until(lambda: new.has_ended or new.has_said(Word.ALIVE))
        self._use([old.listener if new.has_ended else listener])
        return None if new.has_ended else new

    async def _watch(self, node: _Node) -> None:
        await node.watch(self._changed.set)
        self._failed_starts += not (node.has_said(Word.ALIVE) or node.is_unwanted)
        self._changed.set()

    async def _start(self, listener: socket.socket | None = None) -> _Node | None:
        """A node that has loaded the code and the world. One that cannot says why itself."""
        self._wants_another = False
        try:
            node = _Node(self._launch, listener or (self.in_use or self._listeners)[0])
        except OSError:
            log.exception("a node could not be started")
            self._failed_starts += 1
            self._changed.set()
            return None
        self._nodes = [*(each for each in self._nodes if not each.has_ended), node]
        self._watching.spawn(self._watch(node))
        await self._until(lambda: node.has_ended or node.has_said(Word.READY) or self._is_stopping)
        return None if node.has_ended or self._is_stopping else node

    async def _until(self, is_so: Callable[[], bool]) -> None:
        while not is_so():
            self._changed.clear()
            await self._changed.wait()
