"""Small boards drawn as text. A cell is the board's sign and then, perhaps, a mark.

Marks: @ the mover's hat, 2 and 3 other hats, G the Ghost, * a legal end for the piece that moves,
! another's hat on a legal end. P is Potions, L the Library and T the trapdoor; r is the red key's
gap and g the green footsteps.
"""

from hogwarts_mud.games.mystery.bits import members
from hogwarts_mud.games.mystery.board import Board
from hogwarts_mud.games.mystery.layout import layout
from hogwarts_mud.games.mystery.moves import GhostMoves, HatMoves
from hogwarts_mud.games.mystery.position import Position
from tests.support.world import MYSTERY

_ROOMS = {"P": "potions", "L": "library", "T": "trapdoor"}
_PASSAGES = {
    "r": {"id": "red", "kind": "broken", "colour": "red"},
    "g": {"id": "green", "kind": "secret", "colour": "green"},
}


def small_board(rows, doors):
    rooms = {
        sign: {"id": room, "name": room, "label": room, "doorsteps": doors.get(sign, "").split()}
        for sign, room in _ROOMS.items()
    }
    grid = "\n".join(" ".join(row) for row in rows)
    return Board({"grid": grid, "haunt": "nowhere", "rooms": rooms, "passages": _PASSAGES})


def position_on(board, hats, ghost, opened=(), protected=None):
    position = Position(board, MYSTERY.cards, len(hats))
    position.hats, position.ghost, position.protected = dict(hats), ghost, protected
    position.layout = layout(board, frozenset(opened))
    return position


class Diagram:
    def __init__(self, text, opened=(), protected=None, **doors):
        rows = [row.split() for row in text.strip().splitlines()]
        board = small_board([[cell[0] for cell in row] for row in rows], doors)
        hats, ghost = {1: "crest"}, "nowhere"
        self.marked = set()
        for name, cell in zip(board.names, (c for row in rows for c in row), strict=True):
            place, mark = {**_ROOMS, "+": "crest"}.get(cell[0], name), cell[1:]
            if mark in ("*", "!"):
                self.marked.add(place)
            if mark in ("@", "2", "3", "!"):
                hats[{"@": 1, "!": max(hats) + 1}.get(mark) or int(mark)] = place
            ghost = place if mark == "G" else ghost
        self.position = position_on(board, hats, ghost, opened, protected)

    def hat(self, roll):
        return HatMoves(self.position, 1, roll, {self.position.hats[1]})

    def ghost(self, roll):
        return GhostMoves(self.position, 1, roll)

    def check(self, piece):
        ends = {piece.board.names[square] for square in members(piece.squares)}
        assert ends | set(getattr(piece, "classrooms", ())) == self.marked


def hat_reaches(roll, text, **options):
    diagram = Diagram(text, **options)
    diagram.check(diagram.hat(roll))


def ghost_reaches(roll, text, **options):
    diagram = Diagram(text, **options)
    diagram.check(diagram.ghost(roll))
