"""One end of a link. What is put in one callback arrives together or not at all."""

import asyncio
import json
import logging
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import suppress
from typing import Any

from aiohttp import ClientWebSocketResponse, WSMsgType, web

from hogwarts_mud.link.frames import Frame, Kind, pack, unpack

log = logging.getLogger(__name__)
MOST_UNSENT = 256_000_000  # bytes, and so the largest batch
_CLOSING_SECONDS = 1
_LONG_BATCH = 50  # frames


class Channel:
    def __init__(self, socket: ClientWebSocketResponse | web.WebSocketResponse) -> None:
        self._socket = socket
        self._unsent: list[bytes] = []
        self._unsent_bytes = self.quiet_seconds = 0
        self._is_due, self._is_dropped = asyncio.Event(), asyncio.Event()

    def put(self, kind: int, number: int = 0, payload: bytes = b"") -> None:
        if self._unsent_bytes >= MOST_UNSENT:
            return
        self._unsent.append(frame := pack(kind, number, payload))
        self._unsent_bytes += len(frame)
        if self._unsent_bytes >= MOST_UNSENT:
            log.warning("a link was dropped, as its far end is not reading")
            self._unsent.clear()
            self.drop()
        self._is_due.set()

    def put_json(self, kind: int, number: int, value: object) -> None:
        self.put(kind, number, json.dumps(value).encode())

    async def flush(self) -> None:
        """Sends what has been put, and waits if the far end is behind."""
        if self._unsent:
            batch, self._unsent, self._unsent_bytes = b"".join(self._unsent), [], 0
            await self._socket.send_bytes(batch)

    async def batches(self) -> AsyncIterator[list[Frame]]:
        while (message := await self._socket.receive()).type is WSMsgType.BINARY:
            self.quiet_seconds = 0
            yield (frames := unpack(message.data))
            if len(frames) >= _LONG_BATCH:  # a queue of them would keep all else waiting
                await asyncio.sleep(0)

    def drop(self) -> None:
        self._is_dropped.set()

    async def run(
        self, reading: Coroutine[Any, Any, None], beat: Callable[[], object], patience: int
    ) -> None:
        """Until `reading` ends, the link is dropped, or nothing is heard for `patience` seconds."""
        work = (reading, self._write(), self._beat(beat, patience), self._is_dropped.wait())
        tasks = [asyncio.create_task(each) for each in work]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
        for task in done:
            if (error := task.exception()) and not isinstance(error, ConnectionError):
                log.error("a link failed", exc_info=error)

    async def close(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(_CLOSING_SECONDS):  # `wait_for` can lose a cancellation
                await self._socket.close()

    async def _write(self) -> None:
        while True:
            await self._is_due.wait()
            self._is_due.clear()
            await self.flush()

    async def _beat(self, beat: Callable[[], object], patience: int) -> None:
        # Counted in beats, so that this process's own stall is not taken for the other's.
        while self.quiet_seconds <= patience:
            self.put_json(Kind.BEAT, 0, beat())
            self.quiet_seconds += 1
            await asyncio.sleep(1)
        log.warning("a link was dropped, as its far end is silent")
