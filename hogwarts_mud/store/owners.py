"""What a node reads and writes about who owns each table."""

from collections.abc import Collection, Mapping, Sequence

from hogwarts_mud.store.journal import Journal
from hogwarts_mud.store.lease import Lease
from hogwarts_mud.store.nodes import Ownership, Parcel
from hogwarts_mud.store.readers import Readers
from hogwarts_mud.store.writer import Writer


class Owners:
    def __init__(self, lease: Lease, writer: Writer, readers: Readers) -> None:
        self._node_id, self._epochs = lease.node_id, lease.epochs
        self._write, self._read = writer.run, readers.run

    async def new_table(self) -> int:
        """A number that no node has used, for a table that this one owns."""
        table_id: int = await self._write(lambda j: j.owners.new_table(self._node_id))
        self._epochs[table_id] = 0
        return table_id

    async def claim(self, table_id: int) -> bool:
        """Takes an ended table that no node has. Returns whether it is this node's."""
        if not self.has(table_id):
            epoch = await self._write(lambda j: j.owners.claim(self._node_id, table_id))
            if epoch is not None:
                self._epochs[table_id] = epoch
        return self.has(table_id)

    def has(self, table_id: int) -> bool:
        return table_id in self._epochs

    async def of(self, table_ids: Collection[int]) -> dict[int, Ownership]:
        return await self._read(lambda j: j.owners.of(table_ids))

    async def list_the_unowned(self) -> None:
        await self._write(lambda j: j.owners.list_the_unowned())

    async def share_out(self) -> set[str]:
        return await self._write(lambda j: j.owners.share_out(j.nodes.living()))

    async def receive(self) -> list[tuple[Parcel, str | None]]:
        """The tables that this node has been given and has not started, with any stored state."""
        found = await self._read(lambda j: j.owners.waiting_for(self._node_id))
        self._epochs.update((parcel.table_id, epoch) for parcel, epoch, _ in found)
        return [(parcel, state) for parcel, _, state in found]

    async def start(self, skews: Mapping[int, float]) -> None:
        await self._write(lambda j: j.owners.start(self._node_id, skews))

    async def give_up(self, parcels: Sequence[Parcel], heir: str | None) -> dict[int, Ownership]:
        """Gives them to the heir, or else shares them out. Returns whose they now are."""

        def give_up(journal: Journal) -> dict[int, Ownership]:
            journal.owners.give_up(self._node_id, parcels, heir)
            journal.owners.share_out(journal.nodes.living())
            return journal.owners.of([each.table_id for each in parcels])

        for each in parcels:
            self._epochs.pop(each.table_id, None)
        return await self._write(give_up)

    async def forget(self, table_ids: Collection[int]) -> None:
        for table_id in await self._write(lambda j: j.owners.forget(self._node_id, table_ids)):
            self._epochs.pop(table_id, None)
