"""The board: a ring, four spokes to the Entrance Hall, the houses and the detention areas.

A place is a space ("r1" to "r48" clockwise, or "n1" inward along the north spoke) or a room's id.
"""

from collections.abc import Mapping
from typing import Any, Final, NamedTuple

DIE: Final = (3, 4, 6, 7, 10, 11)
HALL: Final = "hall"
SPELL: Final = "spell"
CATEGORIES: Final = {
    "creatures": "Magical Creatures",
    "folk": "Non-magic Folk",
    "wizards": "Wizards",
    "magic": "Magic",
    "places": "Places",
}
SIGNS: Final = dict(zip("CNWMP*", (*CATEGORIES, SPELL), strict=True))

ROWS, COLUMNS = 11, 15
RING_CELLS: Final = (
    *((0, column) for column in range(14)),
    *((row, 14) for row in range(10)),
    *((10, column) for column in range(14, 0, -1)),
    *((row, 0) for row in range(10, 0, -1)),
)
SPOKE_CELLS: Final = {  # from the ring's own space inward
    "north": [(row, 7) for row in range(4)],
    "east": [(5, column) for column in range(14, 9, -1)],
    "south": [(row, 7) for row in range(10, 6, -1)],
    "west": [(5, column) for column in range(5)],
}
QUARTERS: Final = {  # the cells beside its house and its detention area
    "northwest": ((0, 0), (3, 0)),
    "northeast": ((0, 14), (3, 14)),
    "southeast": ((10, 14), (7, 14)),
    "southwest": ((10, 0), (7, 0)),
}


class Piece(NamedTuple):
    place: str
    came_from: str | None = None  # there is no turning back to it


class House(NamedTuple):
    id: str
    name: str
    colour: str
    quarter: str
    corner: str


class Detention(NamedTuple):
    id: str
    name: str
    label: str
    rolls: tuple[int, ...] | None  # None: beat the previous player's roll
    quarter: str
    gate: str


class Board:
    def __init__(self, data: Mapping[str, Any]) -> None:
        self.cells = {f"r{number}": cell for number, cell in enumerate(RING_CELLS, 1)}
        self.ring = list(self.cells)
        self.clockwise = dict(zip(self.ring, [*self.ring[1:], self.ring[0]], strict=True))
        on_ring = {cell: space for space, cell in self.cells.items()}
        self.spoke_of: dict[str, str] = {}
        self._along: dict[str, list[str]] = {HALL: []}  # neighbours by way of a spoke
        for spoke, (junction, *cells) in SPOKE_CELLS.items():
            spaces = {f"{spoke[0]}{number}": cell for number, cell in enumerate(cells, 1)}
            self.cells |= spaces
            self.spoke_of |= dict.fromkeys(spaces, spoke)
            for a, b in zip([on_ring[junction], *spaces], [*spaces, HALL], strict=True):
                self._along.setdefault(a, []).append(b)
                self._along.setdefault(b, []).append(a)
        grid = [row.split() for row in data["grid"].strip().splitlines()]
        self.kinds = {space: SIGNS[grid[y][x]] for space, (y, x) in self.cells.items()}

        self.houses: dict[str, House] = {}
        self.detentions: dict[str, Detention] = {}
        for quarter, (corner, gate) in QUARTERS.items():
            house, area = data[quarter]["house"], data[quarter]["detention"]
            rolls = None if area["release"] == "beat" else tuple(area["release"])
            self.houses[house["id"]] = House(**house, quarter=quarter, corner=on_ring[corner])
            self.detentions[area["id"]] = Detention(
                area["id"], area["name"], area["label"], rolls, quarter, on_ring[gate]
            )
        self._distances: dict[tuple[Piece, str], int] = {}

    def steps(self, piece: Piece, home: str | None = None) -> list[Piece]:
        """Where one step may lead, straight on first. `home` is a house that may be entered."""
        place = piece.place
        if place in self.houses:
            return [Piece(self.houses[place].corner)]
        if place in self.detentions:
            return [Piece(self.detentions[place].gate)]
        ways = [self.clockwise[place]] if place in self.clockwise else []
        ways += [way for way in self._along.get(place, ()) if way != piece.came_from]
        ways += [home] if home and self.houses[home].corner == place else []
        return [Piece(way, place) for way in ways]

    def step_back(self, piece: Piece) -> Piece:
        """The space behind a piece that is on a space, with the piece still facing the same way."""
        if piece.place in self.clockwise:
            return Piece(self.ring[self.ring.index(piece.place) - 1])
        assert piece.came_from
        if piece.came_from not in self.spoke_of:
            return Piece(piece.came_from, piece.place if piece.came_from == HALL else None)
        (behind,) = set(self._along[piece.came_from]) - {piece.place}
        return Piece(piece.came_from, behind)

    def distance(self, piece: Piece, house: str) -> int:
        """The fewest steps into the house."""
        if (piece, house) not in self._distances:
            front, count = {piece}, 0
            while all(each.place != house for each in front):
                front = {step for each in front for step in self.steps(each, house)}
                count += 1
            self._distances[piece, house] = count
        return self._distances[piece, house]

    def name(self, place: str) -> str:
        if place in self.kinds:
            return CATEGORIES.get(self.kinds[place], "a Spell space")
        room = self.houses.get(place) or self.detentions.get(place)
        return room.name if room else "the Entrance Hall"
