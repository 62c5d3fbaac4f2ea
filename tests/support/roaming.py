"""Clients whose links outlast a node, as a gateway's do."""

import asyncio
import json

from hogwarts_mud.node.backend import AppBackend
from hogwarts_mud.visits.origin import Origin
from hogwarts_mud.web.socket_link import SocketArrival
from tests.support.client import Client


class Roaming(Client):
    """`node` has it now, and it has made `moves`. One to a stopped node comes straight back."""

    keeps_state = True

    def __init__(self, node, admit, size, speaks_json):
        self.node, self.moves, self._held = node, 0, None
        super().__init__(admit, size, speaks_json)

    def move(self, node_id):
        if self.connected:
            self.moves, self._held = self.moves + 1, []
            node = next((each for each in self.node.nodes if each.id == node_id), self.node)
            asyncio.get_running_loop().call_soon(self.attach, node)

    def attach(self, node):
        """Also for one whose node has died."""
        self.node._clients = [each for each in self.node._clients if each is not self]
        self.node, self.connected, held, self._held = node, True, self._held, None
        node._clients.append(self)
        self._far_end = self._open(dict(self.kept))
        for keys in held or ():
            self.feed(keys)

    def feed(self, keys):
        if self._held is None:
            self._receive(keys)
        else:
            self._held.append(keys)

    def _open(self, kept):
        return self.node._wiring.admit(self, kept=kept, **self.admit.keywords)

    def _receive(self, keys):
        super().feed(keys)


class RoamingPage(Roaming):
    """A browser's socket. Use `ask` or `press` for its lines."""

    def __init__(self, node):
        super().__init__(node, lambda _: self._open(None), None, True)
        node._clients.append(self)

    def send(self, *texts):
        if isinstance(texts[0], str):  # from a test, and not from the server
            return super().send(*texts)
        for text in texts[0] if self.connected else ():
            self._take(json.loads(text))
        return None

    def _open(self, kept):
        arrival = SocketArrival(Origin(encrypted=True, site="https://x"), True, False)
        return AppBackend(self.node.app).open_socket(self, arrival, kept)

    def _receive(self, keys):
        self._far_end.receive(keys.strip())
