"""Letters: what one person's act does to others, done on whichever node has each of them."""

from collections.abc import Callable, Container, Iterable
from typing import Any, TypeAlias, TypeVar

from hogwarts_mud.runtime.signal import Signal
from hogwarts_mud.visits.visit import Visit

L = TypeVar("L")
Handler: TypeAlias = Callable[[L, list[Visit]], None]


class Post:
    """A letter is a small dataclass, known by its class's name. A new field needs a default."""

    def __init__(self, elsewhere: Container[int]) -> None:
        """`elsewhere` has the ids of the visits that other nodes have."""
        self._elsewhere = elsewhere
        self.handlers: dict[str, tuple[type, Handler[Any]]] = {}
        self.outgoing: Signal[tuple[object, list[int]]] = Signal()

    def handle(self, kind: type[L], handler: Handler[L]) -> None:
        """The handler is given a letter, and those of its readers whom this node has."""
        self.handlers[kind.__name__] = kind, handler

    def send(self, letter: object, readers: Iterable[Visit]) -> None:
        self.handlers[type(letter).__name__][1](letter, self.forward(letter, readers))

    def forward(self, letter: object, readers: Iterable[Visit]) -> list[Visit]:
        """Sends it only to those on other nodes, and returns the rest."""
        readers = list(readers)
        if self._elsewhere and (far := [v.id for v in readers if v.id in self._elsewhere]):
            self.outgoing.emit((letter, far))
            return [each for each in readers if each.id not in self._elsewhere]
        return readers
