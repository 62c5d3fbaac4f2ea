"""What the parts share: a server process, a JSON client and a report."""

import asyncio
import json
import os
import re
import signal
import subprocess
import sys
import time
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import asynccontextmanager, closing, suppress
from pathlib import Path
from typing import Any, Self, TypeAlias

import aiohttp
import asyncssh

from endurance.database import Postgres, serving_nodes
from hogwarts_mud.link.trust import NodeAddress, link_secret
from hogwarts_mud.store.errors import StoreError

Message: TypeAlias = dict[str, Any]
HOST = "127.0.0.1"
KINDS = ("mystery", "trivia")
MB = 1_000_000
TIMEOUT_SECONDS = 60  # seconds of silence that count as a hang
DISCONNECTED = (OSError, EOFError, asyncssh.Error)  # the ways in which a connection ends
NO_RATE_LIMIT = {"commands_per_second": 1000}
SERVER = Path(__file__).resolve().parents[2] / "server.py"
_PORTS = (r"ssh -p (\d+)", rf"telnet {HOST} (\d+)", r":(\d+)/\n", r":(\d+)/metrics")
_AS_A_GUEST = asyncssh.SSHClientConnectionOptions(
    username="guest",
    known_hosts=None,
    client_keys=None,
    agent_path=None,
    config=None,
    gss_host=None,
    x509_trusted_certs=None,
    compression_algs=None,
    kex_algs="^curve25519-sha256",
    connect_timeout=TIMEOUT_SECONDS,
)


class RunFailed(Exception):
    """The server did something after which the run cannot go on."""


class Report:
    failed = False

    def note(self, text: str) -> None:
        print(f"       {text}", flush=True)

    def check(self, holds: bool, text: str) -> None:
        self.failed |= not holds
        print(f"{'ok' if holds else 'FAILED':6} {text}", flush=True)


class Server:
    """Running inside `async with`, and killed with SIGKILL on leaving it. It can be used again."""

    def __init__(
        self,
        folder: Path,
        metrics: bool = True,
        usual_limits: bool = False,
        workers: int = 0,
        postgres: Postgres | None = None,
        **limits: int,
    ) -> None:
        folder.mkdir(exist_ok=True)
        self.data, self._config = folder / "data", folder / "soak.toml"
        self._errors, self._workers = folder / "stderr", workers
        self.database = postgres.url if postgres else ""
        self.environment = os.environ | {"HOGWARTS_MUD_DATABASE": self.database}
        self.command = ["serve", *([f"--workers={workers}"] if workers else [])]
        settings = [
            f'[server]\nhost = "{HOST}"\nssh_port = 0\ntelnet_port = 0\nweb_port = 0',
            "metrics_port = 0" if metrics else "",
            # No clock may settle a decision, however slow the machine is.
            "[paces.instant]\ndecision_seconds = 3600\nwindow_seconds = 3600",
            "[limits]" if usual_limits else "[limits]\nconnections_per_address = 10000",
            *(f"{key} = {value}" for key, value in limits.items()),
        ]
        self._config.write_text("\n".join(settings) + "\n")

    async def start(self, *command: str) -> asyncio.subprocess.Process:
        """Another subcommand with the same settings and data. The caller must end it."""
        with self._errors.open("ab") as errors:
            return await asyncio.create_subprocess_exec(
                sys.executable,
                *(str(SERVER), *command, f"--config={self._config}", f"--data={self.data}"),
                stdout=subprocess.PIPE,
                stderr=errors,
                env=self.environment,
            )

    async def __aenter__(self) -> Self:
        began, greeting = time.monotonic(), ""
        self._process = await self.start(*self.command)
        assert self._process.stdout
        try:
            while "Ctrl-C" not in greeting:
                if not (
                    line := await asyncio.wait_for(self._process.stdout.readline(), TIMEOUT_SECONDS)
                ):
                    raise RunFailed(f"the server did not start: {self.warnings()}")
                greeting += line.decode()
            self.start_seconds = time.monotonic() - began
            self.pid = self._process.pid
            self.port, self.telnet_port, self.web_port, self._metrics_port = (
                int(found[1]) if (found := re.search(pattern, greeting)) else 0
                for pattern in _PORTS
            )
        except BaseException:
            await self._kill()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        status = self._process.returncode
        await self._kill()
        if status is not None:
            raise RunFailed(f"the server ended by itself, with status {status}: {self.warnings()}")

    async def _kill(self) -> None:
        with suppress(ProcessLookupError):
            self._process.kill()
        await self._process.wait()
        if self._workers and self._process.stdout:  # it ends when the node has followed
            await asyncio.wait_for(self._process.stdout.read(), TIMEOUT_SECONDS)

    async def nodes(self) -> dict[int, list[int]]:
        """The tables of each node that is serving, by its process's id."""
        if self.database:
            return await asyncio.to_thread(serving_nodes, self.data, self.database)
        url = json.loads((self.data / "node.json").read_text())["url"]
        async with NodeAddress(url, link_secret(self.data)).client() as client:
            found = await (await client.get(url)).json()
        return {found["pid"]: found["tables"]}

    async def until_replaced(self, pids: Collection[int]) -> None:
        """Waits until those nodes have ended, and as many are serving as should be."""
        async with asyncio.timeout(TIMEOUT_SECONDS * self._workers):
            while True:
                await asyncio.sleep(0.1)
                if any(Path(f"/proc/{each}").exists() for each in pids):
                    continue
                with suppress(OSError, ValueError, aiohttp.ClientError, StoreError):
                    serving = (await self.nodes()).keys()
                    if len(serving) == self._workers and serving.isdisjoint(pids):
                        return

    async def upgrade(self) -> None:
        old = await self.nodes()
        os.kill(self.pid, signal.SIGHUP)
        await self.until_replaced(old)

    def all_warnings(self) -> list[str]:
        return self._errors.read_text().splitlines()

    def warnings(self, but_for: tuple[str, ...] = ()) -> list[str]:
        """The first of its warnings and faults."""
        lines = self.all_warnings()
        return [line for line in lines if not any(words in line for words in but_for)][:3]

    def check_quiet(self, report: Report, but_for: tuple[str, ...] = ()) -> None:
        warnings = self.warnings(but_for)
        report.check(not warnings, f"warnings and faults: {warnings or 'none'}")

    async def metrics(self) -> dict[str, float]:
        reader, writer = await asyncio.open_connection(HOST, self._metrics_port)
        with closing(writer):
            writer.write(b"GET /metrics HTTP/1.0\r\n\r\n")
            page = (await asyncio.wait_for(reader.read(), TIMEOUT_SECONDS)).decode()
        found = re.findall(r"^(?:hogwarts|process)_(\w+) (\S+)$", page, re.MULTILINE)
        figures = {name: float(value) for name, value in found}
        return figures | {"mb": figures["resident_memory_bytes"] / MB}


class Client:
    def __init__(self, process: asyncssh.SSHClientProcess[bytes]) -> None:
        self.process = process

    def send(self, *lines: str) -> None:
        self.process.stdin.write("".join(f"{line}\n" for line in lines).encode())

    async def read(self) -> Message:
        async with asyncio.timeout(TIMEOUT_SECONDS):
            while (line := await self.process.stdout.readline()).endswith(b"\n"):
                if line.startswith(b"{"):
                    return dict(json.loads(line))
        raise EOFError

    async def until(self, *types: str) -> Message:
        while (message := await self.read())["type"] not in types:
            if message["type"] == "error":
                raise RunFailed(f"a command was refused: {message['text']}")
        return message

    async def play(self, kind: str) -> int:
        """One whole game against three bots. Returns its id."""
        self.send(f"play {kind} pace=instant")
        while (message := await self.until("decision", "game_over"))["type"] == "decision":
            self.send(f"@{message['id']} auto")
        return int(message["id"])


async def until(is_so: Callable[[], bool]) -> None:
    async with asyncio.timeout(TIMEOUT_SECONDS):
        while not is_so():
            await asyncio.sleep(0.02)


async def connect(port: int, **how: Any) -> asyncssh.SSHClientConnection:
    return await asyncssh.connect(HOST, port, config=None, options=_AS_A_GUEST, **how)


@asynccontextmanager
async def guest(port: int, **session: int) -> AsyncIterator[Client]:
    """A guest with JSON output, who is cut off without a goodbye on leaving."""
    connection = await connect(port)
    try:
        client = Client(await connection.create_process(encoding=None, **session))
        client.send("set output json")
        yield client
    finally:
        connection.abort()
