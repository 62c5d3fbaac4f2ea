"""What a node tells its gateways of itself and of the other nodes, with each beat."""

from dataclasses import dataclass, field, fields
from typing import Any


@dataclass(frozen=True)
class Roster:
    node_id: str = ""  # empty where there can be no other
    urls: dict[str, str] = field(default_factory=dict)  # of every node that has a row, by its id
    is_leaving: bool = False
    others_sessions: int = 0  # that it has from other gateways

    @classmethod
    def read(cls, found: dict[str, Any]) -> "Roster":
        """A later release may add to it."""
        return cls(*(found[each.name] for each in fields(cls)))
