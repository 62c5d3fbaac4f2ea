"""A game in progress. A record reaches the witnesses only through `accept`, once it is stored.

The arbiter stays private. Its table gets only what each viewer may know.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence

from hogwarts_mud.engine.arbiter import Arbiter, Pending
from hogwarts_mud.engine.decision import PASS, Credit
from hogwarts_mud.engine.events import PUBLIC, GameEnded, Seat, Viewer
from hogwarts_mud.engine.game import AnyGame
from hogwarts_mud.engine.record import Opening, Record
from hogwarts_mud.engine.witness import Witness


class _Witnesses(Mapping[Viewer, Witness]):
    def __init__(self, game: AnyGame, seats: int) -> None:
        self._game, self._first_seats = game, seats
        viewers: list[Viewer] = [PUBLIC, *range(1, seats + 1)]
        self._all = {viewer: Witness(game, seats, viewer) for viewer in viewers}
        self._unseen: dict[Viewer, Sequence[Record]] = {}

    def __getitem__(self, viewer: Viewer) -> Witness:
        witness = self._all[viewer]
        for record in self._unseen.pop(viewer, ()):
            witness.observe_record(record)
        return witness

    def __iter__(self) -> Iterator[Viewer]:
        return iter(self._all)

    def __len__(self) -> int:
        return len(self._all)

    @property
    def are_built(self) -> bool:
        return not self._unseen

    def observe(self, record: Record) -> None:
        if record.admits:  # a latecomer, who knows what a spectator does
            seat, public = len(self), self[PUBLIC]
            witness = self._all[seat] = Witness(self._game, self._first_seats, seat)
            witness.observe(public.events)
            witness.typists.update(public.typists)
        for viewer in self._all:
            self[viewer].observe_record(record)

    def observe_when_wanted(self, records: Sequence[Record]) -> None:
        """Takes a game's first records, in which no latecomer has come."""
        self._unseen = dict.fromkeys(self._all, records)


class Match:
    def __init__(self, game: AnyGame, opening: Opening) -> None:
        self._arbiter = Arbiter(game.rules, opening)
        self.records = 0  # how many have been accepted
        self.witnesses = _Witnesses(game, opening.seats)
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

    def restore(self, records: Sequence[Record], lazily: bool = False) -> Record | None:
        """Goes on from the stored records. Returns one to store if the turn cannot be resumed.

        `lazily` has each view built only when it is first wanted.
        """
        fresh_turn = self._arbiter.resume(records)
        if lazily and not (self.records or any(each.admits for each in records)):
            self.witnesses.observe_when_wanted(records)
            for record in records:
                self._count(record)
        for record in records[self.records :]:
            self.accept(record)
        return fresh_turn

    def accept(self, record: Record) -> None:
        self.witnesses.observe(record)
        self._count(record)

    def _count(self, record: Record) -> None:
        self.records += 1
        self.pending, self.side_pending = self._arbiter.pending, self._arbiter.side_pending
        self.decisions += bool(record.asked) and not record.private
        self.steps += not (record.private or record.admits)
        self.pauses = self._arbiter.pauses
        self.ending = record.ending
        self._made.update(_choices_in(record))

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
