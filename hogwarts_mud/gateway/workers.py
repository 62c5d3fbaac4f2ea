"""Keeping several nodes running on this machine, and replacing them in turn."""

import asyncio
from collections.abc import Callable, Sequence

from hogwarts_mud.gateway.supervisor import Supervisor


class Workers:
    def __init__(self, supervisors: Sequence[Supervisor], say: Callable[[str], object]) -> None:
        self._supervisors, self._say, self._is_stopping = supervisors, say, False
        self._wants_others = asyncio.Event()

    def replace(self) -> None:
        self._wants_others.set()

    def stop(self) -> None:
        """Has the nodes count down. Called again, they stop at once."""
        self._is_stopping = True
        for each in self._supervisors:
            each.stop()

    async def opened(self) -> None:
        for each in self._supervisors:
            await each.opened()

    async def run(self) -> bool:
        """Returns when all have begun to close; false if any could not open at first."""
        first, *others = self._supervisors
        work = [first.run(), *(self._run_after(first, each) for each in others)]
        running = [asyncio.create_task(each) for each in work]
        replacing = asyncio.create_task(self._replace_in_turn())
        try:
            for each in asyncio.as_completed(running):
                if not await each:
                    return False
                if not self._is_stopping:  # an operator's `shutdown`
                    self.stop()
            return True
        finally:
            for task in (*running, replacing):
                task.cancel()

    async def close(self) -> None:
        await asyncio.gather(*(each.close() for each in self._supervisors))

    async def _run_after(self, first: Supervisor, other: Supervisor) -> bool:
        """So that a fault in the settings or the database is told once."""
        await first.opened()
        return self._is_stopping or await other.run()

    async def _replace_in_turn(self) -> None:
        while await self._wants_others.wait():
            self._wants_others.clear()
            for done, each in enumerate(self._supervisors):
                if not await each.replace():
                    if not self._is_stopping:
                        count = f"{done} of {len(self._supervisors)}"
                        self._say(f"Nodes replaced: {count}. Mend the fault and send SIGHUP again.")
                    break
