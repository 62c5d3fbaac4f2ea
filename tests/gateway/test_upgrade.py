"""`serve --workers 1`, in real processes."""

import asyncio
import json
import os
import signal
import subprocess
from contextlib import AsyncExitStack

import aiohttp

from tests.support.server import PATIENCE, Server, run_cli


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


async def three_players(server, stack, heard):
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


async def test_three_players_live_through_an_upgrade_and_a_crash(tmp_path):
    heard, answered = asyncio.Queue(), set()

    async def until(kind):
        while True:
            player, found = await asyncio.wait_for(heard.get(), PATIENCE)
            assert found["type"] != "dropped"
            if found["type"] == kind:
                return player, found
            if found["type"] == "decision":
                answer(player, found)

    def answer(player, decision):
        answered.add(decision["id"])
        player.send(f"@{decision['id']} auto")

    async def play(decisions):
        """Returns the next, unanswered."""
        goal = len(answered) + decisions
        while (asked := await until("decision")) and len(answered) < goal:
            answer(*asked)
        return asked

    def cli(*arguments):
        return run_cli(*arguments, "--data", server.data)

    server = Server(tmp_path, "commands_per_second = 1000\nrounds = 8", seed=1)
    server.workers = ("--workers", "1")
    async with AsyncExitStack() as stack:
        stack.enter_context(server)
        host, *others = players = await three_players(server, stack, heard)
        host.send("host mystery pace=instant")
        table = (await until("table"))[1]["id"]
        for each in others:
            each.send(f"join {table}")
            while (await until("table"))[0] is not each:
                pass
        host.send("start")
        asked, settings = await play(4), server.config.read_text()
        first = json.loads(cli("nodes", "--json").stdout)

        server.config.write_text("[limits]\nrounds = 0")
        server.process.send_signal(signal.SIGHUP)
        server.until(f"Node {first['pid']} goes on")
        server.config.write_text(settings)
        server.process.send_signal(signal.SIGHUP)
        server.until("takes over")
        answer(*asked)  # with no node to hear it
        asked = await play(4)
        second = json.loads(cli("nodes", "--json").stdout)
        assert (second["tables"], second["pid"] == first["pid"]) == ([table], False)

        answer(*asked)
        os.kill(second["pid"], signal.SIGKILL)
        for _ in players:
            await until("game_over")

    assert cli("verify", table).returncode == 0
    for each in players:
        stored = cli("replay", table, "--as", each.name, "--format", "jsonl").stdout.splitlines()
        assert each.events == [found for found in map(json.loads, stored) if "seq" in found]
