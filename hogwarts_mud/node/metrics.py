"""Prometheus metrics at /metrics and a health check at /health, over HTTP on loopback."""

import asyncio
import socket
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, suppress
from typing import Protocol

from prometheus_client import (
    CONTENT_TYPE_LATEST,
    CollectorRegistry,
    ProcessCollector,
    generate_latest,
)
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from hogwarts_mud.app.app import App
from hogwarts_mud.store.errors import StoreError

_TIMEOUT_SECONDS = 5
_LONGEST_REQUEST = 8192


class Connections(Protocol):
    @property
    def total(self) -> int: ...

    @property
    def refused(self) -> int: ...


class Metrics(Collector):
    def __init__(self, app: App, connections: Connections) -> None:
        self._app, self._connections = app, connections
        self._registry = CollectorRegistry()
        self._registry.register(self)
        ProcessCollector(registry=self._registry)

    def collect(self) -> Iterator[Metric]:
        app, writer = self._app, self._app.store.writer
        for name, about, value in (
            ("connections", "Open connections.", self._connections.total),
            ("people", "People in the castle.", len(app.visits.here(app.visits))),
            ("tasks", "Tasks on the event loop.", len(asyncio.all_tasks())),
        ):
            yield GaugeMetricFamily(f"hogwarts_{name}", about, value=value)
        tables = GaugeMetricFamily("hogwarts_tables", "Open tables.", labels=["state"])
        states = Counter(
            "gathering" if not each.started else "paused" if each.is_deserted else "playing"
            for each in app.tables
        )
        for state in ("gathering", "playing", "paused"):
            tables.add_metric([state], states[state])
        yield tables
        for name, about, total in (
            ("connections_refused", "Connections refused at a limit.", self._connections.refused),
            ("commits", "Database transactions.", writer.commits),
            ("commit_seconds", "Time spent in them.", writer.seconds),
            ("commit_failures", "Those that failed.", writer.failures),
        ):
            yield CounterMetricFamily(f"hogwarts_{name}", about, value=total)

    async def start(self, listener: socket.socket) -> asyncio.Server:
        return await asyncio.start_server(self._serve, sock=listener, limit=_LONGEST_REQUEST)

    async def _serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with closing(writer), suppress(OSError, EOFError, asyncio.LimitOverrunError):
            async with asyncio.timeout(_TIMEOUT_SECONDS):
                request = await reader.readuntil(b"\r\n\r\n")
                status, body = await self._respond(request.partition(b" ")[2].split(b" ")[0])
                head = f"HTTP/1.1 {status}\r\nContent-Type: {CONTENT_TYPE_LATEST}\r\n"
                head += f"Content-Length: {len(body)}\r\nConnection: close\r\n\r\n"
                writer.write(head.encode() + body)
                await writer.drain()

    async def _respond(self, path: bytes) -> tuple[str, bytes]:
        if path == b"/metrics":
            return "200 OK", generate_latest(self._registry)
        if path not in (b"/health", b"/healthz"):
            return "404 Not Found", b"There are /metrics and /health.\n"
        try:
            await self._app.store.probe()
        except StoreError as error:
            return "503 Service Unavailable", f"The database cannot be written: {error}\n".encode()
        return "200 OK", b"ok\n"
