"""The move search against listing every route, with geometry worked out afresh from the drawing."""

from itertools import combinations
from random import Random

import pytest

from hogwarts_mud.games.mystery.bits import members
from hogwarts_mud.games.mystery.moves import GhostMoves, HatMoves
from tests.games.mystery.diagrams import position_on, small_board
from tests.support.world import MYSTERY

STRAIGHT = [(0, 1), (1, 0), (0, -1), (-1, 0)]


class Lister:
    def __init__(self, position, opened, is_ghost):
        board = self.board = position.board
        self.at = {(i % board.columns, i // board.columns): n for i, n in enumerate(board.names)}
        self.xy = {name: xy for xy, name in self.at.items()}
        self.squares, self.upstairs = self.named(board.squares), self.named(board.upstairs)
        self.crest = self.named(board.crest)
        self.gaps, self.twin = set(), {}
        for passage in board.passages.values():
            ends = sorted(self.named(passage.squares))
            if passage.kind == "broken" and passage.id not in opened:
                self.gaps |= set(ends)
            if passage.kind == "secret" and passage.id in opened:
                self.twin |= dict(zip(ends, ends[::-1], strict=True))
        hats = {place: seat for seat, place in position.hats.items() if place in self.squares}
        if is_ghost:
            self.start, self.passable = position.ghost, set()
            self.blockers = {p for p, seat in hats.items() if seat in (1, position.protected)}
            self.bumpable = {p: seat for p, seat in hats.items() if p not in self.blockers}
            self.halts = set(self.bumpable)
        else:
            self.start, self.bumpable = position.hats[1], {}
            self.halts = self.steps("trapdoor")
            self.blockers = {position.ghost, *hats} - {self.start}
            self.passable = {position.ghost} if position.protected == 1 else set()

    def named(self, mask):
        return {self.board.names[square] for square in members(mask)}

    def beside(self, name):
        x, y = self.xy[name]
        return {self.at.get((x + dx, y + dy)) for dx, dy in STRAIGHT} & self.squares

    def steps(self, name):
        if name in self.board.rooms:
            return self.named(self.board.rooms[name].doorsteps)
        if name == "crest":
            return {step for cell in self.crest for step in self.steps(cell)}
        (x, y), found = self.xy[name], self.beside(name)
        for dx, dy in [(1, 1), (1, -1), (-1, 1), (-1, -1)]:
            if {self.at.get((x + dx, y)), self.at.get((x, y + dy))} <= self.squares | self.crest:
                found.add(self.at.get((x + dx, y + dy)))
        return {*found, self.twin.get(name)} & self.squares

    def routes(self, route, roll):
        yield route
        if len(route) <= roll:
            closed = {*route, *self.gaps, *(self.blockers - self.passable)}
            for step in self.steps(route[-1]) - closed:
                yield from self.routes([*route, step], roll)

    def stopped(self, route):
        end = route[-1]
        if end in self.halts:
            return True
        ahead = self.beside(end) - {route[-2]}
        obstacles = self.blockers - self.passable | self.gaps
        return end in self.upstairs and (not ahead or bool(ahead & obstacles))

    def moves(self, roll):
        every = list(self.routes([self.start], roll))
        landed = [route for route in every if len(route) > 1 and route[-1] not in self.blockers]
        longest = max(map(len, landed), default=0)
        ends = {
            (
                route[-1],
                frozenset(self.bumpable[place] for place in route if place in self.bumpable),
            )
            for route in landed
            if len(route) == longest or self.stopped(route)
        }
        for route in every:
            if len(route) > 2 and route[-1] in self.passable:
                before = route[-2] in self.upstairs & self.beside(route[-1])
                if before and (len(route) > roll or self.stopped(route)):
                    ends.add((route[-2], frozenset()))
        with_a_step_left = {route[-1] for route in every if len(route) <= roll}
        rooms = {room for room in self.board.rooms if self.steps(room) & with_a_step_left}
        return ends, rooms - {self.start}


def compare(board, random, rolls, crowd_round=None):
    opened = [passage for passage in board.passages if random.random() < 0.7]
    gaps = sum(p.squares for p in board.passages.values() if p.id not in opened)
    squares = [board.names[square] for square in members((crowd_round or board.squares) & ~gaps)]
    ghost, *places = random.sample(squares, 5)
    if random.random() < 0.25:
        places[0] = random.choice(
            [room for room in board.classrooms if board.rooms[room].doorsteps]
        )
    protected = random.choice([None, None, 1, 2])
    position = position_on(board, dict(enumerate(places, 1)), ghost, opened, protected)
    roll = random.choice(rolls)

    hat = HatMoves(position, 1, roll, {places[0]})
    ends, rooms = Lister(position, opened, is_ghost=False).moves(roll)
    assert {board.names[square] for square in members(hat.squares)} == {end for end, _ in ends}
    assert {n for n in board.names if hat.allows(board.index[n])} == {end for end, _ in ends}
    assert {*hat.classrooms, *["trapdoor"] * hat.reaches_trapdoor} == rooms - {"great-hall"}

    ghost = GhostMoves(position, 1, roll)
    ends, _ = Lister(position, opened, is_ghost=True).moves(roll)
    groups = [frozenset(group) for size in range(4) for group in combinations((2, 3, 4), size)]
    pairs = ((name, group) for name in board.names for group in groups)
    assert {(n, g) for n, g in pairs if ghost.allows_bumping(board.index[n], g)} == ends
    assert {board.names[square] for square in members(ghost.squares)} == {end for end, _ in ends}


LOOP = small_board(
    [
        "L#T#:##",
        "g:::::#",
        "##r##:#",
        "##=##=#",
        "P......",
        "#..+#.g",
    ],
    {"L": "a2", "T": "c2", "P": "b5"},
)
POCKETS = small_board(
    [
        "g::r:L",
        "##=###",
        "....#.",
        "#.....",
        "P.#..g",
    ],
    {"L": "e1", "P": "b5"},
)


@pytest.mark.parametrize("board", [LOOP, POCKETS], ids=["loop", "pockets"])
def test_small_boards_with_every_roll(board):
    random = Random(1)
    for _ in range(150):
        compare(board, random, range(2, 13))


def test_the_real_board_with_low_rolls():
    random = Random(2)
    for _ in range(25):
        compare(MYSTERY.board, random, range(2, 5))


def test_the_real_board_crowded_round_the_stairs():
    random, board = Random(3), MYSTERY.board
    for _ in range(40):
        compare(board, random, range(2, 6), board.upstairs | board.beside(board.stairs))


HERBOLOGY_CORNER = "g11 h11 i11 g12 h12 i12 g13 h13 i13"


@pytest.mark.parametrize(
    ("piece", "hats", "ghost", "protected", "roll", "in_reach", "illegal"),
    [
        ("hat", "herbology g7 i10", "g10", None, 11, 72, f"{HERBOLOGY_CORNER} h10"),
        ("hat", "herbology j4 j9 i10", "h10", None, 11, 61, f"{HERBOLOGY_CORNER} g10"),
        ("hat", "m7 h4 l6 g4 i6", "g6", None, 12, 98, ""),
        ("hat", "o6 k6 j6", "p6", 1, 12, 96, ""),
        ("ghost", "great-hall k6 n4", "o6", 2, 11, 102, ""),
    ],
)
def test_high_rolls_by_a_narrow_way(piece, hats, ghost, protected, roll, in_reach, illegal):
    """These have too many routes to list, and are where a search can most easily lose itself."""
    board, hats = MYSTERY.board, dict(enumerate(hats.split(), 1))
    position = position_on(board, hats, ghost, board.passages, protected)
    moves = HatMoves(position, 1, roll, ()) if piece == "hat" else GhostMoves(position, 1, roll)
    assert moves.near.bit_count() == in_reach
    assert {board.names[s] for s in members(moves.near & ~moves.squares)} == set(illegal.split())
    assert list(moves.legal_among([moves.near])) == list(members(moves.squares))


def test_a_roll_that_needs_nearly_every_square_of_a_pocket():
    board, opened = MYSTERY.board, ["green-footsteps"]
    position = position_on(board, dict(enumerate(["t9", "r9", "s10", "r10"], 1)), "r8", opened)
    ends, _ = Lister(position, opened, is_ghost=False).moves(12)
    squares = HatMoves(position, 1, 12, ()).squares
    assert {board.names[square] for square in members(squares)} == {end for end, _ in ends}
