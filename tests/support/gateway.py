"""A node and its gateways in the test's process, linked over loopback."""

import asyncio
import socket

from hogwarts_mud.gateway.backend import NodeBackend
from hogwarts_mud.link.trust import NodeAddress
from hogwarts_mud.node.server import NodeServer
from tests.support.server import PATIENCE

SECRET = "s" * 40


class Linked:
    @classmethod
    async def open(cls, backend, url=None):
        """The app opens when the first gateway is added."""
        self, listener = cls(), socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        self._backend, self.gateways, self.node = backend, [], NodeServer(backend, SECRET)
        self._opening = asyncio.create_task(self.node.open(listener, None, url or self.url))
        return self

    async def add_gateway(self, limiter):
        settings, clock = self._backend.settings, self._backend.clock
        self.gateways.append(NodeBackend(settings, clock, limiter))
        router = self.gateways[-1].router
        router.start()
        router.link_to([NodeAddress(self.url, SECRET)])
        await asyncio.wait_for(router.is_linked.wait(), PATIENCE)
        if len(self.gateways) == 1:
            await self._opening
            await self.node.carry_on()
        return self.gateways[-1]

    async def close(self):
        await self.node.close()
        for each in self.gateways:
            await each.router.close()
