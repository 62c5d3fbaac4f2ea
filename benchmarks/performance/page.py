"""One simulated person in a browser: a WebSocket, opened and read as the page does it."""

import asyncio
import json
import time
from collections.abc import Callable
from typing import Self

import aiohttp
from endurance.harness import HOST, TIMEOUT_SECONDS, Message, RunFailed


class Page:
    def __init__(self) -> None:
        self.table: Message = {}  # as the latest `scene` has it
        self.decision: int | None = None
        # It is given a batch's size in bytes, whether that held a refusal, and when it ended.
        self.on_change: Callable[[Self, int, bool, float], None] | None = None
        self._awaited: list[Callable[[float], None]] = []
        self._unsent = asyncio.Queue[str]()
        self._arrived = asyncio.Event()
        self._tasks: list[asyncio.Task[None]] = []

    async def connect(self, port: int) -> None:
        self._tasks.append(asyncio.create_task(self._run(f"http://{HOST}:{port}")))
        self.enter("")  # the page's first line, by whose answer it knows that it has arrived
        await asyncio.wait_for(self._arrived.wait(), TIMEOUT_SECONDS)

    def close(self) -> None:
        for task in self._tasks:
            task.cancel()

    def enter(self, line: str) -> None:
        if any(task.done() for task in self._tasks):
            raise RunFailed("the server closed a session")
        self._unsent.put_nowait(line)

    def expect_change(self, then: Callable[[float], None]) -> None:
        self._awaited.append(then)

    async def _run(self, site: str) -> None:
        async with (
            aiohttp.ClientSession() as http,
            http.ws_connect(f"{site}/ws?page", origin=site, compress=15) as socket,
        ):
            self._tasks.append(asyncio.create_task(self._write(socket)))
            await self._read(socket)

    async def _write(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        while True:
            await socket.send_str(await self._unsent.get())

    async def _read(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        batch: list[Message] = []
        size = 0
        async for message in socket:
            batch.append(json.loads(message.data))
            size += len(message.data.encode())
            if batch[-1]["type"] == "ready":
                self._draw(batch, size)
                batch, size = [], 0

    def _draw(self, batch: list[Message], size: int) -> None:
        *changes, ready = batch
        if ready["answered"]:
            self._arrived.set()
        if not changes:
            return
        for each in changes:
            if each["type"] == "scene":
                self.table = each["table"] or {}
            elif each["type"] == "prompt":
                self.decision = (each["prompt"] or {}).get("decision")
        now, awaited, self._awaited = time.monotonic(), self._awaited, []
        for then in awaited:
            then(now)
        if self.on_change:
            self.on_change(self, size, any(each["type"] == "error" for each in changes), now)
