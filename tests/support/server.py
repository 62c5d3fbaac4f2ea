"""The real server in a process of its own, reached on loopback with the real ssh and telnet."""

import fcntl
import json
import os
import pty
import re
import select
import socket
import struct
import subprocess
import sys
import termios
from tempfile import TemporaryFile

import asyncssh
import pyte

from hogwarts_mud.settings.config import HOME
from tests.support import forks

PATIENCE = 60  # seconds before a silent program counts as hung; nothing waits this long to pass
# No clock may settle a decision, nor a bot tire of waiting in a window, on however slow a machine.
NO_HURRY = "[paces.instant]\ndecision_seconds = 3600\nwindow_seconds = 3600\n"
INSTALLED = os.environ.get("HOGWARTS_MUD_UNDER_TEST")  # set by scripts/check-install
THROUGH_A_GATEWAY = bool(os.environ.get("HOGWARTS_MUD_GATEWAY"))
COMMAND = [INSTALLED] if INSTALLED else [sys.executable, str(HOME / "server.py")]


def run_cli(*arguments):
    command = [*COMMAND, *map(str, arguments)]
    with TemporaryFile("w+") as stdout, TemporaryFile("w+") as stderr:
        process = forks.start(command, stdout.fileno(), stderr.fileno())
        try:
            status = process.wait(PATIENCE)
        finally:
            process.kill()
        stdout.seek(0)
        stderr.seek(0)
        return subprocess.CompletedProcess(command, status, stdout.read(), stderr.read())


def read_some(descriptor):
    assert select.select([descriptor], [], [], PATIENCE)[0], "nothing more came"
    try:
        return os.read(descriptor, 65536)
    except OSError:  # a terminal whose program has gone
        return b""


class Server:
    telnet, web = ("--telnet-port", "0"), ("--web-port", "0")
    workers = ("--workers", "1") if THROUGH_A_GATEWAY else ()

    def __init__(self, folder, limits="commands_per_second = 1000", seed=None):
        """With a `seed`, the same lines in the same order give the same games."""
        seeded = [sys.executable, HOME / "tests/support/seeded_server.py", str(seed)]
        self._command = COMMAND if seed is None else seeded
        self.data, self.config = folder / "data", folder / "test.toml"
        self.config.write_text(f"{NO_HURRY}[limits]\n{limits}\n")

    def __enter__(self):
        options = [
            "--data",
            self.data,
            "--config",
            self.config,
            "--ssh-port",
            "0",
            *self.telnet,
            *self.web,
            *self.workers,
        ]
        self._stdout, far_end = os.pipe()
        command = [*self._command, "serve", *options]
        self.process = forks.start(command, far_end, cwd=self.config.parent)
        os.close(far_end)
        self.greeting = ""
        self.until("Ctrl-C")
        self.port = int(re.search(r"ssh -p (\d+) play@127.0.0.1", self.greeting)[1])
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait(PATIENCE)
        os.close(self._stdout)

    def until(self, words):
        """Reads what it prints."""
        while words not in self.greeting:
            more = read_some(self._stdout)
            assert more, "the server has ended"
            self.greeting += more.decode()

    @property
    def telnet_port(self):
        return int(re.search(r"telnet 127.0.0.1 (\d+)", self.greeting)[1])

    @property
    def site(self):
        return re.search(r"(https?://\S+)/\n", self.greeting)[1]

    def ssh(self, user, *options, batch=True):
        quiet = ["StrictHostKeyChecking=no", "UserKnownHostsFile=/dev/null", "LogLevel=ERROR"]
        settings = [word for each in [*quiet, *["BatchMode=yes"] * batch] for word in ("-o", each)]
        return ["ssh", "-F/dev/null", *settings, f"-p{self.port}", *options, f"{user}@127.0.0.1"]

    def guest(self, **options):
        """asyncssh's client, for what the ssh program cannot be made to do."""
        how = {"username": "guest", "known_hosts": None, "config": None, "client_keys": None}
        return asyncssh.connect("127.0.0.1", self.port, **how, **options)

    def run(self, user, *command, options=("-T",), stdin="", batch=True):
        line = [*self.ssh(user, *options, batch=batch), *command]
        return subprocess.run(line, input=stdin, capture_output=True, text=True, timeout=PATIENCE)


class Program:
    """`ssh -T`, speaking JSON."""

    def __init__(self, server, user="guest"):
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(server.ssh(user, "-T"), stdin=pipe, stdout=pipe, bufsize=0)
        self.received, self._buffer = [], b""
        self.send("set output json")
        while not self._line().startswith(b"{"):
            pass

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.communicate(timeout=PATIENCE)

    def send(self, line):
        self.process.stdin.write(f"{line}\n".encode())

    def _line(self):
        while b"\n" not in self._buffer:
            more = read_some(self.process.stdout.fileno())
            assert more, "the connection closed"
            self._buffer += more
        line, self._buffer = self._buffer.split(b"\n", 1)
        return line

    def until(self, *types):
        while True:
            self.received.append(json.loads(self._line()))
            if self.received[-1]["type"] in types:
                return self.received[-1]

    def play(self, random):
        while (message := self.until("decision", "game_over", "error"))["type"] == "decision":
            self.send(random.choice(message["options"]))
        assert message["type"] == "game_over", message
        return message

    def events(self):
        return [message for message in self.received if message["type"] == "event"]


class Person:
    """`ssh`, or another `command`, on an 80x24 terminal, read through an emulator."""

    def __init__(self, server, user="play", command=None):
        self._terminal, far_end = pty.openpty()
        fcntl.ioctl(far_end, termios.TIOCSWINSZ, struct.pack("HHHH", 24, 80, 0, 0))
        ends = {"stdin": far_end, "stdout": far_end, "stderr": far_end}
        environment = {**os.environ, "TERM": "xterm-256color"}
        self.process = subprocess.Popen(command or server.ssh(user, "-tt"), env=environment, **ends)
        os.close(far_end)
        self.display, self.output = pyte.Screen(80, 24), b""
        self._stream = pyte.ByteStream(self.display)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self._terminal)

    def press(self, keys):
        os.write(self._terminal, keys.encode())

    def until(self, pattern):
        while not (found := re.search(pattern, "\n".join(self.display.display))):
            is_ready = select.select([self._terminal], [], [], PATIENCE)[0]
            more = is_ready and read_some(self._terminal)
            assert more, "\n".join(self.display.display)
            self.output += more
            self._stream.feed(more)
        return found


def connect(server):
    return socket.create_connection(("127.0.0.1", server.telnet_port), PATIENCE)


def read_to_the_end(line):
    return b"".join(iter(lambda: line.recv(65536), b""))


def offering(paths):
    plain = ["-T", "-oIdentitiesOnly=yes", "-oIdentityAgent=none"]
    return [*plain, *(f"-i{path}" for path in paths or ["none"])]
