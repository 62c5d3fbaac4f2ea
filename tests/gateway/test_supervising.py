"""Replacing nodes: what is timed, what counts as a failure, and what is said."""

import asyncio
import socket
import sys
from unittest.mock import AsyncMock, Mock

from hogwarts_mud.cli import node
from hogwarts_mud.gateway.supervisor import Launch, Supervisor
from hogwarts_mud.gateway.workers import Workers
from hogwarts_mud.link.control import Word
from tests.support.server import PATIENCE

_A_NODE = "import os; os.write(0, b'R'); os.read(0, 1); os.write(0, b'A'); os.read(0, 1)"


async def test_passing_a_crowd_to_other_nodes_is_not_timed(monkeypatch):
    steps, leaving = [], Mock(server=AsyncMock(), is_replaced=asyncio.Event())
    leaving.app.shutdown.due = asyncio.Event()
    leaving.is_replaced.set()
    monkeypatch.setattr(node, "leave_to_the_others", AsyncMock(side_effect=steps.append))
    await node._Node.serve(leaving, steps.append)
    leaving.app.shutdown.due.set()
    assert steps == [leaving.app, Word.LEAVING]


async def test_an_upgrade_that_stops_half_way_says_how_far_it_got():
    said = asyncio.Queue()
    supervisors = [AsyncMock(run=asyncio.Event().wait) for _ in range(3)]
    supervisors[1].replace.return_value = False
    workers = Workers(supervisors, said.put_nowait)
    running = asyncio.create_task(workers.run())
    workers.replace()
    assert "Nodes replaced: 1 of 3." in await asyncio.wait_for(said.get(), PATIENCE)
    assert not supervisors[2].replace.called
    running.cancel()


async def test_a_standby_that_was_not_needed_does_not_stop_an_upgrade():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        launch = Launch([sys.executable, "-c", _A_NODE], {}, [])
        supervisor = Supervisor(launch, [listener], Mock(), Mock())
        running = asyncio.create_task(supervisor.run())
        async with asyncio.timeout(PATIENCE):
            await supervisor.opened()
            supervisor._node.is_suspect = True
            supervisor._changed.set()
            await asyncio.sleep(0)
            assert len(supervisor._nodes) == 2
            supervisor._node.is_suspect = False
            assert await supervisor.replace()
        running.cancel()
        await supervisor.close()
