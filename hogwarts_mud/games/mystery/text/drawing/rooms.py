"""A room or the Crest as drawn: its walls, doors and names, and the hats, which cover no name."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate
from textwrap import wrap

from hogwarts_mud.games.mystery.bits import members
from hogwarts_mud.games.mystery.board import CREST, GREAT_HALL, TRAPDOOR, Room
from hogwarts_mud.games.mystery.cards import Cards
from hogwarts_mud.games.mystery.text.drawing.scale import Scale
from hogwarts_mud.games.mystery.text.drawing.signs import DOOR
from hogwarts_mud.text.boxes import DOUBLE, ROUND, Box, filled, walls
from hogwarts_mud.text.canvas import Stroke
from hogwarts_mud.text.layout import is_one_column_each
from hogwarts_mud.text.style import Span, Style

_CREST = Style("yellow", "crimson", bold=True)
_TITLE, _KEEPER = Style("white", "night", bold=True), Style("stone", "night")
_INKS = {TRAPDOOR: "red", GREAT_HALL: "yellow"}
_FREE, _EDGE, _TAKEN = " ", "|", "#"


class Interior:
    """The names and doors of one place, and the cells that they leave for hats."""

    def __init__(self, scale: Scale, cards: Cards, place: str) -> None:
        board = scale.board
        self.box = box = scale.box(board.crest if place == CREST else board.rooms[place].area)
        self.doors: list[Stroke] = []
        self.names: list[Stroke] = []
        if place == CREST:
            self._cells = [_FREE * box.columns] * box.rows
            self._write([(box.rows - 1) // 2], ["Crest"], _CREST, centred=True)
            self._hat_rows = [*reversed(range(box.rows))]
            return
        room, last = board.rooms[place], box.rows - 1
        self._cells = [_EDGE + _FREE * (box.columns - 2) + _EDGE] * box.rows
        self._hat_rows = [*reversed(range(1, last)), *sorted({last, 0}, reverse=True)]
        for doorstep in members(room.doorsteps):
            self._add_door(scale.box(1 << doorstep))
        if box.rows > 3:
            self._name_from_inside(room, _keepers(cards, room))
        else:
            self._name_from_a_wall(room, _keepers(cards, room))

    def _add_door(self, step: Box) -> None:
        box, middle = self.box, step.top + (step.rows - 1) // 2
        if box.rows == 1:  # there is no wall to put it in
            self.doors.append((middle, step.left, DOOR))
        elif box.top <= step.top < box.top + box.rows:
            column = box.left if step.left < box.left else box.left + box.columns - 1
            rows = range(step.top, step.top + step.rows)
            self.doors += [
                (y, column, DOOR if y == middle else DOOR._replace(text=" ")) for y in rows
            ]
        else:
            row = 0 if step.top < box.top else box.rows - 1
            door = DOOR._replace(text=f"{DOOR.text:^{step.columns}}")
            self.doors.append(self._take(row, step.left - box.left, door))

    def _name_from_a_wall(self, room: Room, keepers: Sequence[str]) -> None:
        last, titles = self.box.rows - 1, _titles(room)
        if not self._write([0, last, last // 2], titles, _TITLE):
            self.names.append(self._take(0, 0, Span(titles[-1][: self.box.columns], _TITLE)))
        if self.box.rows == 3:
            self._write([1], keepers[-1:], _KEEPER)

    def _name_from_inside(self, room: Room, keepers: Sequence[str]) -> None:
        """Leaves the lowest row inside for hats, which a professor shares if need be."""
        last, columns = self.box.rows - 1, self.box.columns - 2
        wrapped = (wrap(title, columns, break_long_words=False) for title in _titles(room))
        fitting = (w for w in wrapped if len(w) <= last - 2 and max(map(len, w)) <= columns)
        lines = next(fitting, [room.label[:columns]])
        first = max((last - len(lines) - 1) // 2, 1)
        for row, text in enumerate(lines, first):
            self._write([row], [text], _TITLE, centred=True)
        if not self._write(range(first + len(lines), last - 1), keepers, _KEEPER, centred=True):
            self._write([last - 1], keepers[-1:], _KEEPER)

    def _write(
        self, rows: Sequence[int], texts: Iterable[str], style: Style, centred: bool = False
    ) -> bool:
        """Writes the first text that fits, in the first row that has room for it."""
        for text in texts:
            for row in rows:
                if run := re.search(f"{_FREE}{{{len(text)},}}", self._cells[row]):
                    start = run.start() + ((len(run[0]) - len(text)) // 2 if centred else 0)
                    self.names.append(self._take(row, start, Span(text, style)))
                    return True
        return False

    def _take(self, row: int, start: int, span: Span) -> Stroke:
        cells, size = self._cells[row], len(span.text)
        self._cells[row] = cells[:start] + _TAKEN * size + cells[start + size :]
        text = "".join(each if is_one_column_each(each) else "?" for each in span.text)
        return self.box.top + row, self.box.left + start, Span(text, span.style)

    def place(self, signs: Sequence[Span], on_walls: bool, on_edges: bool) -> list[Stroke] | None:
        """Sets the signs out in the cells that are free, or is None if they do not all fit."""
        left, strokes = list(signs), []
        inside = max(self.box.rows - 2, 1)
        for row in self._hat_rows if on_walls else self._hat_rows[:inside]:
            for run in re.finditer(f"[{_FREE}{_EDGE if on_edges else ''}]+", self._cells[row]):
                spare, here = len(run[0]), []
                while left and len(left[0].text) <= spare:
                    spare -= len(left[0].text)
                    here.append(left.pop(0))
                beside_a_name = self._cells[row][: run.start()].endswith(_TAKEN)
                column = self.box.left + run.start() + (spare if beside_a_name else spare // 2)
                for sign in here:
                    strokes.append((self.box.top + row, column, sign))
                    column += len(sign.text)
        return None if left else strokes

    def before_the_name(self, signs: Sequence[Span]) -> list[Stroke] | None:
        """Redraws a place that is one row high as its signs and then its name, if they fit."""
        box, spans = self.box, [*signs, *(name for _, _, name in self.names)]
        *starts, end = accumulate((len(span.text) for span in spans), initial=box.left)
        if box.rows > 1 or end > box.left + box.columns:
            return None
        strokes = [(box.top, start, span) for start, span in zip(starts, spans, strict=True)]
        return [*filled(box, [], spans[-1].style), *strokes]


interior = lru_cache(maxsize=1024)(Interior)


def _titles(room: Room) -> list[str]:
    """The room's names, the longest first: "the Potions dungeon" is "Potions"."""
    words = room.name.split()
    capitals = [index for index, word in enumerate(words) if word[0].isupper()]
    whole = " ".join(words[capitals[0] : capitals[-1] + 1]) if capitals else room.name
    abbreviated = [f"{room.label}."] if room.label != room.short_name else []
    return [whole, room.short_name, *abbreviated, room.label]


def _keepers(cards: Cards, room: Room) -> list[str]:
    """The names of whoever is in the room, the longest first."""
    if professor := cards.professors.get(room.id):
        return [cards.hints[professor].name, cards.hints[professor].short]
    return ["Fluffy"] if room.id == TRAPDOOR else []


@lru_cache(maxsize=1024)
def empty_room(
    scale: Scale, cards: Cards, room: str, is_shut: bool = False, in_reach: bool = False
) -> list[Stroke]:
    inside = interior(scale, cards, room)
    ink = "green" if in_reach else "grey" if is_shut else _INKS.get(room, "stone")
    names = inside.names
    if is_shut:
        names = [(y, x, Span(name.text, Style(ink, "night"))) for y, x, name in names]
    lines = DOUBLE if in_reach else ROUND
    return [*walls(inside.box, lines, Style(ink, "night")), *inside.doors, *names]


def empty_crest(scale: Scale, cards: Cards) -> list[Stroke]:
    inside = interior(scale, cards, CREST)
    return [*filled(inside.box, [], _CREST), *inside.names]


def narrow_sign(sign: Span) -> Span:
    """A piece in one column: your own sign, another hat's number, or the Ghost's initial."""
    return Span(sign.text[1] if sign.text[0] == "▲" else sign.text[0], sign.style)


@lru_cache(maxsize=1024)
def occupants(
    scale: Scale, cards: Cards, place: str, signs: tuple[Span, ...]
) -> list[Stroke] | None:
    """Draws the signs in a place, as whole as they can be. None is for too many."""
    inside, narrow = interior(scale, cards, place), [*map(narrow_sign, signs)]
    short = [Span(sign.text[:2], sign.style) for sign in signs]
    strokes = (
        inside.place(signs, on_walls=False, on_edges=False)
        or inside.place(short, on_walls=True, on_edges=False)
        or inside.before_the_name(short)
        or inside.place(narrow, on_walls=True, on_edges=False)
        or inside.place(narrow, on_walls=True, on_edges=True)
    )
    if place != CREST or (strokes and inside.box.rows > 1):
        return strokes
    # A Crest one row high has its name only while it is empty.
    box = inside.box
    shown = short if 2 * len(short) <= box.columns else narrow
    strokes, column = filled(box, [], _CREST), box.left
    for sign in shown:
        strokes.append((box.top, column, sign))
        column += len(sign.text)
    return strokes


@lru_cache(maxsize=1024)
def fit_whole(scale: Scale, cards: Cards, place: str, signs: tuple[Span, ...]) -> bool:
    """Whether the signs fit in a place with no hat cut down to one column."""
    drawn = {span for _, _, span in occupants(scale, cards, place, signs) or ()}
    return all(sign in drawn or Span(sign.text[:2], sign.style) in drawn for sign in signs)
