"""The top row of a screen, followed from the cells that are sent. An emulator would be too slow."""

import re

_WRITE = re.compile(rb"\x1b\[1;(\d+)H(.*?)(?=\x1b\[\d+;\d+H)")
_TOKEN = re.compile(r"\x1b\[(\d+)G|\x1b\[[\d;?]*[a-zA-Z]|([^\x1b]+)")


def updated(header: str, data: bytes) -> str:
    for start, sent in _WRITE.findall(data):
        at = int(start) - 1
        for column, text in _TOKEN.findall(sent.decode()):
            at = int(column) - 1 if column else at
            header = header[:at].ljust(at) + text + header[at + len(text) :]
            at += len(text)
    return header
