"""Each player's name, house, charms and troubles, in a given number of rows."""

from collections import Counter
from functools import lru_cache
from typing import TypeAlias

from hogwarts_mud.engine.events import Seat
from hogwarts_mud.engine.voice import Voice, piece_sign, seat_colour
from hogwarts_mud.games.trivia.board import House
from hogwarts_mud.games.trivia.text.drawing.phrases import MORE, packed, shortened
from hogwarts_mud.games.trivia.view import TriviaView
from hogwarts_mud.text.layout import clip, fit, width
from hogwarts_mud.text.style import (
    BAD,
    FAINT,
    GOOD,
    PLAIN,
    CachedLine,
    Line,
    Span,
    Style,
    counted,
    line,
)

_CHARM = Style("yellow")
_INDENT, _DOT, _SPACE = Span("   "), Span(" · ", FAINT), Span(" ", _CHARM)
_ROOMY = 50  # columns

# In detention, turns to miss, at home, side score and spells. A plain tuple is quicker to make.
_Status: TypeAlias = tuple[bool, int, bool, int | None, int]


def player_rows(view: TriviaView, voice: Voice, columns: int, rows_each: int) -> list[Line]:
    rows: list[Line] = []
    for seat, house_id in view.houses.items():
        house, charms = view.board.houses[house_id], view.charms[seat]
        status = (
            seat in view.detained,
            view.turns_to_miss[seat],
            view.pieces[seat].place == house_id,
            view.side_scores.get(seat),
            view.spell_counts[seat],
        )
        heading, has_house = _heading(
            _name(seat, seat == view.seat, voice.names[seat], seat == view.turn),
            house,
            status if rows_each == 1 else None,
            len(set(charms)),
            view.targets[seat],
            columns,
            rows_each > 2,
        )
        rows.append(heading)
        if rows_each > 1:
            rows += _details(
                None if has_house else house, status, tuple(charms), columns, rows_each - 1
            )
    return rows


@lru_cache(maxsize=2048)
def _name(seat: Seat, is_yours: bool, name: str, to_play: bool) -> Line:
    style = Style(seat_colour(seat), bold=True, reverse=to_play)
    return CachedLine((piece_sign(seat, seat if is_yours else None), Span(" "), Span(name, style)))


@lru_cache(maxsize=4096)
def _heading(
    name: Line,
    house: House,
    status: _Status | None,
    held: int,
    target: int,
    columns: int,
    is_tall: bool,
) -> tuple[Line, bool]:
    """A player's first row, and whether it has a note: their house, or any `status` given."""
    score = _score(held, target, columns - width(name) if is_tall or columns >= _ROOMY else 0)
    room = columns - width(score) - 1
    start, has_note = shortened(name, room), False
    for note in _notes(house, status) if status else () if is_tall else (_house(house),):
        if width(longer := line(start, _DOT if has_note else " ", note)) <= room:
            start, has_note = longer, True
    return CachedLine((*fit(start, room + 1), *score)), has_note


@lru_cache(maxsize=256)
def _score(held: int, target: int, room: int) -> Line:
    """The count of different charms, after a row of dots if there is room for both."""
    held = min(held, target)
    dots = line(Span("●" * held, _CHARM), Span("○" * (target - held), FAINT), " ")
    count = Span(f"{held} of {target} charms", GOOD if held == target else PLAIN)
    return line(dots, count) if width(dots) + len(count.text) < room else (count,)


def _house(house: House) -> Line:
    return (Span(house.name, Style(house.colour)),)


@lru_cache(maxsize=1024)
def _notes(house: House | None, status: _Status) -> tuple[Line, ...]:
    """What there is to say of a player, the most pressing first and their spells last."""
    is_detained, turns_to_miss, is_home, side_score, spells = status
    notes = [line(Span("in detention", BAD))] if is_detained else []
    if turns_to_miss:
        turns = "a turn" if turns_to_miss == 1 else f"{turns_to_miss} turns"
        notes.append(line(Span(f"misses {turns}", BAD)))
    if is_home:
        notes.append(line(Span("home!", GOOD)))
    if side_score is not None:
        notes.append(line(f"side score {side_score}"))
    if house:
        notes.append(_house(house))
    return *notes, line(Span(counted(spells, "spell") if spells else "no spells", FAINT))


@lru_cache(maxsize=4096)
def _details(
    house: House | None, status: _Status, charms: tuple[str, ...], columns: int, rows: int
) -> tuple[Line, ...]:
    """The rows under a name. The charms begin a row of their own where there are plenty."""
    columns -= len(_INDENT.text)
    lines = packed(_notes(house, status), _DOT, columns)[:rows]
    names = [f"{charm} ×{n}" if n > 1 else charm for charm, n in Counter(charms).items()]
    used = width(lines[-1])
    for number, name in enumerate(names, 1):
        gap, stop = _DOT if number == 1 else _SPACE, "," if number < len(names) else ""
        used += len(gap.text + name + stop)
        # A comma may yet be followed by the sign that there are more.
        if used + len(stop) <= columns and (number > 1 or len(lines) > rows - 2):
            lines[-1] = (*lines[-1], gap, Span(name + stop, _CHARM))
        elif len(lines) < rows:
            lines.append((Span(name + stop, _CHARM),))
            used = len(name + stop)
        else:
            lines[-1] = (*lines[-1], MORE) if number > 1 else lines[-1]
            break
    shown = [CachedLine((_INDENT, *clip(each, columns))) for each in lines]
    return (*shown, *[()] * (rows - len(shown)))
