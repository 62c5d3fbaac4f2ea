"""Agreeing on a character set (RFC 2066)."""

import re
from collections.abc import Callable

from hogwarts_mud.net.telnet.options import MOST_ANSWERS

_REQUEST, _ACCEPTED, _REJECTED, _TABLE, _TABLE_REJECTED = (bytes([n]) for n in range(1, 6))
_OFFER = b";UTF-8;ISO-8859-1;US-ASCII"
_CODECS = {b"utf8": "utf-8", b"iso88591": "latin-1", b"latin1": "latin-1"}
_CODECS |= {b"usascii": "ascii", b"ascii": "ascii"}


def _codec(name: bytes) -> str | None:
    return _CODECS.get(re.sub(rb"[-_ ]", b"", name.lower()))


class Charset:
    def __init__(self, send: Callable[[bytes], None]) -> None:
        self._send, self._received = send, 0
        self.codec: str | None = None
        self.pending = False

    def offer(self) -> None:
        self.pending = True
        self._send(_REQUEST + _OFFER)

    def receive(self, data: bytes) -> None:
        verb, rest = data[:1], data[1:]
        self._received += 1
        if self._received > MOST_ANSWERS:
            return
        if verb == _REQUEST:
            self._answer(rest[len(b"[TTABLE]") + 1 :] if rest.startswith(b"[TTABLE]") else rest)
            return
        if verb == _ACCEPTED and self.pending:
            self.codec = _codec(rest) or self.codec
        elif verb == _TABLE:
            self._send(_TABLE_REJECTED)
        self.pending = False

    def _answer(self, listed: bytes) -> None:
        """Answers the client's request. When both ends ask at once, the server's stands."""
        names = listed[1:].split(listed[:1]) if listed and not self.pending else []
        if name := next(filter(_codec, names), None):
            self.codec = _codec(name)
        self._send(_ACCEPTED + name if name else _REJECTED)
