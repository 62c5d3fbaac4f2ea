"""The board, read from its drawing.

A place is a name: a square ("k7"), a room's id, or CREST. A square also has an index, row by row,
which is its bit in a set of squares.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from string import ascii_lowercase
from typing import Any

from hogwarts_mud.games.mystery.bits import mask_of, members

CREST, GREAT_HALL, TRAPDOOR = "crest", "great-hall", "trapdoor"
FLOOR, PASSAGEWAY, STAIRS, CREST_SIGN, WALL = ".", ":", "=", "+", "#"
STRAIGHT = ((0, -1), (-1, 0), (1, 0), (0, 1))
DIAGONAL = ((-1, -1), (1, -1), (-1, 1), (1, 1))


@dataclass(frozen=True)
class Room:
    id: str
    name: str
    label: str
    area: int
    doorsteps: int
    upstairs: bool

    @property
    def short_name(self) -> str:
        """The label, or the word of the name that it abbreviates."""
        return next((word for word in self.name.split() if word.startswith(self.label)), self.label)


@dataclass(frozen=True)
class Passage:
    id: str
    kind: str  # "broken" or "secret"
    colour: str
    squares: int


class Board:
    def __init__(self, data: Mapping[str, Any]) -> None:
        rows = [row.split() for row in data["grid"].strip().splitlines()]
        self.columns, self.rows = len(rows[0]), len(rows)
        self.signs = [sign for row in rows for sign in row]
        self.names = [
            f"{ascii_lowercase[x]}{y + 1}" for y in range(self.rows) for x in range(self.columns)
        ]
        self.index = {name: index for index, name in enumerate(self.names)}
        self.haunt: str = data["haunt"]

        drawn: dict[str, int] = defaultdict(int)
        for index, sign in enumerate(self.signs):
            drawn[sign] |= 1 << index
        self.crest, self.stairs = drawn[CREST_SIGN], drawn[STAIRS]
        self.passages = {
            passage["id"]: Passage(squares=drawn[sign], **passage)
            for sign, passage in data["passages"].items()
        }
        self.passage_squares = marked = sum(each.squares for each in self.passages.values())
        self.floor = drawn[FLOOR] | marked & self.beside(drawn[FLOOR])
        self.upstairs = drawn[PASSAGEWAY] | self.stairs | marked & ~self.floor
        self.squares = self.floor | self.upstairs
        self.rooms: dict[str, Room] = {}
        for sign, room in data["rooms"].items():
            doorsteps = mask_of(self.index[name] for name in room["doorsteps"])
            upstairs = bool(doorsteps & self.upstairs)
            self.rooms[room["id"]] = Room(
                room["id"], room["name"], room["label"], drawn[sign], doorsteps, upstairs
            )
        self.doorsteps = mask_of(s for room in self.rooms.values() for s in members(room.doorsteps))
        self.classrooms = [room for room in self.rooms if room not in (GREAT_HALL, TRAPDOOR)]
        # One step on foot from each cell, were every gap bridged.
        self.walks = [self._walks_from(index) for index in range(len(self.signs))]

    def cell(self, index: int, dx: int, dy: int) -> int:
        """The bit of the cell dx across and dy down from this one, or 0 off the edge."""
        y, x = divmod(index, self.columns)
        inside = 0 <= x + dx < self.columns and 0 <= y + dy < self.rows
        return 1 << (index + dy * self.columns + dx) if inside else 0

    def beside(self, cells: int) -> int:
        found = 0
        for index in members(cells):
            for dx, dy in STRAIGHT:
                found |= self.cell(index, dx, dy)
        return found

    def _walks_from(self, index: int) -> int:
        found = self.beside(1 << index)
        clear = self.squares | self.crest
        for dx, dy in DIAGONAL:
            if self.cell(index, dx, 0) & clear and self.cell(index, 0, dy) & clear:
                found |= self.cell(index, dx, dy)
        return found & self.squares

    def bit(self, place: str) -> int:
        """A square's bit. It is 0 for a room or the Crest, where a piece is in nobody's way."""
        return 1 << self.index[place] if place in self.index else 0

    def is_square(self, name: str) -> bool:
        return bool(self.bit(name) & self.squares)

    def passage_name(self, passage: Passage) -> str:
        return " to ".join(self.names[square] for square in members(passage.squares))

    def place_name(self, place: str) -> str:
        if place in self.rooms:
            return self.rooms[place].name
        return "the Crest" if place == CREST else place
