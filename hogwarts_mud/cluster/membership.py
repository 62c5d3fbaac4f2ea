"""This node's heartbeat, and which others there are."""

import logging
from collections.abc import Callable

from hogwarts_mud.cluster.bus import Bus
from hogwarts_mud.runtime.clock import Clock, Timer
from hogwarts_mud.runtime.signal import Signal
from hogwarts_mud.runtime.tasks import Tasks
from hogwarts_mud.store.errors import StoreError
from hogwarts_mud.store.node_line import NodeLine
from hogwarts_mud.store.nodes import NodePhase, NodeRow, Roll
from hogwarts_mud.tables.uptime import Uptime

log = logging.getLogger(__name__)
_BEAT_SECONDS = 1
_MOST_BEATS = 3  # at once. Each takes several turns of the loop, and a busy one's turns are long


class Membership:
    """The beat comes from the event loop, so a node whose loop is stuck is taken for dead."""

    def __init__(self, line: NodeLine | None, bus: Bus, uptime: Uptime, pulse: Clock) -> None:
        self._line, self._bus, self._uptime, self._pulse = line, bus, uptime, pulse
        self.phase: NodePhase = "starting"
        self.nodes: list[NodeRow] = []  # at the last beat, with this one; the oldest first
        self.beaten: Signal[Roll] = Signal()
        self.can_be_reached: Callable[[], bool] = lambda: True
        self._timer: Timer | None = None
        self._tasks, self._is_cut_off = Tasks(), False
        if line:  # at once, since opening may wait long for a gateway
            self._beat_later()

    @property
    def has_the_duties(self) -> bool:
        """Whether this node does what one does for all: the oldest, of those serving if any is."""
        ids = (e.id for phase in ("serving", "stranded") for e in self.nodes if e.phase == phase)
        is_first = self.phase == "serving" and next(ids, None) == self._bus.node_id
        return self._line is None or is_first

    @property
    def urls(self) -> dict[str, str]:
        return {each.id: each.url for each in self.nodes}

    def serve_only_while(self, can_be_reached: Callable[[], bool]) -> None:
        """At other times its row says that it is stranded, so that it is given no tables."""
        self.can_be_reached = can_be_reached

    async def open(self) -> None:
        self._bus.open()
        await self.enter("serving")

    async def enter(self, phase: NodePhase) -> None:
        self.phase = phase
        await self.beat()

    async def beat(self) -> None:
        if self._line is None:
            return
        is_stranded = self.phase == "serving" and not self.can_be_reached()
        phase = "stranded" if is_stranded else self.phase
        try:
            roll = await self._line.renew(phase, self._uptime.now())
        except StoreError as error:
            if not self._is_cut_off:
                log.warning("the lease could not be renewed", extra={"cause": str(error)})
            self._is_cut_off = True
            return
        self.nodes, self._is_cut_off = roll.nodes, False
        self._bus.take_roll(roll.nodes, roll.has_reconnected)
        self.beaten.emit(roll)

    async def close(self) -> None:
        """Gives up the lease. Nothing can be written afterwards."""
        if self._timer:
            self._timer.cancel()
        await self._tasks.finished()
        await self._bus.close()
        try:
            if self._line:
                await self._line.leave(self._uptime.now())
        except StoreError:
            log.info("the lease could not be given up, and will run out")

    def _beat_later(self) -> None:
        def begin() -> None:
            self._beat_later()
            if self._tasks.count < _MOST_BEATS:
                self._tasks.spawn(self.beat())

        self._timer = self._pulse.call_later(_BEAT_SECONDS, begin)
