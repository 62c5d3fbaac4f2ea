"""What is done to another node's table by one who is not at it."""

from dataclasses import dataclass

from hogwarts_mud.cluster.bus import Bus
from hogwarts_mud.runtime.tasks import Tasks
from hogwarts_mud.tables.account_seats import AccountSeats
from hogwarts_mud.tables.remote import SeatClaimed
from hogwarts_mud.tables.tables import Tables


@dataclass
class TableEvicted:
    table: int


def share_table_orders(tables: Tables, seats: AccountSeats, bus: Bus) -> None:
    tasks = Tasks()

    def evict(order: TableEvicted) -> None:
        if table := tables.get(order.table):
            tables.runner(table).evict()

    def claim(order: SeatClaimed) -> None:
        if table := tables.get(order.table):
            tasks.spawn(seats.claim_seat(table, order.account_id, order.name))

    tables.remote.evicted.subscribe(lambda table: bus.publish(TableEvicted(table.id)))
    tables.remote.claimed.subscribe(bus.publish)
    bus.subscribe(TableEvicted, evict)
    bus.subscribe(SeatClaimed, claim)
