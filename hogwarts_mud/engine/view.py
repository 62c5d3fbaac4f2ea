"""What one viewer knows of a game."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import TypeVar

from hogwarts_mud.engine.events import Event, Seat
from hogwarts_mud.text.memo import Memo


class View(ABC):
    """A viewer's state, built by applying each event that they may see."""

    round: int
    turn: Seat | None

    @cached_property
    def panel_cache(self) -> Memo:
        """A cache of the parts of its panel, as they were last drawn."""
        return Memo()

    @abstractmethod
    def apply(self, event: Event) -> None: ...

    def knows_secret(self, seat: Seat) -> bool:
        """Whether the seat is out, and has seen what would spoil the game for the others."""
        return False

    def presides(self, seat: Seat) -> bool:
        """Whether the seat runs the game, and does not play in it."""
        return False

    def status(self) -> str:
        """What the game is waiting for, if that is not one seat's turn."""
        return ""

    def reportable(self) -> Sequence[str]:
        """The questions asked so far, any of which a player may report as faulty."""
        return ()

    def room(self) -> str | None:
        """The castle room that the viewer's piece is in, if any."""
        return None


V = TypeVar("V", bound=View)
