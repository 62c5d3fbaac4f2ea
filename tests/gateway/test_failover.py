"""`serve --workers 2` on PostgreSQL, in real processes."""

import asyncio
import json
import os
import signal
from contextlib import AsyncExitStack

from tests.gateway.test_upgrade import three_players
from tests.support.server import PATIENCE, Server, run_cli


async def test_players_from_two_nodes_finish_a_game_whose_node_is_killed(tmp_path, new_database):
    heard, database = asyncio.Queue(), ("--database", new_database())

    async def until(kind):
        while True:
            player, found = await asyncio.wait_for(heard.get(), PATIENCE)
            assert found["type"] != "dropped"
            if found["type"] == kind:
                return player, found
            if found["type"] == "decision":
                player.send(f"@{found['id']} auto")

    def cli(*arguments):
        return run_cli(*arguments, "--data", server.data, *database)

    server = Server(tmp_path, "commands_per_second = 1000\nrounds = 3")
    server.workers = ("--workers", "2", *database)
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
        await until("decision")
        nodes = [json.loads(row) for row in cli("nodes", "--json").stdout.splitlines()]
        assert sorted(each["tables"] for each in nodes) == [[], [table]]
        os.kill(next(each["pid"] for each in nodes if each["tables"]), signal.SIGKILL)
        for _ in players:
            await until("game_over")

    assert cli("verify", table).returncode == 0
    for each in players:
        stored = cli("replay", table, "--as", each.name, "--format", "jsonl").stdout.splitlines()
        assert each.events == [found for found in map(json.loads, stored) if "seq" in found]
