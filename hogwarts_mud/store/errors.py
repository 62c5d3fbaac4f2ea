"""What the store raises."""

from hogwarts_mud.settings.files import SetupError
from hogwarts_mud.text.refusals import Illegal


class StoreError(Exception):
    """A read or a write failed, or a game's records are damaged. A write may have landed."""


class DatabaseFault(StoreError):
    """PostgreSQL is away, or a statement failed there. The message holds no password."""


class Rejected(DatabaseFault):
    """A statement's own values were at fault."""


class Fenced(StoreError):
    """The table is no longer this node's. Nothing was written."""


class InUse(SetupError):
    """Another server has claimed the database."""

    def __init__(self, place: object, cause: str) -> None:
        super().__init__(place, cause)
        self.place = place


class GameNotInstalled(Illegal):
    """A stored game cannot be loaded, because this server does not have its code."""

    def __init__(self, game_id: int, key: str) -> None:
        super().__init__(f"Game {game_id} is a game of {key}, which is not installed here.")
