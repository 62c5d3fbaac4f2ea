"""`serve --workers 2` on PostgreSQL, in real processes."""

import os
import signal
from contextlib import AsyncExitStack

from tests.gateway.party import Party
from tests.support.server import Server


async def test_players_from_two_nodes_finish_a_game_whose_node_is_killed(tmp_path, new_database):
    database = ("--database", new_database())
    server = Server(tmp_path, "commands_per_second = 1000\nrounds = 3")
    server.workers = ("--workers", "2", *database)
    party = Party(server, *database)
    async with AsyncExitStack() as stack:
        await party.start(stack)
        await party.play(0)
        nodes = party.nodes()
        assert sorted(each["tables"] for each in nodes) == [[], [party.table]]
        os.kill(next(each["pid"] for each in nodes if each["tables"]), signal.SIGKILL)
        await party.finish()

    party.check_each_heard_the_stored_game()
