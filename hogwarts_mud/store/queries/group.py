"""What the groups of queries have in common."""

from collections.abc import Sized

from hogwarts_mud.store.connection import Connection

ALL = 2**62  # as a LIMIT


def places(values: Sized) -> str:
    """A `?` for each."""
    return ", ".join("?" * len(values))


class Queries:
    def __init__(self, db: Connection) -> None:
        self._db = db
