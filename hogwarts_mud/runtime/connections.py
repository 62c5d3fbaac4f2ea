"""Counting open connections, in all and from each address."""

from collections import Counter


class ConnectionLimiter:
    def __init__(self, most: int, per_address: int) -> None:
        self._most, self._per_address = most, per_address
        self._open: Counter[str] = Counter()
        self.total = self.refused = 0

    def enter(self, source: str) -> str | None:
        """Counts a connection, which must later `leave`, or returns why it is refused."""
        if self.total >= self._most or self._open[source] >= self._per_address:
            self.refused += 1
            if self.total >= self._most:
                return "The castle is full. Please try again later."
            return (
                f"Your address already has {self._open[source]} connections, the most allowed. "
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
