"""What the store raises."""

from hogwarts_mud.settings.files import SetupError
from hogwarts_mud.text.refusals import Illegal


class StoreError(Exception):
    """A read or a write failed, or a game's records are damaged. A write may have landed."""


class InUse(SetupError):
    """Another server has claimed the database."""


class GameNotInstalled(Illegal):
    """A stored game cannot be loaded, because this server does not have its code."""

    def __init__(self, game_id: int, key: str) -> None:
        super().__init__(f"Game {game_id} is a game of {key}, which is not installed here.")
