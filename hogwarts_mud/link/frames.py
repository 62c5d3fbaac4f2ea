"""The link's frames. Each WebSocket message is a batch of them."""

import struct
from enum import IntEnum

# A running gateway meets later releases' nodes. Raise this with any change that it would misread.
VERSION = "2"
FAILED = "Something went wrong. Please connect again."  # if either end cannot act on a frame
_HEAD = struct.Struct("!BQI")  # the kind, the number of a session or question, and the length

Frame = tuple[int, int, bytes]


class LinkError(Exception):
    """The far end has sent what it should not."""


class Kind(IntEnum):
    """Each says what its payload is."""

    # Either way.
    BEAT = 1  # each second: a gateway's counts, or a node's status and roster
    LEFT = 2  # what a node leaves for the next. It is a node's last frame, and a gateway's first
    DRAIN = 3  # from a node: send no more input. From a gateway: that was the last
    QUESTION = 4  # its name and arguments; or the answer in a list, which is empty on failure
    KEEP = 5  # a name, a zero byte and a value. A gateway sends them before ATTACH
    SYNC = 6  # from a gateway: may it send more of this session's input? From a node: it may
    DATA = 7  # a terminal's bytes, or a socket's messages with a line for each
    # From a gateway.
    ATTACH = 20  # the arrival
    ALL_ATTACHED = 21
    BINARY = 22
    PINGED = 23
    RESIZE = 24  # columns and rows
    TERMINAL = 25  # the terminal, and whether it is to be plain
    WANTS_OBJECTS = 26  # true or false
    REASSURE = 27
    END_OF_INPUT = 28
    DISCONNECTED = 29  # which the node sends back
    # From a node.
    WELCOME = 40  # the heading for the operator's banner
    OBJECT = 41
    PROMPTED = 42
    HIDE_TYPING = 43  # true or false
    SPEAKS_JSON = 44  # true or false
    PAUSE = 45  # seconds
    REFUSE = 46  # why
    CLOSE = 47  # an exit status, or a WebSocket's code
    MOVE = 48  # to which node, or "" for any; and the frames of input taken since ATTACH or SYNC


def pack(kind: int, number: int, payload: bytes) -> bytes:
    return _HEAD.pack(kind, number, len(payload)) + payload


def unpack(batch: bytes) -> list[Frame]:
    """All of the frames, or none."""
    frames, end = [], 0
    while end < len(batch):
        start = end + _HEAD.size
        if start > len(batch):
            raise LinkError("a frame's head is cut short")
        kind, number, length = _HEAD.unpack_from(batch, end)
        end = start + length
        if end > len(batch):
            raise LinkError("a frame is cut short")
        frames.append((kind, number, batch[start:end]))
    return frames
