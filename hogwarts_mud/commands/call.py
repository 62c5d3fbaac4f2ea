"""One typed line and who typed it, as a command is given them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from hogwarts_mud.app.app import App
from hogwarts_mud.engine.game import AnyGame
from hogwarts_mud.engine.text import Offer
from hogwarts_mud.protocol.messages import Message
from hogwarts_mud.tables.seats import TableSeat
from hogwarts_mud.tables.table import Table
from hogwarts_mud.text.style import Line
from hogwarts_mud.visits.visit import Visit


@dataclass(frozen=True)
class Call:
    app: App
    visit: Visit
    verb: str = ""
    rest: str = ""
    tagged: bool = False  # it began with the @ID of the open decision
    on_screen: int | None = None  # the decision that had been put to them when the line arrived
    masked: bool = False  # it may be a password, so no refusal repeats it
    typed: str = ""  # the whole line, in its own case and without any @ID

    @property
    def table(self) -> Table | None:
        return self.app.tables.of(self.visit)

    @property
    def seat(self) -> TableSeat | None:
        return self.table.seat(self.visit) if self.table else None

    @property
    def offer(self) -> Offer | None:
        return self.table.offer(self.visit) if self.table else None

    @property
    def in_game(self) -> bool:
        return self.app.tables.playing_at(self.visit) is not None

    @property
    def games(self) -> Iterable[AnyGame]:
        """That of their table, or with no table every one."""
        return [self.table.game] if self.table else self.app.games.values()

    def send(self, message: Message) -> None:
        self.app.visits.send(self.visit, message)

    def notify(self, text: str) -> None:
        self.app.visits.notify(self.visit, text)

    def reply(self, lines: Sequence[Line]) -> None:
        self.app.visits.reply(self.visit, lines)
