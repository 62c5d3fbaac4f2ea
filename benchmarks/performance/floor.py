"""The floor: an asyncssh server that echoes keys and passes a line on to its group.

It has the product's cipher and event loop, and as lean a connection. It prints its port,
and runs until it is killed or its input is closed.
"""

import asyncio
import sys
from collections import defaultdict

import asyncssh
import uvloop

from hogwarts_mud.net.asyncssh_internals import trim_overhead

GROUPS: dict[bytes, list["Session"]] = defaultdict(list)


class Session(asyncssh.SSHServerSession[bytes]):
    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self.channel, self._group = chan, [self]

    def shell_requested(self) -> bool:
        return True

    def session_started(self) -> None:
        self.channel.write(b"> ")

    def data_received(self, data: bytes, datatype: int | None) -> None:
        if data.startswith(b"\x15go "):
            self._group = GROUPS[data]
            self._group.append(self)
        for each in self._group if data.startswith(b"\x15say ") else [self]:
            each.channel.write(data)


class Server(asyncssh.SSHServer):
    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        trim_overhead(conn)

    def begin_auth(self, username: str) -> bool:
        return False

    def session_requested(self) -> Session:
        return Session()


async def main() -> None:
    acceptor = await asyncssh.listen(
        "127.0.0.1",
        0,
        server_factory=Server,
        server_host_keys=[asyncssh.generate_private_key("ssh-ed25519")],
        encryption_algs=["aes128-gcm@openssh.com"],
        compression_algs=None,
        line_editor=False,
        encoding=None,
        gss_host=None,
        config=None,
        max_startups=None,
    )
    print(acceptor.get_port(), flush=True)
    await asyncio.to_thread(sys.stdin.read)


if __name__ == "__main__":
    uvloop.run(main())
