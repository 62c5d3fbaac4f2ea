"""A table of people in browsers, who see from their prompts whose turn it is."""

from collections.abc import Callable, Sequence

from performance.load import wait_until
from performance.page import Page
from performance.tables import Table


class PageTable(Table[Page]):
    def __init__(self, game: str, seats: Sequence[Page]) -> None:
        super().__init__(game, seats)
        for seat in seats:
            seat.on_change = self._read

    @property
    def id(self) -> int:
        return int(self.seats[0].table["id"])

    async def open(self) -> None:
        host, *others = self.seats
        host.enter(f"host {self.game} pace=instant")
        await wait_until(lambda: bool(host.table), "no table was opened")
        for seat in others:
            seat.enter(f"join {self.id}")
        await wait_until(lambda: self._all("seat"), "someone got no seat")
        host.enter("start")
        await wait_until(lambda: self._all("started"), "a game did not start")

    async def admit(self, spectator: Page) -> None:
        spectator.enter(f"watch {self.id}")
        await wait_until(lambda: bool(spectator.table), "a spectator was not let in")

    def _all(self, field: str) -> bool:
        return all(seat.table.get(field) for seat in self.seats)

    def _read(self, seat: Page, size: int, is_refusal: bool, now: float) -> None:
        self._changed_at, self.bytes_read = now, self.bytes_read + size
        self._refused |= is_refusal
        self._typists.discard(seat)

    def _await_change(self, spectator: Page, then: Callable[[float], None]) -> None:
        spectator.expect_change(then)

    def _type(self) -> bool:
        if self._all("ended"):
            self._enter(self.seats, "rematch")
        elif mover := next((seat for seat in self.seats if seat.decision is not None), None):
            for spectator in self.spectators:
                if spectator.table.get("id") != self.id:  # they follow a rematch
                    spectator.enter(f"watch {self.id}")
            self._enter([mover], f"@{mover.decision} auto")
            return True
        return False
