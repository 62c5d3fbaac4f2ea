"""Each player's name, house, charms and troubles, in a given number of rows."""

from collections import Counter
from functools import lru_cache
from typing import TypeAlias

from hogwarts_mud.engine.events import Seat
from hogwarts_mud.engine.voice import Voice, piece_sign, seat_colour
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
    for seat, house in view.houses.items():
        rows += _player(
            seat,
            seat == view.seat,
            voice.shown(seat),
            seat == view.turn,
            view.board.houses[house].name,
            (
                seat in view.detained,
                view.turns_to_miss[seat],
                view.pieces[seat].place == house,
                view.side_scores.get(seat),
                view.spell_counts[seat],
            ),
            tuple(view.charms[seat]),
            view.targets[seat],
            columns,
            rows_each,
        )
    return rows


@lru_cache(maxsize=4096)
def _player(
    seat: Seat,
    is_yours: bool,
    name: str,
    to_play: bool,
    house: str,
    status: _Status,
    charms: tuple[str, ...],
    target: int,
    columns: int,
    rows: int,
) -> tuple[Line, ...]:
    held = len(set(charms))
    heading, has_house = _heading(
        _name(seat, is_yours, name, to_play),
        house,
        status if rows == 1 else None,
        held,
        None if status[2] and held < target else target,  # at home, no more are needed
        columns,
        rows > 2,
    )
    if rows == 1:
        return (heading,)
    house = "" if has_house else house
    return heading, *_details(house, status, charms, held < target, columns, rows - 1)


@lru_cache(maxsize=2048)
def _name(seat: Seat, is_yours: bool, name: str, to_play: bool) -> Line:
    sign = piece_sign(seat, seat if is_yours else None)
    style = sign.style if to_play else Style(seat_colour(seat), bold=True)
    return CachedLine((sign, Span(" ", style if to_play else PLAIN), Span(name, style)))


@lru_cache(maxsize=4096)
def _heading(
    name: Line,
    house: str,
    status: _Status | None,
    held: int,
    target: int | None,
    columns: int,
    is_tall: bool,
) -> tuple[Line, bool]:
    """A player's first row, and whether it has a note: their house, or any `status` given."""
    score = _score(held, target, columns - width(name) if is_tall or columns >= _ROOMY else 0)
    room = columns - width(score) - 1
    start, has_note = shortened(name, room), False
    notes = _notes(house, status, False) if status else () if is_tall else (line(house),)
    for note in notes:
        if width(longer := line(start, _DOT if has_note else " ", note)) <= room:
            start, has_note = longer, True
    return CachedLine((*fit(start, room + 1), *score)), has_note


@lru_cache(maxsize=256)
def _score(held: int, target: int | None, room: int) -> Line:
    """The count of different charms, after a row of dots if there is room for both."""
    if target is None:
        return (Span(f"{counted(held, 'charm')} (enough)", GOOD),)
    if held > target:
        return (Span(f"{held} charms ({target} needed)", GOOD),)
    dots = line(Span("●" * held, _CHARM), Span("○" * (target - held), FAINT), " ")
    count = Span(f"{held} of {counted(target, 'charm')}", GOOD if held == target else PLAIN)
    return line(dots, count) if width(dots) + len(count.text) < room else (count,)


@lru_cache(maxsize=1024)
def _notes(house: str, status: _Status, lacks_charms: bool) -> tuple[Line, ...]:
    """What there is to say of a player, the most pressing first and their spells last."""
    is_detained, turns_to_miss, is_home, side_score, spells = status
    notes = [line(Span("in detention", BAD))] if is_detained else []
    if turns_to_miss:
        turns = "a turn" if turns_to_miss == 1 else f"{turns_to_miss} turns"
        notes.append(line(Span(f"misses {turns}", BAD)))
    if is_home:
        notes.append(line(Span("home!", GOOD)))
        notes += [line("needs no more charms")] if lacks_charms else []
    if side_score is not None:
        notes.append(line(f"side score {side_score}"))
    if house:
        notes.append(line(house))
    return *notes, line(Span(counted(spells, "spell") if spells else "no spells", FAINT))


@lru_cache(maxsize=4096)
def _details(
    house: str,
    status: _Status,
    charms: tuple[str, ...],
    lacks_charms: bool,
    columns: int,
    rows: int,
) -> tuple[Line, ...]:
    """The rows under a name. The charms begin a row of their own where there are plenty.

    The spells come last, so that no charm is read as one. Only "no spells" gives way to charms.
    """
    columns -= len(_INDENT.text)
    *notes, spells = _notes(house, status, lacks_charms)
    lines = packed(notes, _DOT, columns)[:rows] or [()]
    last_room = columns - (len(_DOT.text) + width(spells) if status[-1] else 0)
    names = [f"{charm} ×{n}" if n > 1 else charm for charm, n in Counter(charms).items()]
    used = width(lines[-1])
    for number, name in enumerate(names, 1):
        gap, stop = _DOT if number == 1 else _SPACE, "," if number < len(names) else ""
        gap = gap if used else Span("")
        used += len(gap.text + name + stop)
        room = columns if len(lines) < rows else last_room
        # A comma may yet be followed by the sign that there are more.
        if used + len(stop) <= room and (gap is not _DOT or len(lines) > rows - 2):
            lines[-1] = (*lines[-1], gap, Span(name + stop, _CHARM))
        elif len(lines) < rows:
            lines.append((Span(name + stop, _CHARM),))
            used = len(name + stop)
        else:
            lines[-1] = (*lines[-1], MORE) if number > 1 else lines[-1]
            break
    lines[-1:] = packed(filter(None, (lines[-1], spells)), _DOT, columns)
    shown = [CachedLine((_INDENT, *clip(each, columns))) for each in lines[:rows]]
    return (*shown, *[()] * (rows - len(shown)))
