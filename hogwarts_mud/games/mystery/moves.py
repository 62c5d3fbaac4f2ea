"""The legal moves of a hat and of the Ghost, for one roll."""

from collections.abc import Collection, Iterator
from itertools import combinations

from hogwarts_mud.engine.decision import Action
from hogwarts_mud.engine.events import Seat
from hogwarts_mud.games.mystery.bits import members
from hogwarts_mud.games.mystery.board import TRAPDOOR
from hogwarts_mud.games.mystery.position import Position
from hogwarts_mud.games.mystery.reach import Reach


class HatMoves(Reach):
    def __init__(self, position: Position, seat: Seat, roll: int, left: Collection[str]) -> None:
        """Finds the hat's moves. It may not enter a room that it has `left` this turn."""
        ghost = position.board.bit(position.ghost)
        blockers = ghost | position.hat_squares(s for s in position.hats if s != seat)
        passable = ghost if position.protected == seat else 0
        dead_end = position.board.rooms[TRAPDOOR].doorsteps  # to one who does not accuse
        super().__init__(position.layout, position.hats[seat], roll, blockers, passable, dead_end)
        self.left = frozenset(left)
        self.classrooms = [
            room
            for room in self.board.classrooms
            if room not in left and self.reaches_door_of(room)
        ]
        self.reaches_trapdoor = self.reaches_door_of(TRAPDOOR)
        self.can_move = bool(self.classrooms or self.near)

    def heading_for(self, room: str) -> Action | None:
        """The move into the room if it is a classroom in reach, or else as near as it can get."""
        if room in self.classrooms:
            return Action("move", (room,))
        square = self.toward(room)
        return None if square is None else Action("move", (self.board.names[square],))

    def barred_from(self, room: str) -> bool:
        """Whether the roll would reach the room, were no piece in the way."""
        steps = self.layout.distance(self.place, room)
        return steps is not None and steps <= self.roll and not self.reaches_door_of(room)

    def gains_on(self, room: str, action: Action) -> bool:
        """Whether the move ends in the room, or nearer to it than it began."""
        (end,) = action.args
        if end == room:
            return True
        before, after = (self.layout.distance(place, room) for place in (self.place, end))
        return before is not None and after is not None and after < before

    def actions(self) -> Iterator[Action]:
        squares = (self.board.names[square] for square in self.legal_among([self.near]))
        for places in (self.classrooms, squares):
            yield from (Action("move", (place,)) for place in places)


class GhostMoves(Reach):
    """The Ghost's moves. An action is its square, then the seats that it bumps on the way."""

    def __init__(self, position: Position, seat: Seat, roll: int) -> None:
        immune = {seat, position.protected} & position.hats.keys()
        others = [other for other in position.hats if other not in immune]
        blockers = position.hat_squares(other for other in position.hats if other in immune)
        halts = position.hat_squares(others)
        super().__init__(position.layout, position.ghost, roll, blockers, halts=halts)
        bits = {other: self.board.bit(position.hats[other]) for other in others}
        self.bumpable = {other: bit for other, bit in bits.items() if bit & self.near}
        self.can_move = bool(self.near)

    def allows_bumping(self, square: int, bumped: Collection[Seat]) -> bool:
        """Whether some route to the square bumps these hats and no others."""
        if any(seat not in self.bumpable for seat in bumped):
            return False
        hit = sum(self.bumpable[seat] for seat in bumped)
        return self.allows(square, hit & ~(1 << square), sum(self.bumpable.values()) & ~hit)

    def plan(self, named: Collection[Seat], square: int | None = None) -> Action | None:
        """A move that bumps those named and the fewest others. With no square it ends on a bump."""
        if any(seat not in self.bumpable for seat in named):
            return None
        ends = sum(self.bumpable[seat] for seat in set(named)) if square is None else 1 << square
        others = [seat for seat in self.bumpable if seat not in named]
        for extra in range(len(others) + 1):
            for bystanders in combinations(others, extra):
                bumped = sorted({*named, *bystanders})
                for end in members(ends):
                    if self.allows_bumping(end, bumped):
                        return Action("ghost", (self.board.names[end], *map(str, bumped)))
        return None

    def out_of_the_way(self) -> Action:
        """A move away from doors and stairs, if there is one. The Ghost must be able to move."""
        busy = (
            self.board.doorsteps
            | self.board.beside(self.board.stairs)
            | sum(self.bumpable.values())
        )
        square = next(self.legal_among([self.board.floor & ~busy, ~busy, busy]))
        action = self.plan((), square)
        assert action is not None  # some route reaches every legal square
        return action

    def actions(self) -> Iterator[Action]:
        return filter(None, (self.plan((), square) for square in self.legal_among([self.near])))
