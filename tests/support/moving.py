"""A castle whose connections outlast its process, as they do behind a gateway."""

from contextlib import asynccontextmanager
from functools import partial

from tests.support.castle import Harness
from tests.support.clock import FakeClock, settle
from tests.support.wiring import Wiring

_OTHER_CLOCK = 7000.0  # what the next machine's reads


class MovingHarness(Harness):
    """Its clients must have `keeps_state`."""

    async def move(self, crash=False):
        async with self.gap(crash):
            pass

    @asynccontextmanager
    async def gap(self, crash=False, seconds=1, offline=None):
        """Surrounds the time in which the new process is open, and nobody has been attached.

        `offline` is given the app before it opens, as the command line's work is.
        """
        clients, left = [each for each in self._clients if each.status is None], b""
        if crash:
            await self.stop(crash=True)
        else:
            left = await self.app.hand_over([each._far_end for each in clients])
            await settle()
            self.app.store.close()
        self.clock = FakeClock(self.clock.timestamp() + seconds - _OTHER_CLOCK)
        self.clock.time = _OTHER_CLOCK
        self._wiring = Wiring(self.folder, self.settings, self._world, self.clock, self._random)
        self.app = self._wiring.app
        if offline:
            await offline(self.app)
        await self.app.take_over(left)
        self.when_attached = lambda: None
        yield
        for client in clients:
            client.connected = True
            admit = getattr(client, "readmit", None) or partial(
                self._wiring.admit, **client.admit.keywords
            )
            client._far_end = admit(client, kept=dict(client.kept))
        self.when_attached()
        await self.app.carry_on()
        await settle()
