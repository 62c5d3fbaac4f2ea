"""Long work, written so that it can stop for other work and go on."""

from collections.abc import Generator, Iterable
from typing import TypeAlias, TypeVar

T = TypeVar("T")
Sliced: TypeAlias = Generator[None, None, T]  # yields wherever other work may have a turn


def collected(items: Iterable[T]) -> Sliced[list[T]]:
    """Lists the items, with a turn for other work after every ten."""
    found = []
    for item in items:
        found.append(item)
        if len(found) % 10 == 0:
            yield
    return found
