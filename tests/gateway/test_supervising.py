"""Replacing nodes: what is timed, what counts as a failure, and what is said."""

import asyncio
import socket
import sys
from unittest.mock import AsyncMock, Mock

from hogwarts_mud.cli import node
from hogwarts_mud.link.control import Word


async def test_passing_a_crowd_to_other_nodes_is_not_timed(monkeypatch):
    steps, leaving = [], Mock(server=AsyncMock(), is_replaced=asyncio.Event())
    leaving.app.shutdown.due = asyncio.Event()
    leaving.is_replaced.set()
    monkeypatch.setattr(node, "leave_to_the_others", AsyncMock(side_effect=steps.append))
    await node._Node.serve(leaving, steps.append)
    leaving.app.shutdown.due.set()
    assert steps == [leaving.app, Word.LEAVING]
