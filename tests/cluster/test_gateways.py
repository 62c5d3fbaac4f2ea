"""Nodes of one castle behind real links. Their hearts beat only when a test says so."""

import asyncio
import re
from contextlib import AsyncExitStack
from random import Random
from unittest.mock import Mock

import pytest

from hogwarts_mud.gateway.backend import NodeBackend
from hogwarts_mud.link.trust import NodeAddress
from hogwarts_mud.node.backend import AppBackend
from hogwarts_mud.runtime.connections import ConnectionLimiter
from hogwarts_mud.store.choosing import database_at
from hogwarts_mud.terminal.link import Arrival
from hogwarts_mud.visits.origin import Origin
from tests.support.gateway import SECRET, Linked
from tests.support.nodes import _Pulse
from tests.support.server import PATIENCE
from tests.support.wiring import Wiring
from tests.support.world import SETTINGS, WORLD
from tests.web.rig import SkippingClock


class Player:
    def __init__(self, gateway, address, connection):
        self.link = Mock(wants_objects=False)
        arrival = Arrival(origin=Origin(address))
        self.session = gateway.open_terminal(self.link, arrival, connection)

    def type(self, *lines):
        self.link.reset_mock()
        self.session.receive("".join(f"{each}\n" for each in lines).encode())

    def heard(self):
        return b"".join(call.args[0] for call in self.link.write.call_args_list).decode()


class Castle:
    def __init__(self, folder, url, postgres, stack):
        self._folder, self._url, self._postgres, self._stack = folder, url, postgres, stack
        self.clock, self.apps, self.nodes, self._players = SkippingClock(), [], [], 0

    async def open(self):
        limits = SETTINGS.limits.model_copy(update={"connections_per_address": 2})
        server = SETTINGS.server.model_copy(update={"database": self._url})
        self._settings = SETTINGS.model_copy(update={"limits": limits, "server": server})
        for number in range(2):
            joining = database_at(self._folder, self._url).as_node(f"node {number}", Mock())
            place = {"database": self._stack.enter_context(joining), "pulse": _Pulse()}
            app = Wiring(
                self._folder, self._settings, WORLD, self.clock, Random(number), **place
            ).app
            self._stack.callback(app.store.close)
            self.apps.append(app)
            self.nodes.append(node := await Linked.open(AppBackend(app)))
            self._stack.push_async_callback(node.close)
            await (await node.add_gateway(ConnectionLimiter(9, 9))).router.close()
        await self.start_gateway()

    async def start_gateway(self):
        self.gateway = NodeBackend(self._settings, self.clock, ConnectionLimiter(9, 9))
        self.router = self.gateway.router
        self._stack.push_async_callback(self.router.close)
        self.router.link_to(NodeAddress(each.url, SECRET) for each in self.nodes)
        links = self.router.links.values()
        await self.until(lambda: all(x.channel and not x.roster.others_sessions for x in links))
        await self.until(lambda: self.phases() == ["serving"] * 2)

    async def player(self, *lines, address=None, saying="Great Hall"):
        self._players += 1
        player = Player(self.gateway, address or f"10.1.0.{self._players}", self._players)
        player.type(*lines)
        await self.until(lambda: saying in player.heard())
        return player

    async def beat(self, times=1):
        for app in self.apps * times:
            await app.membership.beat()

    async def until(self, is_so):
        async with asyncio.timeout(PATIENCE):
            while not is_so():
                await self.beat()
                self.clock.skip(0.01)

    def phases(self):
        return [each for (each,) in self.sql("SELECT phase FROM nodes ORDER BY number")]

    def sql(self, statement):
        return self._postgres.execute(statement, self._url)


@pytest.fixture
async def castle(tmp_path, postgres_server, new_database):
    async with AsyncExitStack() as stack:
        await (castle := Castle(tmp_path, new_database(), postgres_server, stack)).open()
        yield castle


@pytest.mark.parametrize("is_silent", [False, True])
async def test_tables_leave_a_node_that_has_no_gateway_and_no_clock_runs(castle, is_silent):
    ann = await castle.player("name Ann", "play mystery pace=fast", saying="seconds")
    await castle.player()  # who goes to the other node
    bob = await castle.player("name Bob", "host mystery", saying="able 2")
    (one, two), (far, near) = castle.apps, castle.nodes
    assert len(list(one.tables)) == 2
    castle.router.link_to([NodeAddress(near.url, SECRET)])
    if is_silent:
        (link,) = far.node._links.values()
        castle.router.links[far.url].channel.put = lambda *_: None
        link.channel.quiet_seconds = 3
    else:
        castle.router.links[far.url].give_up()
    await castle.until(lambda: "stranded" in castle.phases())
    uptime, records = one.tables.uptime.now(), castle.sql("TABLE records")
    castle.clock.skip(100)
    await castle.beat()
    assert (one.tables.uptime.now(), castle.sql("TABLE records")) == (uptime, records)
    await castle.until(lambda: "hiccuped" in ann.heard() and "hiccuped" in bob.heard())
    ann.type("who")
    await castle.until(lambda: "in the castle" in ann.heard())
    assert re.search(r"Ann +seated at table 1.*Bob +seated at table 2", ann.heard(), re.S)
    assert [len(list(each.tables)) for each in (one, two)] == [0, 2]


async def test_tables_stay_where_they_are_while_no_node_has_a_gateway(castle):
    for _ in range(2):
        await castle.player("play mystery pace=fast", saying="seconds")
    owners = castle.sql("SELECT table_id, node, epoch FROM owners ORDER BY 1")
    for link in castle.router.links.values():
        link.give_up()
    await castle.router.close()
    await castle.until(lambda: castle.phases() == ["stranded"] * 2)
    await castle.beat(12)
    assert [each.membership.has_the_duties for each in castle.apps] == [True, False]
    castle.clock.skip(wait := SETTINGS.tables.abandon_minutes * 60 + 1)
    await castle.start_gateway()
    await castle.beat(12)
    assert castle.sql("SELECT table_id, node, epoch FROM owners ORDER BY 1") == owners
    await castle.until(lambda: castle.clock.skip(wait) or not castle.sql("TABLE tables"))


async def test_connections_are_counted_across_nodes(castle):
    first, _ = [await castle.player(address="10.0.0.1") for _ in range(2)]
    await castle.until(lambda: all(len(each.visits.mirrors) == 1 for each in castle.apps))
    await castle.player(address="10.0.0.1", saying="already has 2 connections")
    first.session.disconnected()
    await castle.until(lambda: all(len(each.visits) == 1 for each in castle.apps))
    await castle.player(address="10.0.0.1")
