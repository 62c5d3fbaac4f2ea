"""A telnet client on a transport with no socket, and the bytes that real clients send."""

import json
import re
from types import SimpleNamespace

import pyte

from hogwarts_mud.net.telnet.server import TelnetServer
from hogwarts_mud.node.backend import AppBackend
from hogwarts_mud.runtime.connections import ConnectionLimiter
from tests.support.castle import settle

# From the specifications, and not from the code under test.
WILL, WONT, DO, DONT = (bytes([255, code]) for code in range(251, 255))
EOR, NOP, AYT, EC, EL, GA = (bytes([255, code]) for code in (239, 241, 246, 247, 248, 249))
BINARY, ECHO, SGA, TTYPE, RECORDS, NAWS, CHARSET, MSSP, GMCP = (
    bytes([option]) for option in (0, 1, 3, 24, 25, 31, 42, 70, 201)
)
OPENING = DO + TTYPE + DO + NAWS + WILL + CHARSET + WILL + RECORDS + WILL + GMCP + WILL + MSSP
SCREEN = b"\x1b[?1049h"
COMMANDS = re.compile(rb"\xff\xfa.*?\xff\xf0|\xff[\xfb-\xfe].|\xff[\xef-\xf9]", re.DOTALL)


def sb(option, data):
    return b"\xff\xfa" + option + data.replace(b"\xff", b"\xff\xff") + b"\xff\xf0"


def window(columns, rows):
    return sb(NAWS, columns.to_bytes(2) + rows.to_bytes(2))


def named(*names):
    return WILL + TTYPE + b"".join(sb(TTYPE, b"\0" + name.encode()) for name in names)


XTERM = named("XTERM", "XTERM") + WILL + NAWS + window(80, 24) + DO + ECHO + DO + SGA
MUD = named("MUDLET", "ANSI-TRUECOLOR", "MTTS 269")


class Wire:
    """Both the server's transport and the client at its far end."""

    def __init__(self, server, peer="127.0.0.1"):
        self.output, self.unread, self.state, self.socket_options = b"", 0, "open", {}
        self.reading, self._read, self._peer = True, 0, peer
        self.link = server.new_link()
        self.link.connection_made(self)

    def get_extra_info(self, name):
        line = SimpleNamespace(setsockopt=lambda *a: self.socket_options.update({a[:2]: a[2]}))
        return line if name == "socket" else (self._peer, 4000)

    def write(self, data):
        assert self.state == "open"
        self.output += data

    def get_write_buffer_size(self):
        return self.unread

    def is_reading(self):
        return self.reading

    def pause_reading(self):
        self.reading = False

    def resume_reading(self):
        self.reading = True

    def write_eof(self):
        self.state = "ended"

    def is_closing(self):
        return self.state == "closed"

    def close(self):
        if not self.is_closing():
            self.state = "closed"
            self.link.connection_lost(None)

    abort = close

    async def send(self, *packets):
        """Returns what came back."""
        await settle()
        self.news()
        for packet in packets:
            while packet:
                buffer = self.link.get_buffer(-1)
                part, packet = packet[: len(buffer)], packet[len(buffer) :]
                buffer[: len(part)] = part
                self.link.buffer_updated(len(part))
            await settle()
        return self.news()

    def news(self):
        fresh, self._read = self.output[self._read :], len(self.output)
        return fresh

    @property
    def person(self):
        return self.link.connection.visit

    @property
    def display(self):
        display = pyte.Screen(80, 24)
        pyte.ByteStream(display).feed(COMMANDS.sub(b"", self.output))
        return display


def telnet_server(hogwarts):
    return TelnetServer(
        AppBackend(hogwarts.app),
        ConnectionLimiter(
            hogwarts.app.settings.limits.connections,
            hogwarts.app.settings.limits.connections_per_address,
        ),
    )


async def dial(hogwarts, *packets):
    wire = Wire(telnet_server(hogwarts))
    await wire.send(*packets)
    return wire


def packages(sent):
    found = re.findall(rb"\xff\xfa\xc9([\w.]+) (.*?)\xff\xf0", sent)
    return [(name.decode(), json.loads(body)) for name, body in found]


MUDLETS_LIST = b'Core.Supports.Set [ "Char 1", "Char.Skills 1", "Room 1", "IRE.Rift 1"]'
