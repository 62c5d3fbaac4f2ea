"""What can be known of a table without being at it, whichever node runs it."""

from abc import ABC, abstractmethod

from hogwarts_mud.engine.game import AnyGame
from hogwarts_mud.settings.config import Pace, Paces
from hogwarts_mud.tables.access import TableAccess
from hogwarts_mud.tables.seats import Occupant, Seats
from hogwarts_mud.tables.state import Phase, TableState
from hogwarts_mud.text.refusals import Illegal
from hogwarts_mud.visits.visit import Visit


def label_of(table_id: int) -> str:
    return "the bots' table" if table_id < 0 else f"table {table_id}"


class ListedTable(ABC):
    id: int
    game: AnyGame
    state: TableState
    expected: set[int]  # the occupants who are awaited: since it opened, a restart, or a reload
    dropped_pages: set[int]  # occupants, who may come back even after the end
    _paces: Paces

    @property
    @abstractmethod
    def phase(self) -> Phase: ...

    @property
    @abstractmethod
    def round(self) -> int | None:
        """None until its game has begun."""

    @property
    @abstractmethod
    def is_deserted(self) -> bool: ...

    @property
    @abstractmethod
    def is_attended(self) -> bool:
        """Whether anyone is at it, seated or watching."""

    @property
    @abstractmethod
    def seats_before(self) -> Seats | None:
        """Those of the game that it is a rematch of, until it starts."""

    @abstractmethod
    def is_held(self, occupant: Occupant) -> bool: ...

    @abstractmethod
    def waits_for(self, occupant: Occupant) -> bool:
        """Whether their seat has a decision to make."""

    @abstractmethod
    def knows_secret(self, occupant: Occupant) -> bool: ...

    @property
    def is_exhibition(self) -> bool:
        """Whether it is a game between bots that is not stored, and so takes no table's number."""
        return self.id < 0

    @property
    def is_for_one(self) -> bool:
        """Whether it has a solo game or a daily puzzle, which nobody else can join."""
        return self.game.is_solo or self.state.daily is not None

    @property
    def is_practice(self) -> bool:
        return self.game.is_solo and self.state.daily is None

    @property
    def title(self) -> str:
        return f"The daily {self.game.key}" if self.state.daily else self.game.title

    @property
    def label(self) -> str:
        return label_of(self.id)

    @property
    def is_live(self) -> bool:
        """Whether it has a game for a spectator to follow."""
        return self.started and self.access.watchable and not self.is_deserted

    @property
    def seats(self) -> Seats:
        return self.state.seats

    @property
    def access(self) -> TableAccess:
        return self.state.access

    @property
    def pace(self) -> Pace:
        return self._paces.named(self.state.pace)

    @property
    def is_timed(self) -> bool:
        return self.pace.decision_seconds > 0

    @property
    def started(self) -> bool:
        return self.state.started

    @property
    def ended(self) -> bool:
        return self.phase == Phase.ENDED

    @property
    def running(self) -> bool:
        return self.phase in (Phase.PLAYING, Phase.PAUSED)

    @property
    def takes_players(self) -> bool:
        if self.state.daily:
            return False
        admits = self.game.admits_latecomers and not self.is_exhibition
        return not self.started or (self.running and admits)

    def refuse_if_daily(self) -> None:
        if self.state.daily:
            raise Illegal("A daily puzzle is one try, played alone. See `daily`.")

    def is_unfit_for(self, visit: Visit) -> bool:
        """Whether it would show a typed team name to an account with safe talk of its own.

        On a safe server no such name can be given, and one from before hides nothing.
        """
        if not visit.safe_talk or visit.on_a_safe_server:
            return False
        shown = [self.seats, *filter(None, [self.seats_before])]
        is_theirs = visit.table == self.id or any(
            each.of_account(visit.account_id or 0) for each in shown
        )
        return not is_theirs and any(each.has_a_typed_team_name for each in shown)

    def shows_to(self, visit: Visit) -> bool:
        if self.is_unfit_for(visit):
            return False
        access = self.access
        is_open = not access.private or (self.started and access.watchable)
        is_open |= visit.origin.operator is not None or visit.table == self.id
        return is_open or access.has_invited(visit) or self.seat_kept_for(visit) is not None

    def seat_kept_for(self, visit: Visit) -> Occupant | None:
        return self.seats.of_account(visit.account.id) if visit.account else None
