"""Games that go on through faults, and the check that their players were told the truth."""

import asyncio
import json
import time
from collections import defaultdict, deque
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager, closing
from random import Random

import aiohttp

from endurance.harness import (
    HOST,
    KINDS,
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

_THINKING_SECONDS = 0.1  # at most
_AGAIN_SECONDS = 1  # a line that a dying node was sent is lost, so a person would type it again


class Player:
    def __init__(self, send: Callable[[str], Awaitable[object]], random: Random) -> None:
        self.send, self._random = send, random
        self.table = self.finished = 0  # the last is a table's id
        self.events: dict[int, list[Message]] = defaultdict(list)  # by table
        self.seats: dict[int, int] = {}
        self.heard_at = 0.0  # of an event
        self.last = deque[str](maxlen=3)  # lines, to explain a failure

    async def play(self, lines: AsyncIterator[str]) -> None:
        answer = ""
        async for line in lines:
            found = json.loads(line) if line.startswith("{") else {}
            self.last.append(line[:150])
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
                    await self.send(answer := f"@{found['id']} auto")
                case "error" if found["reason"] == "fault" or "not be saved" in found["text"]:
                    await asyncio.sleep(_AGAIN_SECONDS)
                    await self.send(answer)
                case "game_over":
                    self.finished = found["id"]
        raise RunFailed(f"a connection was dropped after {self.last}")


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
    third = await _on_a_socket(server, stack, random)
    return [on_streams(ssh.stdout, ssh.stdin.write), on_streams(reader, writer.write), third]


async def _on_a_socket(
    server: Server, stack: AsyncExitStack, random: Random
) -> tuple[Player, AsyncIterator[str]]:
    client = await stack.enter_async_context(aiohttp.ClientSession())
    socket = await client.ws_connect(f"http://{HOST}:{server.web_port}/ws")
    return Player(socket.send_str, random), (message.data async for message in socket)


async def _until(is_so: Callable[[], bool], player: Player | None = None, line: str = "") -> None:
    typed_at = 0.0
    async with asyncio.timeout(TIMEOUT_SECONDS):
        while not is_so():
            if player and time.monotonic() - typed_at > _AGAIN_SECONDS:
                typed_at = time.monotonic()
                await player.send(line)
            await asyncio.sleep(0.02)


async def _play_game(kind: str, players: list[Player]) -> None:
    host = players[0]
    await _until(lambda: host.table != host.finished, host, f"host {kind} pace=instant")
    for each in players[1:]:
        await _until(lambda each=each: each.table == host.table, each, f"join {host.table}")
    await _until(lambda: host.table in host.seats, host, "start")
    while any(each.finished != host.table for each in players):
        if time.monotonic() - host.heard_at > TIMEOUT_SECONDS and host.events[host.table]:
            last = [each.last for each in players]
            raise RunFailed(f"game {host.table} has stopped moving, and last said: {last}")
        await asyncio.sleep(0.02)


class Games:
    def __init__(self, server: Server, random: Random) -> None:
        self._server, self._random, self._is_over = server, random, asyncio.Event()
        self._everyone: list[Player] = []
        self._hosts: list[Player] = []

    @asynccontextmanager
    async def playing(self, tables: int) -> AsyncIterator[None]:
        """On leaving it, the games in progress are played to their ends."""
        async with AsyncExitStack() as stack, asyncio.TaskGroup() as group:
            readers, playing = [], []
            for number in range(tables):
                three = await _three(self._server, stack, self._random)
                readers += [group.create_task(player.play(lines)) for player, lines in three]
                self._everyone += (players := [player for player, _ in three])
                self._hosts.append(players[0])
                playing.append(group.create_task(self._play_on(KINDS[number % 2], players)))
            await _until(lambda: all(each.heard_at for each in self._everyone))
            yield
            self._is_over.set()
            await asyncio.wait(playing)
            for reader in readers:
                reader.cancel()

    async def seconds_to_move(self, since: float) -> float:
        """Waits until every table has moved. What was already on its way does not count."""
        try:
            await _until(lambda: all(each.heard_at > since + 0.3 for each in self._hosts))
        except TimeoutError:
            stuck = [each for each in self._everyone if each.heard_at <= since + 0.3]
            last = [(each.table, each.last) for each in stuck if each.table != each.finished]
            raise RunFailed(f"tables stopped, and last said: {last}") from None
        return time.monotonic() - since

    def check(self, report: Report) -> None:
        server, everyone = self._server, self._everyone
        report.check(True, f"none of {len(everyone)} connections was dropped")
        logs = [(t, each.seats[t], told) for each in everyone for t, told in each.events.items()]
        with closing(Journal(database_at(server.data, server.database))) as journal:
            stored = (list(event_objects(journal.games.load(t), seat)) for t, seat, _ in logs)
            pairs = zip(logs, stored, strict=True)
            wrong = {t for (t, _, told), real in pairs if told != json.loads(json.dumps(real))}
            games = list(journal.games.summaries())
            agreeing = sum(verify(journal.games.raw(game.id)).status == AGREES for game in games)
        sent = f"{sum(len(told) for _, _, told in logs):,} events sent"
        faults = f"games with one lost, changed or repeated: {wrong or 'none'}"
        report.check(not wrong, f"{sent}; {faults}")
        report.check(agreeing == len(games), f"verify passes on {agreeing} of {len(games)}")

    async def _play_on(self, kind: str, players: list[Player]) -> None:
        """Each game has a newcomer too, who arrives on whichever node has the fewest people."""
        while not self._is_over.is_set():
            async with AsyncExitStack() as stack, asyncio.TaskGroup() as group:
                newcomer, lines = await _on_a_socket(self._server, stack, self._random)
                self._everyone.append(newcomer)
                reading = group.create_task(newcomer.play(lines))
                await _play_game(kind, [*players, newcomer])
                reading.cancel()
