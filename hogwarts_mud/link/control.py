"""What a supervisor and its node say to each other, in a byte each."""

from enum import Enum


class Word(Enum):
    # To a node.
    OPEN = b"o"  # the database is free
    HAND_OVER = b"h"
    STOP = b"s"  # as Ctrl-C does
    # From a node.
    READY = b"R"  # the code and the world are loaded
    ALIVE = b"A"  # each second, once it has opened
    LEAVING = b"L"  # it has begun to close, or to hand over what no other node has taken
    CLOSING = b"C"  # for good
    RELEASED = b"F"  # the database is free
