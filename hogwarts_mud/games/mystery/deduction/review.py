"""`review`: how fast each player narrowed it down, and one player's best and worst hunch."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import log
from typing import NamedTuple

from hogwarts_mud.engine.events import Event, Seat, TurnBegan
from hogwarts_mud.engine.features import Review
from hogwarts_mud.engine.voice import Voice, seat_colour
from hogwarts_mud.games.mystery import events as e
from hogwarts_mud.games.mystery.cards import Cards
from hogwarts_mud.games.mystery.deduction.information import InformationGain
from hogwarts_mud.games.mystery.deduction.odds import odds
from hogwarts_mud.games.mystery.text.wording import card_words
from hogwarts_mud.games.mystery.view import MysteryView
from hogwarts_mud.runtime.slices import Sliced
from hogwarts_mud.text.layout import clip, fit, picture
from hogwarts_mud.text.style import (
    BOLD,
    FAINT,
    TITLE,
    TYPED,
    Line,
    Span,
    Style,
    counted,
    line,
    listed,
)

_BARS = "▁▂▃▄▅▆▇█"
_MOST_ROUNDS, _NAME_COLUMNS, _ROUND_COLUMNS = 15, 13, 4
_CLOSE_ENOUGH = 0.9  # of the best visit's worth


class _Visit(NamedTuple):
    round: int
    played: str
    before: int  # solutions
    worth: float
    best: str
    best_worth: float


@dataclass
class _Progress:
    left: list[int] = field(default_factory=list)  # solutions at the deal, and after each round
    knew: int | None = None  # the round
    expelled: int | None = None
    visits: list[tuple[_Visit, int]] = field(default_factory=list)  # and the solutions after it


def _progress(view: MysteryView, events: Sequence[Event], rates_visits: bool) -> Sliced[_Progress]:
    progress, visit = _Progress(), None

    def left() -> int:
        count = 1 if view.full_sheet().solved else odds(view).solutions
        progress.knew = view.round if count == 1 and progress.knew is None else progress.knew
        return count

    for event in (each for each in events if each.seen_by(view.seat or 0)):
        is_own = getattr(event, "seat", None) == view.seat
        ends = isinstance(event, e.MysteryRevealed) or (is_own and isinstance(event, e.Accused))
        if visit and not isinstance(event, e.Answered | e.CardShown | e.CardReceived):
            progress.visits.append((visit, left()))
            visit = None
        if ends or (isinstance(event, TurnBegan) and event.round > view.round):
            progress.left.append(left())
        if ends:
            wrong = isinstance(event, e.Accused) and not event.right
            progress.expelled = view.round if wrong else None
            break
        if rates_visits and is_own and view.round and isinstance(event, e.HunchMade | e.HintDrawn):
            visit = _rated_visit(view, event)
        if isinstance(event, TurnBegan):
            yield
        view.apply(event)
    return progress


def _rated_visit(view: MysteryView, event: e.HunchMade | e.HintDrawn) -> _Visit:
    found, room = odds(view), view.room()
    assert room
    if isinstance(event, e.HintDrawn):  # which also keeps a card from the others, so is not faulted
        return _Visit(view.round, "draw", found.solutions, 1, "draw", 1)
    information = InformationGain(view, found.where)
    hunch, best_worth = information.best_hunch(room, breadth=2)
    best = f"hunch {' '.join(hunch)}"
    played = event.cards[1:]
    worth = information.worth_of(room, played)
    return _Visit(view.round, f"hunch {' '.join(played)}", found.solutions, worth, best, best_worth)


def review(
    views: Sequence[MysteryView],
    events: Sequence[Event],
    voice: Voice,
    pictures: bool,
    columns: int,
) -> Sliced[Review]:
    """Charts each seat's progress, and rates the reader's visits. `views` are new, one a seat."""
    by_seat = {}
    for seat, view in enumerate(views, 1):
        by_seat[seat] = yield from _progress(view, events, seat == voice.viewer)
    rows = [line(Span("Solutions still possible", TITLE), ", after each round")]
    rows += picture(_chart(by_seat, voice, pictures, columns))
    for seat, progress in by_seat.items():
        knew = "never had enough to be sure"
        if progress.knew is not None:
            knew = f"could first have known in round {progress.knew}"
        expelled = f"; expelled in round {progress.expelled}" if progress.expelled else ""
        rows.append(line(voice.name(seat, "You"), f" {knew}{expelled}."))
    remarks = list(_visits(by_seat[voice.viewer])) if isinstance(voice.viewer, int) else []
    seats = [
        {
            "seat": seat,
            "name": voice.names[seat],
            "solutions": progress.left,
            "knew": progress.knew,
            "expelled": progress.expelled,
        }
        for seat, progress in by_seat.items()
    ]
    in_words = [_without_commands(views[0].cards, remark) for remark in remarks]
    return Review(rows + remarks, {"seats": seats, "remarks": in_words})


def _without_commands(cards: Cards, remark: Line) -> str:
    """Names each hunch by its cards."""
    words = ""
    for text, style in remark:
        if style == TYPED:
            verb = "about" if words.endswith("asked ") else "asking about"
            text = f"{verb} {listed(card_words(cards, card) for card in text.split()[1:])}"
        words += text
    return words


def _chart(
    by_seat: dict[Seat, _Progress], voice: Voice, pictures: bool, columns: int
) -> Iterator[Line]:
    last = max(len(progress.left) for progress in by_seat.values()) - 1
    steps = min(last, _MOST_ROUNDS - 1, (columns - _NAME_COLUMNS) // _ROUND_COLUMNS - 1) or 1
    rounds = sorted({round(step * last / steps) for step in range(steps + 1)})
    most = max(progress.left[0] for progress in by_seat.values()) + 1
    yield line(Span("Round".ljust(_NAME_COLUMNS) + "".join(f"{n:>4}" for n in rounds), FAINT))
    for seat, progress in by_seat.items():
        counts = [progress.left[number] for number in rounds if number < len(progress.left)]
        if pictures:
            bars = "".join(f" {_BARS[int(len(_BARS) * log(n) / log(most))] * 3}" for n in counts)
            yield line(" " * _NAME_COLUMNS, Span(bars, Style(seat_colour(seat))))
        name = fit(clip([voice.name(seat, "You")], _NAME_COLUMNS - 1), _NAME_COLUMNS)
        yield line(name, "".join(f"{count:>4}" for count in counts))


def _visits(progress: _Progress) -> Iterator[Line]:
    if not progress.visits:
        return
    best, after = max(progress.visits, key=lambda pair: pair[0].before / pair[1])
    yield line(
        Span("Best turn: ", BOLD),
        f"round {best.round}. ",
        "You drew a hint"
        if best.played == "draw"
        else line("You asked ", Span(best.played, TYPED)),
        f", and went from {counted(best.before, 'possible solution')} to {after}.",
    )
    visits, title = [visit for visit, _ in progress.visits], Span("To do better: ", BOLD)
    worst = max(visits, key=lambda visit: (visit != best, visit.best_worth - visit.worth))
    if needless := next((visit for visit in visits if visit.before == 1), None):
        instead = "You could have been on your way to the trapdoor."
        yield line(title, f"in round {needless.round} only one solution was left. {instead}")
    elif worst != best and worst.worth < _CLOSE_ENOUGH * worst.best_worth:
        yield line(
            title,
            f"in round {worst.round} you asked ",
            Span(worst.played, TYPED),
            ". You would probably have learned more from ",
            Span(worst.best, TYPED),
            ".",
        )
    else:
        yield line("You wasted no visit to a classroom. Well done!")
