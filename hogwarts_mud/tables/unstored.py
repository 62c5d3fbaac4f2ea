"""What a table has besides what is stored, as plain data for the next process."""

from dataclasses import dataclass

from hogwarts_mud.engine.events import Seat
from hogwarts_mud.engine.record import LESSON
from hogwarts_mud.runtime.portable import Moment
from hogwarts_mud.store.games import StoredGame
from hogwarts_mud.store.standings import Award
from hogwarts_mud.tables.access import TableAccess
from hogwarts_mud.tables.runner import GameRunner
from hogwarts_mud.tables.schedule import Job
from hogwarts_mud.tables.seats import Occupant, Seats, TableSeat
from hogwarts_mud.tables.side_state import SideWait
from hogwarts_mud.tables.state import DailyTerms, Phase, TableState
from hogwarts_mud.tables.table import Rematch


@dataclass
class Unstored:
    seconds_left: list[tuple[Job, float]]
    gone: set[int]  # the occupants who were neither there nor expected
    dropped_pages: set[int]
    pause_requests: dict[Seat, Moment]
    rematch: int | None
    rematch_of: Rematch | None
    side_wait: SideWait
    final_state: TableState | None  # of one that has ended, whose row has gone
    awards: list[Award]
    ratings_before: dict[int, int]

    @staticmethod
    def of(runner: GameRunner) -> "Unstored":
        table = runner.table
        absent = {each.id for each in table.seats.people() if not table.holder(each)}
        return Unstored(
            list(runner.timers.seconds_left.items()),
            absent - table.expected,
            table.dropped_pages,
            table.pause_requests,
            table.rematch,
            table.rematch_of,
            table.side_wait,
            table.state if table.ended else None,
            list(runner.writer.awards),
            dict(runner.writer.ratings_before),
        )

    def give_to(self, runner: GameRunner) -> None:
        table, writer = runner.table, runner.writer
        runner.timers.seconds_left = dict(self.seconds_left)
        table.expected -= self.gone
        table.dropped_pages, table.pause_requests = self.dropped_pages, self.pause_requests
        table.rematch, table.rematch_of = self.rematch, self.rematch_of
        table.side_wait = self.side_wait
        writer.awards, writer.ratings_before = self.awards, self.ratings_before


def final_state_of(stored: StoredGame, day: int | None) -> TableState:
    """As much of an ended table's state as its stored game tells. `day` is a daily puzzle's."""
    seats: dict[Seat, TableSeat] = {}
    is_late = False
    for number, each in enumerate(stored.players, 1):
        is_late |= each.seat < len(seats)  # and so are all after them, which keeps their order
        own = Occupant(number, each.name, None, each.account_id, program=bool(each.program))
        own.counts, own.left, own.came_in_round = bool(each.counts), bool(each.left), int(is_late)
        seats.setdefault(each.seat, TableSeat([], each.bot, each.team)).occupants.append(own)
    taken = Seats(stored.game.seats[-1], [seats[n] for n in sorted(seats)], len(stored.players))
    access = TableAccess(bool(stored.private), bool(stored.watchable))
    state = TableState(stored.game.key, stored.pace, "", "", taken, access, phase=Phase.PLAYING)
    state.is_lesson = LESSON in stored.opening.terms
    state.why_unrated = "" if stored.rated else state.why_unrated
    state.daily = None if day is None else DailyTerms(day, stored.opening.seed.hex())
    return state
