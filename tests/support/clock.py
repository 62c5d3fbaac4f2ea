"""A clock that moves only when told to."""

import asyncio
from itertools import count


async def settle():
    """Until every task has finished and every frame is sent."""
    quiet = 0  # turns of the loop since the last task, whose frame may still be on its way
    while quiet < 2:
        await asyncio.sleep(0)
        quiet = 0 if asyncio.get_running_loop()._ready else quiet + 1
        if tasks := asyncio.all_tasks() - {asyncio.current_task()}:
            await asyncio.wait(tasks)
            quiet = 0


class FakeClock:
    class Timer:
        def __init__(self, cancel):
            self.cancel = cancel

    def __init__(self, epoch=1_800_000_000):
        self.time, self.timers, self._order, self._epoch = 0.0, {}, count(), epoch
        self.worked = 0.0  # the processor's time, which also moves only when told to
        self.slowness = 0.0  # what each stretch of work that is measured takes of it

    def now(self):
        return self.time

    def timestamp(self):
        return self._epoch + self.time

    def thread_time(self):
        self.worked += self.slowness
        return self.worked

    def call_later(self, seconds, callback):
        key = (self.time + seconds, next(self._order))
        self.timers[key] = callback
        return self.Timer(lambda: self.timers.pop(key, None))

    async def advance(self, seconds):
        end = self.time + seconds
        await settle()
        while self.timers and (key := min(self.timers))[0] <= end:
            self.time = key[0]
            self.timers.pop(key)()
            await settle()
        self.time = end
