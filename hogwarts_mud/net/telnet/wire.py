"""Telnet's framing (RFC 854 and 855): text, commands and subnegotiations in one stream."""

import re
from collections.abc import Iterator
from typing import NamedTuple

EOR, SE, IP, AYT, EC, EL, GA = 239, 240, 244, 246, 247, 248, 249
SB, WILL, WONT, DO, DONT, IAC = range(250, 256)
BINARY, ECHO, SGA, TIMING_MARK, TTYPE, END_OF_RECORD = 0, 1, 3, 6, 24, 25
NAWS, CHARSET, MSSP, GMCP = 31, 42, 70, 201

LONGEST_SUBNEGOTIATION = 4096
# An IAC before a byte that is no command is dropped alone: a raw "ÿ" must not eat a line's end.
_TOKEN = re.compile(
    rb"""(?P<data>[^\xff]+) | \xff(?P<doubled>\xff) | (?P<unfinished>\xff[\xfb-\xfe]?\Z)
       | \xff(?P<command>[\xfb-\xfe].|[\xec-\xfa]) | \xff""",
    re.VERBOSE | re.DOTALL,
)


class IacCommand(NamedTuple):
    code: int
    option: int | None = None


class Subnegotiation(NamedTuple):
    option: int
    data: bytes


class Parser:
    def __init__(self) -> None:
        self._unfinished = b""
        self._subnegotiation: bytes | None = None  # the subnegotiation so far

    def read(self, data: bytes) -> Iterator[bytes | IacCommand | Subnegotiation]:
        """Splits bytes into text and commands. NULs, which pad a CR or keep alive, are dropped."""
        data, self._unfinished = self._unfinished + data, b""
        for token in _TOKEN.finditer(data):
            if token["unfinished"]:
                self._unfinished = token[0]
            elif command := token["command"]:
                # Any command ends a subnegotiation, but only SE completes one.
                body, self._subnegotiation = self._subnegotiation, b"" if command[0] == SB else None
                if command[0] == SE and body and len(body) <= LONGEST_SUBNEGOTIATION:
                    yield Subnegotiation(body[0], body[1:])
                else:
                    yield IacCommand(*command)
            else:
                text = token["data"] or token["doubled"] or b""
                if self._subnegotiation is not None:
                    self._subnegotiation = (self._subnegotiation + text)[
                        : LONGEST_SUBNEGOTIATION + 1
                    ]
                elif text := text.replace(b"\0", b""):
                    yield text


def escaped(data: bytes) -> bytes:
    return data.replace(b"\xff", b"\xff\xff")


def subnegotiation(option: int, data: bytes) -> bytes:
    return bytes([IAC, SB, option]) + escaped(data) + bytes([IAC, SE])
