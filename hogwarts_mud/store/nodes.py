"""The nodes that share a database, and the tables that pass between them, as plain data."""

from typing import Literal, NamedTuple

LEASE_SECONDS = 5
MOST_NODES = 1000
NodePhase = Literal["starting", "serving", "stranded", "leaving"]  # stranded: it has no gateway


class NodeRow(NamedTuple):
    id: str
    url: str
    pid: int
    phase: NodePhase


class Roll(NamedTuple):
    """What a node learns when it renews its lease."""

    nodes: list[NodeRow]  # the oldest first
    living: set[str]  # those whose leases last
    has_reconnected: bool  # since the last time, and so may have missed messages
    tables_wait: bool  # for any node, or for this one


class Ownership(NamedTuple):
    node: str | None
    is_running: bool  # or else its node has yet to load it


class Parcel(NamedTuple):
    """A table between nodes."""

    table_id: int
    stopped_at: float  # its own uptime
    unstored: str | None  # JSON, if it was given up on purpose
