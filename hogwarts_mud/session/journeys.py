"""The limits on a session's moves from node to node, and on its waits for a table's owner."""

from dataclasses import dataclass, field

from hogwarts_mud.app.moves import Elsewhere
from hogwarts_mud.runtime.portable import Moment
from hogwarts_mud.text.refusals import Illegal

_MOST_WAITS = 60  # which is longer than a dead node's tables take to be adopted
_WAITS_BETWEEN_TRIES = 8  # at a node that did not take it, and may have died unnoticed
_MOST_HOPS = 2  # for one line: to the table, and after it if it has just moved
_MOST_MOVES, _IN_SECONDS = 30, 60


@dataclass
class Journeys:
    """It travels with the session."""

    hops: int = 0
    waits: int = 0
    tried: str | None = None  # the node that it last set out for
    moved_at: list[Moment] = field(default_factory=list)

    def next_step(self, way: Elsewhere, now: float) -> str | None:
        """The node to move to, or None to wait and ask again. Refuses one too many of either."""
        is_a_hop = way.node not in (None, self.tried)
        if self.hops == _MOST_HOPS if is_a_hop else self.waits == _MOST_WAITS:
            raise Illegal(f"Table {way.table} cannot be reached just now. Try again soon.")
        if not is_a_hop:
            self.waits += 1
            return None if self.waits % _WAITS_BETWEEN_TRIES else way.node
        self.moved_at = [each for each in self.moved_at if each > now - _IN_SECONDS]
        if len(self.moved_at) == _MOST_MOVES:
            raise Illegal("That is enough changes of table for now. Wait a minute.")
        self.moved_at.append(now)
        self.hops, self.tried = self.hops + 1, way.node
        return way.node

    def end(self) -> None:
        self.hops, self.waits, self.tried = 0, 0, None
