"""What the groups of queries have in common."""

from sqlite_utils import Database


class Queries:
    def __init__(self, db: Database) -> None:
        self._db = db
