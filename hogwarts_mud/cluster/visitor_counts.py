"""Telling other nodes whom this one has counted today, so that they do not count them again."""

from dataclasses import dataclass

from hogwarts_mud.cluster.bus import Bus
from hogwarts_mud.upkeep.visitors import Counted, Visitors


@dataclass
class VisitorsCounted:
    counted: Counted
    connected: int
    is_all: bool  # or else it is what has changed


def share_visitor_counts(visitors: Visitors, bus: Bus) -> None:
    def tell(counted: Counted, to: str | None = None) -> None:
        bus.publish(VisitorsCounted(counted, visitors.connected, to is not None), to)

    def take(news: VisitorsCounted) -> None:
        visitors.note_connected(bus.sender, news.connected)
        visitors.take_from_a_peer(news.counted, news.is_all)

    visitors.changed.subscribe(tell)
    for signal in (bus.joined, bus.resync):
        signal.subscribe(lambda node: tell(visitors.saved(), node))
    bus.gone.subscribe(lambda node: visitors.note_connected(node, 0))
    bus.subscribe(VisitorsCounted, take)
