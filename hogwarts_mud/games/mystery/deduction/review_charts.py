"""A review's two charts, each with a row for a seat and a column for a round."""

from collections.abc import Iterator, Mapping, Sequence
from math import log

from hogwarts_mud.engine.events import Seat
from hogwarts_mud.engine.voice import Voice, seat_colour
from hogwarts_mud.text.layout import clip, fit, picture
from hogwarts_mud.text.style import FAINT, TITLE, Line, Span, Style, line

_BARS = "▁▂▃▄▅▆▇█"
_MOST_ROUNDS, _NAME_COLUMNS, _ROUND_COLUMNS = 15, 13, 4


class Charts:
    def __init__(self, voice: Voice, last_round: int, pictures: bool, columns: int) -> None:
        self._voice, self._pictures = voice, pictures
        fitting = (columns - _NAME_COLUMNS) // _ROUND_COLUMNS - 1
        steps = min(last_round, _MOST_ROUNDS - 1, fitting) or 1
        self._rounds = sorted({round(step * last_round / steps) for step in range(steps + 1)})

    def solutions(self, by_seat: Mapping[Seat, Sequence[int]]) -> Iterator[Line]:
        yield line(Span("Solutions still possible", TITLE), ", after each round")
        most, rows = max(left[0] for left in by_seat.values()) + 1, [self._heading()]
        for seat, left in by_seat.items():
            counts = [left[number] for number in self._rounds if number < len(left)]
            if self._pictures:
                bars = (f" {_BARS[int(len(_BARS) * log(n) / log(most))] * 3}" for n in counts)
                rows.append(line(" " * _NAME_COLUMNS, _coloured("".join(bars), seat)))
            rows.append(line(self._name(seat), "".join(f"{count:>4}" for count in counts)))
        yield from picture(rows)

    def chances(self, by_seat: Mapping[Seat, Sequence[int]]) -> Iterator[Line]:
        yield line(Span("Chance of winning", TITLE), ", out of 100" if self._pictures else "")
        if self._pictures:
            yield from picture([self._heading()])
        for seat, chances in by_seat.items():
            if self._pictures:
                cells = (part for n in self._rounds for part in _cell(chances[n], seat))
                yield from picture([line(self._name(seat), *cells)])
            else:
                later = "".join(f", {chances[n]}% after round {n}" for n in self._rounds[1:])
                yield line(self._voice.name(seat, "You"), f": {chances[0]}% at the deal{later}.")

    def _heading(self) -> Line:
        numbers = "".join(f"{number:>4}" for number in self._rounds)
        return line(Span("Round".ljust(_NAME_COLUMNS) + numbers, FAINT))

    def _name(self, seat: Seat) -> Line:
        return line(fit(clip([self._voice.name(seat, "You")], _NAME_COLUMNS - 1), _NAME_COLUMNS))


def _cell(chance: int, seat: Seat) -> tuple[Span, str]:
    bar = _BARS[len(_BARS) * chance // 100] if 0 < chance < 100 else ""
    return _coloured(bar.rjust(_ROUND_COLUMNS - len(str(chance))), seat), str(chance)


def _coloured(text: str, seat: Seat) -> Span:
    return Span(text, Style(seat_colour(seat)))
