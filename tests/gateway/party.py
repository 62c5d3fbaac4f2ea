"""Three players at one game of Mystery, on a real server."""

import asyncio
import json
import subprocess

import aiohttp

from tests.support.server import PATIENCE, run_cli


class Player:
    def __init__(self, lines, send, heard):
        self.send, self.events = send, []
        self._reading = asyncio.create_task(self._read(lines, heard))

    async def _read(self, lines, heard):
        async for line in lines:
            if line.startswith("{"):
                found = json.loads(line)
                self.events += [found] * (found["type"] == "event")
                if found["type"] == "lineup":
                    self.name = found["names"][found["seat"] - 1]
                heard.put_nowait((self, found))
        heard.put_nowait((self, {"type": "dropped"}))


async def _three_players(server, stack, heard):
    """On the real ssh, on telnet and on a WebSocket."""

    def on_streams(reader, writer):
        stack.callback(writer.close)
        writer.write(b"set output json\n")
        lines = (line.decode(errors="replace") async for line in reader)
        return Player(lines, lambda line: writer.write(f"{line}\n".encode()), heard)

    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    ssh = await asyncio.create_subprocess_exec(*server.ssh("guest", "-T"), **pipes)
    stack.push_async_callback(ssh.wait)
    stack.callback(ssh.kill)
    telnet = await asyncio.open_connection("127.0.0.1", server.telnet_port)
    client = await stack.enter_async_context(aiohttp.ClientSession())
    socket = await client.ws_connect(f"{server.site}/ws")
    texts = (message.data async for message in socket)
    return (
        on_streams(ssh.stdout, ssh.stdin),
        on_streams(*telnet),
        Player(texts, lambda line: asyncio.create_task(socket.send_str(line)), heard),
    )


class Party:
    def __init__(self, server, *database):
        self._server, self._database = server, database
        self._heard, self._answered = asyncio.Queue(), set()

    def cli(self, *arguments):
        return run_cli(*arguments, "--data", self._server.data, *self._database)

    def nodes(self):
        return [json.loads(row) for row in self.cli("nodes", "--json").stdout.splitlines()]

    async def start(self, stack):
        """Starts the server, and then the game."""
        stack.enter_context(self._server)
        host, *others = self._players = await _three_players(self._server, stack, self._heard)
        host.send("host mystery pace=instant")
        self.table = (await self._until("table"))[1]["id"]
        for each in others:
            each.send(f"join {self.table}")
            while (await self._until("table"))[0] is not each:
                pass
        host.send("start")

    def answer(self, player, decision):
        self._answered.add(decision["id"])
        player.send(f"@{decision['id']} auto")

    async def play(self, decisions):
        """Returns the next, unanswered."""
        goal = len(self._answered) + decisions
        while (asked := await self._until("decision")) and len(self._answered) < goal:
            self.answer(*asked)
        return asked

    async def finish(self):
        for _ in self._players:
            await self._until("game_over")

    def check_each_heard_the_stored_game(self):
        assert self.cli("verify", self.table).returncode == 0
        for each in self._players:
            replay = self.cli("replay", self.table, "--as", each.name, "--format", "jsonl")
            stored = map(json.loads, replay.stdout.splitlines())
            assert each.events == [found for found in stored if "seq" in found]

    async def _until(self, kind):
        while True:
            player, found = await asyncio.wait_for(self._heard.get(), PATIENCE)
            assert found["type"] != "dropped"
            if found["type"] == kind:
                return player, found
            if found["type"] == "decision":
                self.answer(player, found)
