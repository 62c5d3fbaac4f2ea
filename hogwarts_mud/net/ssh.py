"""The SSH server. It offers a session and nothing else: no forwarding, no SFTP, no shell."""

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import asyncssh
from asyncssh.kex import get_kex_algs

from hogwarts_mud.net.asyncssh_internals import BoundedProtocol, trim_overhead
from hogwarts_mud.net.backend import Backend, TerminalSession
from hogwarts_mud.net.listening import (
    BACKLOG,
    Overflow,
    keep_alive,
    wait_for_hang_ups,
)
from hogwarts_mud.net.proxy_protocol import accept_behind_proxies
from hogwarts_mud.net.reading import pause_input
from hogwarts_mud.runtime.connections import ConnectionLimiter
from hogwarts_mud.terminal.client import ENVIRONMENT_NAMES, Terminal, wants_unicode
from hogwarts_mud.terminal.link import Arrival, Link
from hogwarts_mud.visits.origin import Key, Origin, origin_of

_MOST_ENVIRONMENT = 100
_MOST_ATTEMPTS = 40
_OPERATOR_CONNECTIONS = 4  # for each operator, past the limits; one more replaces their oldest
# A client in BatchMode tries only its keys and leaves, so it must be told before it begins.
_ADVICE = "No password is needed: if asked for one, press Enter. If refused, use guest@.\n"
# The client chooses before it has logged in, so none of the large groups, which cost up to ten
# times as much. curve25519 is first for Dropbear. ML-KEM depends on the cryptography package.
_KEY_EXCHANGES = (
    *("curve25519-sha256", "curve25519-sha256@libssh.org", "mlkem768x25519-sha256"),
    *("ecdh-sha2-nistp256", "diffie-hellman-group14-sha256"),
)


class SshServer:
    def __init__(self, backend: Backend, limiter: ConnectionLimiter) -> None:
        self.backend, self.limits, self.limiter = backend, backend.settings.limits, limiter
        self.logging_in: dict[asyncssh.SSHServerConnection, None] = {}  # the oldest first
        self.connections: set[asyncssh.SSHServerConnection] = set()
        self.overflow = Overflow()
        self.extra_operators: dict[asyncssh.SSHServerConnection, str] = {}  # past the limits
        self._stop: Callable[[], object] | None = None

    async def start(self, listener: socket.socket, key: asyncssh.SSHKey) -> None:
        options = self._options(key)

        async def serve(sock: socket.socket, address: str) -> None:
            with suppress(OSError, asyncssh.Error):  # it did not log in
                await asyncssh.run_server(
                    sock, server_factory=lambda: _Client(self, address), **options
                )

        if (server := self.backend.settings.server).tcp_proxies:
            self._stop = asyncio.create_task(accept_behind_proxies(listener, server, serve)).cancel
            return
        # The backlog is also how many asyncio accepts before anyone else has a turn.
        acceptor = await asyncssh.listen(
            sock=listener, backlog=1, server_factory=lambda: _Client(self), **options
        )
        self._stop = acceptor.close
        listener.listen(BACKLOG)  # the kernel's queue stays long

    def _options(self, key: asyncssh.SSHKey) -> dict[str, Any]:
        return {
            "config": None,
            "server_host_keys": [key],
            "kex_algs": [name for name in _KEY_EXCHANGES if name.encode() in get_kex_algs()],
            # No chacha20, which costs twice the CPU of AES-GCM.
            "encryption_algs": [
                "aes128-gcm@openssh.com",
                "aes256-gcm@openssh.com",
                "aes128-ctr",
                "aes256-ctr",
            ],
            "compression_algs": None,
            "agent_forwarding": False,
            "x11_forwarding": False,
            "line_editor": False,
            "encoding": None,
            "gss_host": None,
            "accept_env": ENVIRONMENT_NAMES,
            "login_timeout": self.limits.login_seconds,
            # Ours are in _Client. With asyncssh's, 100 idle sockets would shut everyone out.
            "max_startups": None,
            "max_sessions": None,
            "max_auth_tries": _MOST_ATTEMPTS,  # for methods that never reach _Client
        }

    def stop_listening(self) -> None:
        if self._stop:
            self._stop()

    async def close(self) -> None:
        await wait_for_hang_ups(each.wait_closed() for each in self.connections)
        for connection in list(self.connections):
            connection.abort()


class _Client(asyncssh.SSHServer):
    """One SSH connection: its place within the limits, and its login."""

    def __init__(self, server: SshServer, address: str = "") -> None:
        """An `address` is one that a proxy has given."""
        self._address = address
        self.server, self._backend = server, server.backend
        self.channels = self._attempts = 0
        self._user = ""
        self._was_sent_methods = False
        # By the latest attempt: the user, the key, and the operator whose key it is.
        self._offered: tuple[str, Key, str | None] | None = None
        self.origin = Origin()

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.ssh = conn
        self.protocol = BoundedProtocol(conn, self.server.limits.output_backlog_bytes)
        trim_overhead(conn)
        # TCP's, since SSH's own costs a timer for every packet, and two packets for every idler.
        with suppress(OSError):  # it has gone already
            keep_alive(conn.get_extra_info("socket"))
        peer = conn.get_extra_info("peername")
        source = origin_of(self._address or peer[0]) if peer else ""
        self._source, self._refusal = source, self.server.limiter.enter(source)
        self.server.connections.add(conn)
        waiting = self.server.logging_in
        if self._refusal:  # it may yet prove to be an operator
            self.server.overflow.enter(source, conn.abort)
        else:
            waiting[conn] = None
        if len(waiting) > self.server.limits.unfinished_logins:  # so idlers shut nobody out
            oldest = next(iter(waiting))
            del waiting[oldest]
            oldest.disconnect(asyncssh.DISC_TOO_MANY_CONNECTIONS, "Too many unfinished logins.")

    def connection_lost(self, exc: Exception | None) -> None:
        self.server.overflow.leave(self.ssh.abort)
        self.server.extra_operators.pop(self.ssh, None)
        self.server.logging_in.pop(self.ssh, None)
        self.server.connections.remove(self.ssh)
        if not self._refusal:
            self.server.limiter.leave(self._source)

    async def begin_auth(self, username: str) -> bool:
        """True if the client is to be asked for its keys."""
        self._offered, self._user = None, username
        if not self._may_try() or username in ("link", "admin"):
            return True
        if await self._needs_no_key(username) or not await self._backend.any_keys():
            return False
        self.ssh.send_auth_banner(_ADVICE)
        return True

    async def _needs_no_key(self, username: str) -> bool:
        """A spectator's key is asked for only where a spectator needs an account."""
        return username == "guest" or (username == "watch" and not await self._backend.is_closed())

    def _may_try(self) -> bool:
        self._attempts += 1
        if self._refusal and self._user != "admin":
            self.ssh.disconnect(asyncssh.DISC_TOO_MANY_CONNECTIONS, self._refusal)
        elif self._attempts > _MOST_ATTEMPTS:
            why = "Too many keys were offered. Try guest@, or name one with -i."
            self.ssh.disconnect(asyncssh.DISC_NO_MORE_AUTH_METHODS_AVAILABLE, why)
        else:
            return True
        return False

    def public_key_auth_supported(self) -> bool:
        return True

    async def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """Whether a key may log in. It may be unsigned, so only `auth_completed` trusts it."""
        self._offered = None
        own = Key(key.get_fingerprint(), " ".join(key.export_public_key().decode().split()[:2]))
        if not self._may_try() or await self._needs_no_key(username):
            return False
        operator = None
        if username == "admin":
            if (operator := await self._backend.operator_with(own.fingerprint)) is None:
                return False
        elif ban := await self._backend.ban_on(own.fingerprint):
            self.ssh.disconnect(asyncssh.DISC_BY_APPLICATION, f"That key is banned {ban}")
            return False
        elif username != "link" and not await self._backend.has_account(own.fingerprint):
            # One that opens with a key, as paramiko does, has no other way to try. It is a guest.
            return not self._was_sent_methods
        self._offered = username, own, operator
        return True

    def kbdint_auth_supported(self) -> bool:
        self._was_sent_methods = True
        return True

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        """Lets a guest in without a prompt, by asking no question."""
        self._offered = None
        return self._may_try() and username != "admin"

    def password_auth_supported(self) -> bool:
        return self._user != "admin"

    def validate_password(self, username: str, password: str) -> bool:
        """Takes any password, for a guest whose client must send one."""
        return self.get_kbdint_challenge(username, "", "")

    def auth_completed(self) -> None:
        self.server.logging_in.pop(self.ssh, None)
        username = self.ssh.get_extra_info("username")
        key, operator = None, None
        if self._offered and self._offered[0] == username:
            _, key, operator = self._offered
        self.origin = Origin(self._source, key, operator=operator)
        if self._refusal and operator:
            self.server.overflow.leave(self.ssh.abort)
            extra = self.server.extra_operators
            extra[self.ssh] = operator
            for old in [each for each in extra if extra[each] == operator][:-_OPERATOR_CONNECTIONS]:
                old.disconnect(asyncssh.DISC_TOO_MANY_CONNECTIONS, "You have connected again.")

    def session_requested(self) -> "_Channel | bool":
        if self.channels >= self.server.limits.sessions_per_connection:
            return False
        self.channels += 1
        return _Channel(self)


class _Channel(asyncssh.SSHServerSession[bytes], Link):
    """One SSH session, as the link of a TerminalSession."""

    def __init__(self, client: _Client) -> None:
        self._client = client
        self._connection: TerminalSession | None = None

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def shell_requested(self) -> bool:
        return self._connection is None

    def exec_requested(self, command: str) -> bool:
        return self._connection is None

    def session_started(self) -> None:
        channel, user = self._channel, self._channel.get_extra_info("username")
        environment = {
            name.decode(): value[:_MOST_ENVIRONMENT].decode("ascii", "replace")
            for name, value in channel.get_environment_bytes().items()
        }
        kind, terminal = channel.get_terminal_type(), None
        if kind is not None:
            columns, rows, *_ = channel.get_terminal_size()
            terminal = Terminal(kind[:_MOST_ENVIRONMENT].lower(), environment, columns, rows)
        arrival = Arrival(
            terminal,
            unicode=wants_unicode(environment, otherwise=True),
            only_watches=user in ("watch", "admin"),
            plain=user == "plain",
            command=channel.get_command(),
            origin=self._client.origin,
        )
        self._connection = self._client.server.backend.open_terminal(
            self, arrival, id(self._client)
        )

    def data_received(self, data: bytes, datatype: int | None) -> None:
        if self._connection:
            self._connection.receive(data)

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._connection:
            self._connection.resize(width, height)

    def eof_received(self) -> bool:
        if self._connection:
            self._connection.end_of_input()
        return self._connection is not None  # stay open, to answer what was sent

    def connection_lost(self, exc: Exception | None) -> None:
        self._client.channels -= 1
        if self._connection:
            self._connection.disconnected()

    def write(self, data: bytes) -> None:
        if self._channel.is_closing():
            return
        unread = self._channel.get_write_buffer_size()
        if unread > self._client.server.limits.output_backlog_bytes:
            self._client.ssh.abort()
        else:
            self._channel.write(data)

    def pause_input(self, seconds: float) -> None:
        # Not the channel: asyncssh reopens its window while data still waits, without bound.
        pause_input(self._client.protocol.transport, seconds, self._client.server.backend.clock)

    def close(self, status: int) -> None:
        self._channel.exit(status)
