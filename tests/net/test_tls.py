"""Telnet over TLS, on the real server."""

import re
import socket
import ssl
from contextlib import ExitStack, suppress

import pytest

from tests.support.server import PATIENCE, Person, Server, connect, read_to_the_end, run_cli
from tests.support.telnet import DO, MSSP, MUD


class TlsServer(Server):
    telnet = ("--telnet-port", "0", "--tls-port", "0")

    def __init__(self, folder, pems, limits=""):
        files = f"[server]\ntls_cert = '{pems}/cert'\ntls_key = '{pems}/key'"
        super().__init__(folder, f"{limits}\n{files}")
        self.trust = ssl.create_default_context(cafile=pems / "cert")

    @property
    def tls_port(self):
        return int(re.search(r"Telnet over TLS.* port (\d+)", self.greeting)[1])

    def knock(self):
        return socket.create_connection(("127.0.0.1", self.tls_port), PATIENCE)

    def secure(self):
        return self.trust.wrap_socket(self.knock(), server_hostname="localhost")


def narrow_line(port):
    """Small segments keep the system from buffering megabytes, which take seconds to fill."""
    line = socket.socket()
    line.settimeout(PATIENCE)
    line.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 1000)
    line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    line.connect(("127.0.0.1", port))
    return line


def until(line, wanted):
    heard = b""
    while wanted not in heard:
        heard += (more := line.recv(65536))
        assert more, heard
    return heard


def test_a_visit_is_encrypted_and_ends_with_a_farewell(tmp_path, pems, either_loop, capfd):
    with TlsServer(tmp_path, pems) as server, server.knock(), server.secure() as staying:
        with server.knock() as mistaken, suppress(ConnectionError):
            mistaken.sendall(b"this is not TLS\r\n")
            read_to_the_end(mistaken)
        with server.secure() as line:
            line.sendall(MUD + b"register Ann\r\n")
            assert b"not encrypted" not in until(line, b"assword")
            line.sendall(b"alohomora1\r\n" * 2 + b"say " + b"x" * 9000 + b"\r\nprofile\r\nquit\r\n")
            assert re.search(rb"(?s)Ann.*Goodbye", read_to_the_end(line))
        with server.secure() as leaving:
            until(leaving, b"\n> ")
        until(staying, b"\n> ")
        server.process.terminate()
        assert b"The castle is closing." in read_to_the_end(staying)
        assert server.process.wait(PATIENCE) == 0
    assert "Traceback" not in capfd.readouterr().err


def test_a_handshake_counts_as_a_connection(tmp_path, pems, either_loop):
    with TlsServer(tmp_path, pems, "connections_per_address = 1") as server, ExitStack() as held:
        inside, oldest, *_ = [held.enter_context(server.knock()) for _ in range(40)]
        assert read_to_the_end(oldest) == b""  # few may wait to be refused
        with server.secure() as secure, connect(server) as plain:
            for line in (secure, plain):
                assert read_to_the_end(line).endswith(b"connections_per_address.\r\n")
        with server.trust.wrap_socket(inside, server_hostname="localhost") as line:
            until(line, b"Welcome")


def test_a_handshake_that_never_ends_gives_its_place_back(tmp_path, pems, either_loop):
    limits = "connections_per_address = 1\nlogin_seconds = 0.01"
    with TlsServer(tmp_path, pems, limits) as server, server.knock() as silent:
        assert read_to_the_end(silent) == b""
        for _ in range(1000):  # the line may close a turn before its place is free
            with connect(server) as line:
                if line.recv(1) == b"\xff":
                    return
        pytest.fail("its place was kept")


def test_a_client_that_stops_reading_is_dropped(tmp_path, pems, either_loop, capfd):
    limits = "output_backlog_bytes = 10000\nkeys_per_second = 1000000\ncommands_per_second = 1e6"
    with TlsServer(tmp_path, pems, limits) as server, narrow_line(server.tls_port) as line:
        deaf = server.trust.wrap_socket(line, server_hostname="localhost")
        with deaf, pytest.raises((ConnectionError, ssl.SSLError)):
            for _ in range(100_000):
                deaf.sendall(b"rules mystery\r\n" * 20)
        assert "1 in the castle" in server.run("guest", "who").stdout
    assert "Traceback" not in capfd.readouterr().err


def test_openssl_plays_and_mssp_names_both_ports(tmp_path, pems):
    with TlsServer(tmp_path, pems) as server:
        command = ["openssl", "s_client", "-quiet", "-connect", f"127.0.0.1:{server.tls_port}"]
        with Person(server, command=command) as person:
            person.press("say hello\r")
            person.until("You say: hello")
        for line in (connect(server), server.secure()):
            with line:
                line.sendall(DO + MSSP)
                ports = f"\1PORT\2{server.telnet_port}\1SSL\2{server.tls_port}\1"
                assert ports.encode() in until(line, b"\xff\xf0")


@pytest.mark.parametrize(
    ("cert", "key", "error"),
    [
        ("", "", "tls_cert: not set"),
        ("cert", "", "tls_key: not set"),
        ("absent", "key", "tls_cert: .*absent: cannot be read"),
        ("key", "cert", "tls_cert: .*key: not a certificate"),
        ("cert", "cert", "tls_key: .*cert: not the private key"),
        ("cert", "other", "tls_key: .*other: not the private key"),
        ("cert", "locked", "locked: the key has a passphrase"),
        ("weak", "other", "weak: too weak"),
    ],
)
def test_a_bad_file_stops_the_server_with_one_line(tmp_path, pems, cert, key, error):
    (config := pems / "c.toml").write_text(f"[server]\ntls_cert = '{cert}'\ntls_key = '{key}'")
    ports = ("--ssh-port", 0, "--no-telnet", "--no-web", "--tls-port", 0)
    done = run_cli("serve", "--data", tmp_path, "--config", config, *ports)
    (line,) = done.stderr.splitlines()
    assert (done.returncode, bool(re.search(error, line))) == (1, True), line
