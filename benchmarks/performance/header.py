"""The top row of a screen, followed from the cells that are sent. An emulator would be too slow."""

import re

_WRITE = re.compile(rb"\x1b\[1;(\d+)H(.*?)(?=\x1b\[\d+;\d+H)")
_ESCAPE = re.compile(r"\x1b\[[\d;?]*[a-zA-Z]")


def updated(header: str, data: bytes) -> str:
    for column, sent in _WRITE.findall(data):
        at, text = int(column) - 1, _ESCAPE.sub("", sent.decode())
        header = header[:at].ljust(at) + text + header[at + len(text) :]
    return header
