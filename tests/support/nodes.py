"""Several nodes in this process, on one PostgreSQL and one fake clock.

Messages go at once, so `settle`, and with it a client's `send`, waits until they have been handled.
Hearts beat only in `beat`, and a lease runs out only when a test says so.
"""

import asyncio
from contextlib import ExitStack, asynccontextmanager
from functools import partial
from itertools import count
from random import Random

from hogwarts_mud.store.choosing import database_at
from hogwarts_mud.store.errors import StoreError
from tests.support.castle import _UNHURRIED, Harness
from tests.support.clock import FakeClock, settle
from tests.support.postgres import PostgresDisk
from tests.support.roaming import Roaming, RoamingPage
from tests.support.wiring import Wiring
from tests.support.world import SETTINGS, WORLD


class _Pulse:
    """Runs a timer of under a second at once, and no other."""

    def __init__(self):
        self._tasks = set()

    def call_later(self, seconds, callback):
        async def soon():
            callback()

        if seconds >= 1:
            return FakeClock.Timer(lambda: None)
        self._tasks.add(task := asyncio.create_task(soon()))
        task.add_done_callback(self._tasks.discard)
        return task


class Node(Harness):
    """It is used as `hogwarts` is. `nodes.disk` is under all of them."""

    def _wire(self, world):
        self._stack, self.has_exited, self.is_frozen = ExitStack(), False, False
        self.folder.mkdir(mode=0o700, exist_ok=True)
        url = f"http://node-{len(self.nodes.all) + 1}.invalid"
        joining = database_at(self.folder, self.database).as_node(url, self._exit)
        place = {"database": self._stack.enter_context(joining), "pulse": _Pulse()}
        wiring = Wiring(self.folder, self.settings, world, self.clock, self._random, **place)
        self.id, line = wiring.app.node_id, wiring.app.store.line
        send, run = line.send, line._run

        async def send_and_deliver(notes):
            await send(notes)
            for each in self.nodes.running():
                await each.app.store.line.listen()

        async def run_unless_frozen(job):
            if self.is_frozen:
                line._stop_watching()
                raise StoreError("frozen")
            return await run(job)

        line.send, line._run = send_and_deliver, run_unless_frozen
        self.nodes.all.append(self)
        return wiring

    def _new_client(self, *how):
        return Roaming(self, *how)

    async def page(self, name=None):
        page = RoamingPage(self)
        await settle()
        if name:
            await page.send(f"name {name}")
        return page

    def _exit(self):
        self.has_exited = True

    def freeze(self):
        """It hears and renews nothing, and its gateway gives it up. Its timers still run."""
        self.is_frozen = True
        for client in self._clients:
            client.cut_off()

    async def stop(self, crash=False):
        """After a crash its row stays, until `nodes.expire`."""
        if wiring := self._wiring:
            if crash or self.has_exited:
                self.freeze()
                wiring.app.store.writer.run = wiring.app.store.owners._write = _refuse
            await wiring.close(settle)
            self._wiring = None
            self._stack.close()


@asynccontextmanager
async def unheard(node):
    """What the node sends meanwhile reaches the others only afterwards."""
    bus = node.app.bus
    bus.flush = partial(asyncio.sleep, 0)
    yield
    del bus.flush
    await bus.flush()
    await settle()


async def _refuse(*_):
    raise StoreError("this node has crashed")


class Nodes:
    """Unpack it for the nodes that are running: `one, two = cluster`."""

    node_class = Node

    def __init__(self, folder, database, postgres):
        self._folder, self.database, self.postgres = folder, database, postgres
        self.clock, self.disk, self.all, self._seeds = (
            FakeClock(),
            PostgresDisk(database),
            [],
            count(1),
        )

    def __iter__(self):
        return iter(self.running())

    def running(self):
        return [each for each in self.all if each._wiring and not each.is_frozen]

    async def add(self, world=WORLD, **settings):
        """Starts another node. The settings are as for `Harness.open`."""
        node = self.node_class()
        node.nodes, node.folder, node.database = self, self._folder, self.database
        node.clock, node.disk, node.settings = self.clock, self.disk, SETTINGS
        node._random, node._wiring = Random(next(self._seeds)), None
        await node._start(world, _UNHURRIED | settings)
        await self.beat()
        return node

    async def settle(self):
        await settle()

    async def beat(self):
        """Each node renews its lease, and acts on what it learns."""
        for each in self.running():
            await each.app.membership.beat()
        await settle()

    async def expire(self, node):
        """Its lease runs out, and the others notice."""
        await self.beat()
        self.sql("UPDATE nodes SET steady_since = now() - interval '1h'")
        self.sql(f"UPDATE nodes SET renewed_at = now() - interval '6s' WHERE id = '{node.id}'")
        await self.beat()

    async def kill(self, node):
        await node.stop(crash=True)
        await self.expire(node)

    def sql(self, statement):
        return self.postgres.execute(statement, self.database)

    async def close(self):
        for each in reversed(self.all):
            await each.stop()
        self.disk.close()
