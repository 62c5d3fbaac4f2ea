"""A whole castle in this process, on a clock that moves only when told to."""

import asyncio
import json
from itertools import count
from random import Random

import pyte

from hogwarts_mud.castle.castle import Castle
from hogwarts_mud.store.writer import Writer
from hogwarts_mud.terminal.client import Terminal
from hogwarts_mud.terminal.link import Arrival, Link
from hogwarts_mud.terminal.session import Session
from tests.support.world import SETTINGS, WORLD


async def settle():
    """Until every task has finished and every frame is sent."""
    quiet = 0  # turns of the loop since the last task, whose frame may still be on its way
    while quiet < 2:
        await asyncio.sleep(0)
        quiet = 0 if asyncio.get_running_loop()._ready else quiet + 1
        if tasks := asyncio.all_tasks() - {asyncio.current_task()}:
            await asyncio.wait(tasks)
            quiet = 0


class FakeClock:
    class Timer:
        def __init__(self, cancel):
            self.cancel = cancel

    def __init__(self):
        self.time, self.timers, self._order = 0.0, {}, count()

    def now(self):
        return self.time

    def timestamp(self):
        return 1_800_000_000 + self.time

    def call_later(self, seconds, callback):
        key = (self.time + seconds, next(self._order))
        self.timers[key] = callback
        return self.Timer(lambda: self.timers.pop(key, None))

    async def advance(self, seconds):
        end = self.time + seconds
        await settle()
        while self.timers and (key := min(self.timers))[0] <= end:
            self.time = key[0]
            self.timers.pop(key)()
            await settle()
        self.time = end


class Client(Link):
    def __init__(self, castle, arrival):
        self.output, self.status, self._read = b"", None, 0
        self._objects, self._parsed = [], 0
        if terminal := arrival.terminal:
            self.display = pyte.Screen(terminal.columns, terminal.rows or 24)
            self._stream = pyte.ByteStream(self.display)
            self._shown = 0
        self.enter = "\r" if terminal else "\n"
        self.session = Session(castle, self, arrival)
        self.person = self.session.person

    def write(self, data):
        self.output += data

    def close(self, status):
        self.status = status

    async def press(self, keys):
        self.session.receive(keys if isinstance(keys, bytes) else keys.encode())
        await settle()

    async def send(self, *lines):
        """Types each line in turn, and returns what came back."""
        self.news()
        for typed in lines:
            await self.press(typed + self.enter)
        return self.news()

    async def drop(self):
        self.session.disconnected()
        await settle()

    def news(self):
        fresh, self._read = self.output[self._read :], len(self.output)
        return fresh.decode()

    @property
    def rows(self):
        self._stream.feed(self.output[self._shown :])
        self._shown = len(self.output)
        return [row.rstrip() for row in self.display.display]

    @property
    def screen(self):
        return "\n".join(self.rows)

    def objects(self, *types):
        fresh, self._parsed = self.output[self._parsed :], len(self.output)
        self._objects += [json.loads(row) for row in fresh.splitlines() if row.startswith(b"{")]
        return [each for each in self._objects if not types or each["type"] in types]

    def events(self, *kinds):
        return [each for each in self.objects("event") if not kinds or each["kind"] in kinds]

    async def refusal(self, typed):
        (error,) = [json.loads(row) for row in (await self.send(typed)).splitlines()]
        assert error["type"] == "error"
        return error

    @property
    def decision(self):
        """The last one sent, if the castle still waits for it."""
        table = self.session._castle.table_of(self.person)
        asked = table and table.present[self.person.id].asked
        return asked or None


class Harness:
    @classmethod
    async def open(cls, folder, seed=1, random=None, world=WORLD, **limits):
        self = cls()
        limits = SETTINGS.limits.model_copy(
            update={
                "commands_per_second": 1e9,
                "keys_per_second": 10**9,
                "idle_minutes": 0,
                **limits,
            }
        )
        settings = SETTINGS.model_copy(update={"limits": limits})
        self.folder, self.clock, self.writer = folder, FakeClock(), Writer(folder)
        self.castle = Castle(settings, world, self.writer, self.clock, random or Random(seed))
        self._closed = False
        await self.castle.open()
        return self

    async def close(self):
        if not self._closed:
            self._closed = True
            await self.castle.close()
            await settle()
            self.writer.close()

    async def connect(self, name=None, output="json", size=(80, 24), term="xterm-256color", **how):
        """`output` is json or pipe with no terminal, and screen or plain with one."""
        environment = how.pop("environment", {})
        terminal = Terminal(term, environment, *size) if output in ("screen", "plain") else None
        client = Client(self.castle, Arrival(terminal, plain=output == "plain", **how))
        await settle()
        if output == "json":
            await client.send("set output json")
        if name:
            await client.send(f"name {name}")
        return client

    async def table(self, *clients, bots=0, pace="instant", game="mystery"):
        host, *others = clients
        await host.send(f"host {game} pace={pace}")
        for other in others:
            await other.send(f"join {host.person.table}")
        await host.send(*["addbot"] * bots, "start")
        return self.castle.table_of(host.person)

    async def play_until(self, clients, done):
        """Each plays `auto` until `done()`, which is returned."""
        for _ in range(2000):
            if result := done():
                return result
            if waiting := [client for client in clients if client.decision]:
                await waiting[0].send("auto")
            else:
                await self.clock.advance(1)
        raise AssertionError("it never happened")

    async def until_asked(self, kind, client, *others):
        def asked():
            return client.decision and client.decision.kind == kind and client.decision

        return await self.play_until([client, *others], asked)

    async def stored(self, game_id=1):
        return await self.castle.tables.stored(game_id)

    async def summaries(self):
        return await self.writer.run(lambda journal: list(journal.summaries()))
