"""On either event loop, a flood is read a little at each turn."""

import asyncio
import socket
from contextlib import suppress
from types import SimpleNamespace

import pytest

from hogwarts_mud.net.asyncssh_internals import BoundedProtocol
from hogwarts_mud.net.reading import READ_BYTES
from hogwarts_mud.net.ssh import _Channel
from tests.support.castle import FakeClock


@pytest.mark.parametrize("library", ["asyncio", "uvloop"])
def test_an_ssh_flood_is_read_whole_but_a_buffer_at_a_time(library):
    flood, turns = bytes(range(256)) * 256, [b""]

    def receive(data):
        turns[-1] += data

    async def read():
        ours, theirs = socket.socketpair()
        with theirs:
            transport, _ = await loop.connect_accepted_socket(asyncio.Protocol, ours)
            ssh = SimpleNamespace(_transport=transport, data_received=receive, connection_lost=id)
            BoundedProtocol(ssh, 1000)
            theirs.setblocking(False)  # not every kernel has room for it all at once
            unsent = flood
            for _ in range(200):
                with suppress(BlockingIOError):
                    unsent = unsent[theirs.send(unsent) :]
                turns.append(b"")
                await asyncio.sleep(0)
            transport.close()
            await asyncio.sleep(0)

    loop = pytest.importorskip(library).new_event_loop()
    loop.run_until_complete(read())
    loop.close()
    assert b"".join(turns) == flood
    assert max(map(len, turns)) == READ_BYTES


async def test_an_ssh_session_pauses_its_whole_connection():
    (ours, theirs), clock = socket.socketpair(), FakeClock()
    with theirs:
        loop = asyncio.get_running_loop()
        transport, _ = await loop.connect_accepted_socket(asyncio.Protocol, ours)
        protocol = BoundedProtocol(SimpleNamespace(_transport=transport, connection_lost=id), 1000)
        _Channel(
            SimpleNamespace(
                protocol=protocol, server=SimpleNamespace(backend=SimpleNamespace(clock=clock))
            )
        ).pause_input(2)
        await clock.advance(1)
        assert not transport.is_reading()
        await clock.advance(1)
        assert transport.is_reading()
        transport.close()
        await asyncio.sleep(0)
