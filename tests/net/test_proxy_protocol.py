"""SSH and telnet behind HAProxy."""

import socket

import asyncssh
import pytest

from tests.support.server import PATIENCE, Server, read_to_the_end

LINE = b"PROXY TCP4 192.0.2.7 192.0.2.1 5000 22\r\n"
BINARY = b"\r\n\r\n\0\r\nQUIT\n\x21\x11\0\x0c" + bytes([192, 0, 2, 7, 192, 0, 2, 1, 9, 9, 0, 22])


async def test_only_a_listed_proxy_can_say_where_a_client_is(tmp_path):
    def dial(port, sent, source="127.0.0.2"):
        line = socket.create_connection(("127.0.0.1", port), PATIENCE, (source, 0))
        line.sendall(sent)
        return line

    def told(sent, source="127.0.0.2"):
        with dial(server.telnet_port, sent, source) as line:
            return read_to_the_end(line)

    limits = 'connections_per_address = 1\n[server]\ntcp_proxies = ["127.0.0.2"]'
    with Server(tmp_path, limits) as server:
        how = {"username": "guest", "known_hosts": None, "config": None, "client_keys": None}
        async with asyncssh.connect(sock=dial(server.port, LINE), **how):
            assert b"already has 1" in told(LINE)
            assert b"already has 1" in told(BINARY)
            with pytest.raises(asyncssh.DisconnectError, match="already has 1"):
                await asyncssh.connect(sock=dial(server.port, BINARY), **how)
            assert b"Welcome" in told(LINE.replace(b".7", b".8") + b"quit\r\n")
            assert b"Welcome" in told(LINE + b"quit\r\n", source="127.0.0.1")
        for bad in (b"no header!\r\n", b"PROXY TCP4 nowhere\r\n", BINARY[:14] + b"\xff\xff"):
            assert told(bad) == b""
