"""Games that go on through faults, and the check that their players were told the truth."""

import asyncio
import json
import re
import time
from collections import Counter, defaultdict, deque
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager, closing
from itertools import count
from random import Random
from typing import NamedTuple, TypeAlias

import aiohttp

from endurance.arrivals import is_elsewhere
from endurance.harness import (
    HOST,
    KINDS,
    TIMEOUT_SECONDS,
    Message,
    Report,
    RunFailed,
    Server,
    guest,
    until,
)
from hogwarts_mud.replay.story import event_objects
from hogwarts_mud.replay.verify import AGREES, verify
from hogwarts_mud.store.choosing import database_at
from hogwarts_mud.store.journal import Journal

RETYPED = "typed again"
OVERTAKEN = "answers refused since another seat had closed their window"
REPEATED = "answers refused since they had been sent twice"
_RACES = ("hermione", "counter", "appeal", "answer")  # trivia's decisions that others can close
_THINKING_SECONDS = 0.1  # at most
_AGAIN_SECONDS = 1  # a line that a dying node was sent is lost, so a person would type it again
_PATIENT_SECONDS = 3  # when no line should be lost: longer than an upgrade may pause
_MOST_NEWCOMERS = 10  # for one game


class _Answer(NamedTuple):
    table: int
    decision: int
    kind: str


class Player:
    def __init__(
        self, send: Callable[[str], Awaitable[object]], random: Random, troubles: Counter[str]
    ) -> None:
        self.send, self._random, self._troubles = send, random, troubles
        self.table = self.finished = 0  # the last is a table's id
        self.events: dict[int, list[Message]] = defaultdict(list)  # by table
        self.seats: dict[int, int] = {}
        self.heard_at = self.longest_gap = 0.0  # of an event; between two
        self.last = deque[str](maxlen=3)  # lines, to explain a failure
        self._answers = deque[_Answer](maxlen=20)

    async def play(self, lines: AsyncIterator[str]) -> None:
        decision: Message = {}
        async for line in lines:
            found = json.loads(line) if line.startswith("{") else {}
            self.last.append(line[:150])
            match found.get("type"):
                case "table":
                    self.table = found["id"]
                case "lineup":
                    self.seats[self.table] = found["seat"]
                case "event":
                    told, now = self.events[self.table], time.monotonic()
                    self.longest_gap = max(self.longest_gap, now - (self.heard_at or now))
                    self.heard_at = now
                    if found["seq"] != len(told) + 1:
                        raise RunFailed(f"game {self.table}: event {found} followed {len(told)}")
                    told.append(found)
                case "decision":
                    decision = found
                    await self._answer(decision, self._random.uniform(0, _THINKING_SECONDS))
                case "error" if found["reason"] == "stale":
                    self._troubles[self._why_stale(found["text"])] += 1
                case "error":
                    text = re.sub(r"\d+", "N", found["text"])
                    self._troubles[f"{found['reason']}: {text}"] += 1
                    if decision and (found["reason"] == "fault" or "not be saved" in text):
                        await self._answer(decision, _AGAIN_SECONDS)
                case "game_over":
                    self.finished, decision = found["id"], {}
        raise RunFailed(f"a connection was dropped after {self.last}")

    async def _answer(self, decision: Message, seconds_to_wait: float) -> None:
        answer = _Answer(self.table, decision["id"], decision["kind"])
        if answer in self._answers:
            self._troubles[f"{RETYPED}: a move"] += 1
        self._answers.append(answer)
        await asyncio.sleep(seconds_to_wait)
        await self.send(f"@{answer.decision} auto")

    def _why_stale(self, text: str) -> str:
        """A refusal that names no decision is taken to be for one of the last two answers."""
        answers, named = [*self._answers], re.search(r"\d+", text)
        suspects = [e for e in answers if e.decision == int(named[0])] if named else answers[-2:]
        if any(answers.count(each) > 1 for each in suspects):
            return REPEATED
        if any(each.kind in _RACES for each in suspects):
            return OVERTAKEN
        return f"stale: {text} {suspects}"


Arrival: TypeAlias = tuple[Player, AsyncIterator[str]]


class Games:
    def __init__(self, server: Server, random: Random, has_several_nodes: bool) -> None:
        self._server, self._random, self._is_over = server, random, asyncio.Event()
        self._has_several_nodes = has_several_nodes
        self.troubles = Counter[str]()  # refusals and lines typed again, by kind
        self.may_lose_lines = False
        self._everyone: list[Player] = []
        self._regulars: list[Player] = []
        self._addresses = (f"127.1.{n // 250}.{n % 250 + 1}" for n in count())
        self._crossings = 0

    @asynccontextmanager
    async def playing(self, tables: int) -> AsyncIterator[None]:
        """On leaving it, the games in progress are played to their ends."""
        async with AsyncExitStack() as stack, asyncio.TaskGroup() as group:
            readers, playing = [], []
            for number in range(tables):
                three = await self._three(stack)
                readers += [group.create_task(player.play(lines)) for player, lines in three]
                self._everyone += (players := [player for player, _ in three])
                self._regulars += players
                playing.append(group.create_task(self._play_on(KINDS[number % 2], players)))
            await until(lambda: all(each.heard_at for each in self._regulars))
            yield
            self._is_over.set()
            await asyncio.wait(playing)
            for reader in readers:
                reader.cancel()

    async def until_moved(self) -> None:
        """Waits until everyone has seen a move. What was already on its way does not count."""
        since = time.monotonic() + 0.3

        def waiting() -> list[Player]:
            seated = (each for each in self._everyone if each.table != each.finished)
            return [each for each in {*self._regulars, *seated} if each.heard_at <= since]

        try:
            await until(lambda: not waiting())
        except TimeoutError:
            last = [(each.table, each.last) for each in waiting()]
            raise RunFailed(f"tables stopped, and last said: {last}") from None

    def take_longest_gap(self) -> float:
        """Since it was last taken. Thinking counts, and so does gathering for the next game."""
        longest = max((each.longest_gap for each in self._everyone), default=0)
        for player in self._everyone:
            player.longest_gap = 0
        return longest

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
        if self._has_several_nodes:
            text = f"{self._crossings} of {len(games)} games were joined from another node"
            report.check(self._crossings > 0, text)

    async def _three(self, stack: AsyncExitStack) -> list[Arrival]:
        def on_streams(reader: AsyncIterator[bytes], write: Callable[[bytes], object]) -> Arrival:
            async def send(line: str) -> None:
                write(f"{line}\n".encode())

            lines = (line.decode(errors="replace") async for line in reader)
            return Player(send, self._random, self.troubles), lines

        ssh = (await stack.enter_async_context(guest(self._server.port))).process
        reader, writer = await asyncio.open_connection(HOST, self._server.telnet_port)
        stack.callback(writer.close)
        writer.write(b"set output json\n")
        third = await self._on_a_socket(stack, HOST)
        return [on_streams(ssh.stdout, ssh.stdin.write), on_streams(reader, writer.write), third]

    async def _on_a_socket(self, stack: AsyncExitStack, address: str) -> Arrival:
        connector = aiohttp.TCPConnector(local_addr=(address, 0))
        client = await stack.enter_async_context(aiohttp.ClientSession(connector=connector))
        socket = await client.ws_connect(f"http://{HOST}:{self._server.web_port}/ws")
        lines = (message.data async for message in socket)
        return Player(socket.send_str, self._random, self.troubles), lines

    async def _newcomer(self, stack: AsyncExitStack, table: int) -> tuple[Arrival, str]:
        """Each goes to the emptiest node, so they come until that is not the table's."""
        for _ in range(_MOST_NEWCOMERS):
            arrival = await self._on_a_socket(stack, address := next(self._addresses))
            if await self._is_elsewhere(address, table) is not False:
                break
        return arrival, address

    async def _is_elsewhere(self, address: str, table: int) -> bool | None:
        return await is_elsewhere(self._server, address, table) if self._has_several_nodes else None

    async def _play_on(self, kind: str, players: list[Player]) -> None:
        """Each game has a newcomer too."""
        host = players[0]
        while not self._is_over.is_set():
            await self._type(host, f"host {kind} pace=instant", lambda: host.table != host.finished)
            async with AsyncExitStack() as stack, asyncio.TaskGroup() as group:
                (newcomer, lines), address = await self._newcomer(stack, host.table)
                self._everyone.append(newcomer)
                reading = group.create_task(newcomer.play(lines))
                for each in (*players[1:], newcomer):
                    await self._type(
                        each, f"join {host.table}", lambda x=each: x.table == host.table
                    )
                has_crossed = await self._is_elsewhere(address, host.table)
                self._crossings += bool(has_crossed)
                await self._type(host, "start", lambda: host.table in host.seats)
                await _until_over([*players, newcomer])
                reading.cancel()

    async def _type(self, player: Player, line: str, is_done: Callable[[], bool]) -> None:
        typed_at = time.monotonic()
        await player.send(line)
        async with asyncio.timeout(TIMEOUT_SECONDS):
            while not is_done():
                patience = _AGAIN_SECONDS if self.may_lose_lines else _PATIENT_SECONDS
                if time.monotonic() - typed_at > patience:
                    typed_at = time.monotonic()
                    self.troubles[f"{RETYPED}: {line.split()[0]}"] += 1
                    await player.send(line)
                await asyncio.sleep(0.02)


async def _until_over(players: list[Player]) -> None:
    host = players[0]
    while any(each.finished != host.table for each in players):
        if time.monotonic() - host.heard_at > TIMEOUT_SECONDS and host.events[host.table]:
            last = [each.last for each in players]
            raise RunFailed(f"game {host.table} has stopped moving, and last said: {last}")
        await asyncio.sleep(0.02)
