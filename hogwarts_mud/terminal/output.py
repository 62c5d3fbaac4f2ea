"""What the outputs have in common."""

from abc import ABC, abstractmethod

from hogwarts_mud.protocol.messages import Message


class Output(ABC):
    @abstractmethod
    def show(self, message: Message) -> None:
        """Takes note of a message. Nothing is sent until `frame`."""

    @abstractmethod
    def frame(self) -> str:
        """All that the client needs to be up to date, for one write."""

    def entered(self, typed: str) -> None:  # noqa: B027
        """The person pressed Enter on this line."""

    def next_tick(self) -> float | None:
        """Seconds until a frame would differ by itself."""
        return None

    def finish(self) -> str:
        """The last write, which leaves the terminal as it was found."""
        return self.frame()
