"""A game in progress. A record reaches the witnesses only through `accept`, once it is stored.

The arbiter stays private. Its table gets only what each viewer may know.
"""

from collections import Counter
from collections.abc import Callable, Sequence

from hogwarts_mud.engine.arbiter import Arbiter, Pending
from hogwarts_mud.engine.decision import PASS, Credit
from hogwarts_mud.engine.events import PUBLIC, GameEnded, Seat, Viewer
from hogwarts_mud.engine.game import AnyGame
from hogwarts_mud.engine.record import Opening, Record
from hogwarts_mud.engine.witness import Witness


class Match:
    def __init__(self, game: AnyGame, opening: Opening) -> None:
        self._arbiter = Arbiter(game.rules, opening)
        self._game, self._first_seats = game, opening.seats
        self._accepted = 0  # records
        viewers: list[Viewer] = [PUBLIC, *range(1, opening.seats + 1)]
        self.witnesses = {viewer: Witness(game, opening.seats, viewer) for viewer in viewers}
        self.pending: dict[Seat, Pending] = {}
        self.side_pending: dict[Seat, Pending] = {}
        self.decisions = 0  # how many have opened
        self.steps = 0  # the records that were news to the whole table
        self.pauses = 0  # of the interval, if it is in one
        self.ending: GameEnded | None = None
        self._made: Counter[tuple[Seat, bool]] = Counter()

    def propose(self, step: Callable[[Arbiter], Record]) -> Record:
        """Runs the rules. If the record is not accepted, the arbiter is ahead until `restore`."""
        return step(self._arbiter)

    def opens_a_race(self, proposed: Record) -> bool:
        """Whether the record begins a decision whose answers are timed."""
        is_new = bool(proposed.asked) and not proposed.private
        return is_new and any(each.ask.timed for each in self._arbiter.pending.values())

    def credit(self, seat: Seat) -> Credit:
        return self._arbiter.credit(seat)

    def restore(self, records: Sequence[Record]) -> Record | None:
        """Goes on from the stored records. Returns one to store if the turn cannot be resumed."""
        fresh_turn = self._arbiter.resume(records)
        for record in records[self._accepted :]:
            self.accept(record)
        return fresh_turn

    def accept(self, record: Record) -> None:
        self._accepted += 1
        if record.admits:
            self._add_witness()
        for witness in self.witnesses.values():
            witness.observe_record(record)
        self.pending, self.side_pending = self._arbiter.pending, self._arbiter.side_pending
        self.decisions += bool(record.asked) and not record.private
        self.steps += not (record.private or record.admits)
        self.pauses = self._arbiter.pauses
        self.ending = record.ending
        self._made.update(_choices_in(record))

    def _add_witness(self) -> None:
        """For a latecomer, who knows what a spectator does."""
        seat, public = len(self.witnesses), self.witnesses[PUBLIC]
        witness = self.witnesses[seat] = Witness(self._game, self._first_seats, seat)
        witness.observe(public.events)
        witness.typists.update(public.typists)

    def choices_made(self, seat: Seat, last: Record) -> tuple[int, int]:
        """How many a person made for the seat, and how many were made for them, up to `last`."""
        made = self._made + Counter(_choices_in(last))
        return made[seat, True], made[seat, False]


def _choices_in(record: Record) -> list[tuple[Seat, bool]]:
    """Each seat that chose, and whether a person did. Passes and side answers are not choices."""
    return [
        (seat, by == "person")
        for seat, action, by in record.answers
        if by not in ("routine", "side") and action.verb != PASS.verb
    ]
