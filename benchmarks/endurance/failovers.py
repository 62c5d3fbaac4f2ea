"""Kill, freeze and replace the node under games, and see that nobody loses or is dropped."""

import asyncio
import json
import signal
import time
from argparse import Namespace
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, closing
from pathlib import Path
from random import Random

import aiohttp

from endurance.harness import (
    HOST,
    KINDS,
    NO_RATE_LIMIT,
    TIMEOUT_SECONDS,
    Message,
    Report,
    RunFailed,
    Server,
    guest,
)
from hogwarts_mud.replay.story import event_objects
from hogwarts_mud.replay.verify import AGREES, verify
from hogwarts_mud.store.choosing import database_at
from hogwarts_mud.store.journal import Journal

OPTIONS = {
    "faults": (99, "kill -9, SIGSTOP and SIGHUP, in turn"),
    "tables": (4, "games at once, each with players on SSH, telnet and a WebSocket"),
    "within": (1.5, "each fault comes up to this many seconds after the last is over"),
    "rounds": (20, "the longest game"),
    "most-seconds": (10.0, "from a kill or a freeze until every table has moved again"),
    "database": ("", "the URL of an empty PostgreSQL database, in place of SQLite"),
}
_FAULTS = (signal.SIGKILL, signal.SIGSTOP, signal.SIGHUP)
_THINKING_SECONDS = 0.1  # at most
_AGAIN_SECONDS = 1  # a line that a dying node was sent is lost, so a person would type it again


class Player:
    def __init__(self, send: Callable[[str], Awaitable[object]], random: Random) -> None:
        self.send, self._random = send, random
        self.table = self.finished = 0  # the last is a table's id
        self.events: dict[int, list[Message]] = defaultdict(list)  # by table
        self.seats: dict[int, int] = {}
        self.heard_at = 0.0  # of an event

    async def play(self, lines: AsyncIterator[str]) -> None:
        async for line in lines:
            found = json.loads(line) if line.startswith("{") else {}
            match found.get("type"):
                case "table":
                    self.table = found["id"]
                case "lineup":
                    self.seats[self.table] = found["seat"]
                case "event":
                    told, self.heard_at = self.events[self.table], time.monotonic()
                    if found["seq"] != len(told) + 1:
                        raise RunFailed(f"game {self.table}: event {found} followed {len(told)}")
                    told.append(found)
                case "decision":
                    await asyncio.sleep(self._random.uniform(0, _THINKING_SECONDS))
                    await self.send(f"@{found['id']} auto")
                case "game_over":
                    self.finished = found["id"]
        raise RunFailed("a connection was dropped")


async def _three(
    server: Server, stack: AsyncExitStack, random: Random
) -> list[tuple[Player, AsyncIterator[str]]]:
    def on_streams(
        reader: AsyncIterator[bytes], write: Callable[[bytes], object]
    ) -> tuple[Player, AsyncIterator[str]]:
        async def send(line: str) -> None:
            write(f"{line}\n".encode())

        return Player(send, random), (line.decode(errors="replace") async for line in reader)

    ssh = (await stack.enter_async_context(guest(server.port))).process
    reader, writer = await asyncio.open_connection(HOST, server.telnet_port)
    stack.callback(writer.close)
    writer.write(b"set output json\n")
    client = await stack.enter_async_context(aiohttp.ClientSession())
    socket = await client.ws_connect(f"http://{HOST}:{server.web_port}/ws")
    return [
        on_streams(ssh.stdout, ssh.stdin.write),
        on_streams(reader, writer.write),
        (Player(socket.send_str, random), (message.data async for message in socket)),
    ]


async def _until(is_so: Callable[[], bool], player: Player | None = None, line: str = "") -> None:
    typed_at = 0.0
    async with asyncio.timeout(TIMEOUT_SECONDS):
        while not is_so():
            if player and time.monotonic() - typed_at > _AGAIN_SECONDS:
                typed_at = time.monotonic()
                await player.send(line)
            await asyncio.sleep(0.02)


async def _play_games(kind: str, players: list[Player], is_over: asyncio.Event) -> None:
    host = players[0]
    while not is_over.is_set():
        await _until(lambda: host.table != host.finished, host, f"host {kind} pace=instant")
        for each in players[1:]:
            await _until(lambda each=each: each.table == host.table, each, f"join {host.table}")
        await _until(lambda: host.table in host.seats, host, "start")
        while any(each.finished != host.table for each in players):
            if time.monotonic() - host.heard_at > TIMEOUT_SECONDS and host.events[host.table]:
                raise RunFailed(f"game {host.table} has stopped moving")
            await asyncio.sleep(0.02)


async def _cause(fault: signal.Signals, server: Server, hosts: list[Player]) -> float:
    """Returns the seconds until every table had moved on the next node."""
    began = time.monotonic()
    await server.replace_node(fault)
    opened = time.monotonic()
    await _until(lambda: all(host.heard_at > opened for host in hosts))
    return time.monotonic() - began


async def run(options: Namespace, folder: Path, report: Report) -> None:
    random, is_over, everyone = Random(options.seed), asyncio.Event(), []
    server = Server(folder, workers=1, rounds=options.rounds, **NO_RATE_LIMIT)
    server.environment["HOGWARTS_MUD_DATABASE"] = options.database
    seconds: dict[signal.Signals, list[float]] = defaultdict(list)
    async with server, AsyncExitStack() as stack, asyncio.TaskGroup() as group:
        readers, tables = [], []
        for number in range(options.tables):
            three = await _three(server, stack, random)
            readers += [group.create_task(player.play(lines)) for player, lines in three]
            everyone += (players := [player for player, _ in three])
            tables.append(group.create_task(_play_games(KINDS[number % 2], players, is_over)))
        await _until(lambda: all(each.heard_at for each in everyone))
        for number in range(options.faults):
            await asyncio.sleep(random.uniform(0, options.within))
            fault = _FAULTS[number % len(_FAULTS)]
            seconds[fault].append(await _cause(fault, server, everyone[::3]))
        is_over.set()
        await asyncio.wait(tables)
        for reader in readers:
            reader.cancel()

    report.check(True, f"none of {len(everyone)} connections was dropped")
    for fault, took in seconds.items():
        text = f"{len(took)} of {fault.name}: every table moved again within {max(took):.1f} s"
        report.check(fault is signal.SIGHUP or max(took) <= options.most_seconds, text)
    with closing(Journal(database_at(server.data, options.database))) as journal:
        logs = [(t, each.seats[t], told) for each in everyone for t, told in each.events.items()]
        wrong = {
            table
            for table, seat, told in logs
            if told != json.loads(json.dumps(list(event_objects(journal.games.load(table), seat))))
        }
        games = list(journal.games.summaries())
        agreeing = sum(verify(journal.games.raw(game.id)).status == AGREES for game in games)
    sent = f"{sum(len(told) for _, _, told in logs):,} events sent"
    report.check(not wrong, f"{sent}; games with one lost, changed or repeated: {wrong or 'none'}")
    report.check(agreeing == len(games), f"verify passes on {agreeing} of {len(games)}")
    server.check_quiet(report, but_for=("the node has ended", "is killed"))
