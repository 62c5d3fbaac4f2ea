"""A game in progress: an arbiter whose every record is on disk before anyone can see it.

The arbiter stays private. The castle gets only what each viewer may know.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace

from hogwarts_mud.castle.clock import Clock
from hogwarts_mud.castle.messages import Happened
from hogwarts_mud.engine.arbiter import Arbiter, Pending
from hogwarts_mud.engine.events import PUBLIC, GameEnded, Seat, Viewer
from hogwarts_mud.engine.game import AnyGame
from hogwarts_mud.engine.record import Record
from hogwarts_mud.engine.voice import Voice
from hogwarts_mud.engine.witness import Witness
from hogwarts_mud.store.journal import Journal, StoredGame
from hogwarts_mud.store.writer import Writer


def retell(game: AnyGame, witness: Witness, voice: Voice, after: int = 0) -> Iterator[Happened]:
    for seq, event in enumerate(witness.events[after:], after + 1):
        yield Happened(seq, event, game.narrate(event, voice))


class Match:
    def __init__(self, stored: StoredGame, writer: Writer, clock: Clock) -> None:
        self._stored, self._writer, self._clock = stored, writer, clock
        self._accepted = 0  # records
        self._arbiter = Arbiter(stored.game.rules, stored.opening)
        seats = stored.opening.seats
        viewers: list[Viewer] = [PUBLIC, *range(1, seats + 1)]
        self.witnesses = {viewer: Witness(stored.game, seats, viewer) for viewer in viewers}
        self.pending: dict[Seat, Pending] = {}
        self.decisions = 0  # how many have opened
        self.ending: GameEnded | None = None

    async def open(self) -> None:
        """Deals a game that has no records yet, or takes one up where it stood."""
        records, self._stored = self._stored.records, replace(self._stored, records=())
        if not records:
            records = [self._arbiter.start()]
            new, at = replace(self._stored, records=records), self._clock.timestamp()
            await self._writer.run(lambda journal: journal.begin(new, at))
        elif fresh_turn := self._arbiter.resume(records):
            await self._append(fresh_turn)
            records = [*records, fresh_turn]
        for record in records:
            self._accept(record)

    async def advance(self, step: Callable[[Arbiter], Record]) -> None:
        """After a JournalError the arbiter is ahead of the disk, until `recover` succeeds."""
        record = step(self._arbiter)
        await self._append(record)
        self._accept(record)

    async def recover(self) -> None:
        """After a failed write: raises until writing works. A failure may have reached the disk."""

        def read(journal: Journal) -> StoredGame | None:
            journal.probe()
            return journal.load(self._stored.id)

        stored = await self._writer.run(read)
        assert stored is not None
        self._arbiter.resume(stored.records)
        for record in stored.records[self._accepted :]:
            self._accept(record)

    async def _append(self, record: Record) -> None:
        at = self._clock.timestamp()
        await self._writer.run(lambda journal: journal.append(self._stored.id, record, at))

    def _accept(self, record: Record) -> None:
        self._accepted += 1
        for witness in self.witnesses.values():
            witness.observe(record.events)
        self.pending = self._arbiter.pending
        self.decisions += bool(record.asked)
        self.ending = record.ending
