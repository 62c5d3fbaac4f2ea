"""Counting open connections, in all and from each address."""

from collections import Counter


class ConnectionLimiter:
    def __init__(self, most: int, per_address: int) -> None:
        self._most, self._per_address = most, per_address
        self._open: Counter[str] = Counter()
        self.total = self.refused = 0

    def enter(self, source: str, elsewhere: Counter[str] | None = None) -> str | None:
        """Counts a connection, which must later `leave`, or returns why it is refused.

        `elsewhere` has those of other nodes, by source.
        """
        total, own = self.total, self._open[source]
        if elsewhere:
            total, own = total + elsewhere.total(), own + elsewhere[source]
        if total >= self._most or own >= self._per_address:
            self.refused += 1
            if total >= self._most:
                return "The castle is full. Please try again later."
            return (
                f"Your address already has {own} connections, the most allowed. "
                "The operator can raise connections_per_address."
            )
        self._open[source] += 1
        self.total += 1
        return None

    def leave(self, source: str) -> None:
        self.total -= 1
        self._open[source] -= 1
        if not self._open[source]:
            del self._open[source]
