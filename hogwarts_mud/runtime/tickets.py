"""Short-lived values that can be taken once, such as the codes that sign someone in."""

from hogwarts_mud.runtime.clock import Clock


class Tickets:
    """In memory. Several nodes keep theirs in the database."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._by_key: dict[str, tuple[str, str, float]] = {}  # its owner, value and end

    async def put(self, key: str, owner: str, value: str, seconds: float) -> bool:
        """Replaces the owner's ticket. Returns False if someone else has that key."""
        await self.drop(owner)
        ticket = owner, value, self._clock.now() + seconds
        return self._by_key.setdefault(key, ticket) is ticket

    async def take(self, key: str) -> str | None:
        _, value, until = self._by_key.pop(key, ("", None, 0))
        return value if until > self._clock.now() else None

    async def drop(self, owner: str) -> None:
        now, tickets = self._clock.now(), self._by_key.items()
        self._by_key = {key: each for key, each in tickets if each[0] != owner and each[2] > now}
