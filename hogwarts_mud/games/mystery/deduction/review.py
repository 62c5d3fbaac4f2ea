"""`review`: how fast each player narrowed it down, and one player's best and worst hunch."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import log
from typing import NamedTuple

from hogwarts_mud.engine.events import Event, Seat, TurnBegan
from hogwarts_mud.engine.voice import Voice, seat_colour
from hogwarts_mud.games.mystery import events as e
from hogwarts_mud.games.mystery.deduction.information import Prospects
from hogwarts_mud.games.mystery.deduction.odds import odds
from hogwarts_mud.games.mystery.view import MysteryView
from hogwarts_mud.runtime.slices import Sliced
from hogwarts_mud.text.layout import clip, fit
from hogwarts_mud.text.style import BOLD, FAINT, TITLE, TYPED, Line, Span, Style, line

_BARS = "▁▂▃▄▅▆▇█"
_MOST_COLUMNS, _NAME_COLUMNS = 15, 13
_CLOSE_ENOUGH = 0.9  # of the best visit's worth


class _Visit(NamedTuple):
    round: int
    played: str
    before: int  # solutions
    worth: float
    best: str
    best_worth: float


@dataclass
class _Story:
    left: list[int] = field(default_factory=list)  # solutions at the deal, and after each round
    knew: int | None = None  # the round
    expelled: int | None = None
    visits: list[tuple[_Visit, int]] = field(default_factory=list)  # and the solutions after it


def _story(view: MysteryView, events: Sequence[Event], judged: bool) -> Sliced[_Story]:
    story, visit = _Story(), None

    def left() -> int:
        count = odds(view).solutions if story.knew is None else 1
        story.knew = view.round if count == 1 and story.knew is None else story.knew
        return count

    for event in (each for each in events if each.seen_by(view.seat or 0)):
        is_own = getattr(event, "seat", None) == view.seat
        ends = isinstance(event, e.MysteryRevealed) or (is_own and isinstance(event, e.Accused))
        if visit and not isinstance(event, e.Answered | e.CardShown | e.CardReceived):
            story.visits.append((visit, left()))
            visit = None
        if ends or (isinstance(event, TurnBegan) and event.round > view.round):
            story.left.append(left())
        if ends:
            wrong = isinstance(event, e.Accused) and not event.right
            story.expelled = view.round if wrong else None
            break
        if judged and is_own and view.round and isinstance(event, e.HunchMade | e.HintDrawn):
            visit = _weighed(view, event)
        if isinstance(event, TurnBegan):
            yield
        view.apply(event)
    return story


def _weighed(view: MysteryView, event: e.HunchMade | e.HintDrawn) -> _Visit:
    found, room = odds(view), view.room()
    assert room
    if isinstance(event, e.HintDrawn):  # which also keeps a card from the others, so is not faulted
        return _Visit(view.round, "draw", found.solutions, 1, "draw", 1)
    prospects = Prospects(view, found)
    hunch, best_worth = prospects.best_hunch(room, breadth=2)
    best = f"hunch {' '.join(hunch)}"
    played = event.cards[1:]
    worth = prospects.worth_of(room, played)
    return _Visit(view.round, f"hunch {' '.join(played)}", found.solutions, worth, best, best_worth)


def review(
    views: Sequence[MysteryView], events: Sequence[Event], voice: Voice, pictures: bool
) -> Sliced[list[Line]]:
    """`views` are fresh, one for each seat."""
    stories = {}
    for seat, view in enumerate(views, 1):
        stories[seat] = yield from _story(view, events, seat == voice.viewer)
    rows = [line(Span("Solutions still possible", TITLE), ", after each round")]
    rows += _chart(stories, voice, pictures)
    for seat, story in stories.items():
        knew = "never had enough to be sure"
        if story.knew is not None:
            knew = f"could first have known in round {story.knew}"
        expelled = f"; expelled in round {story.expelled}" if story.expelled else ""
        rows.append(line(voice.name(seat, "You"), f" {knew}{expelled}."))
    if isinstance(voice.viewer, int):
        rows += _visits(stories[voice.viewer])
    return rows


def _chart(stories: dict[Seat, _Story], voice: Voice, pictures: bool) -> Iterator[Line]:
    last = max(len(story.left) for story in stories.values()) - 1
    steps = min(last, _MOST_COLUMNS - 1) or 1
    rounds = sorted({round(step * last / steps) for step in range(steps + 1)})
    most = max(story.left[0] for story in stories.values()) + 1
    yield line(Span("Round".ljust(_NAME_COLUMNS) + "".join(f"{n:>4}" for n in rounds), FAINT))
    for seat, story in stories.items():
        counts = [story.left[number] for number in rounds if number < len(story.left)]
        if pictures:
            bars = "".join(f" {_BARS[int(len(_BARS) * log(n) / log(most))] * 3}" for n in counts)
            yield line(" " * _NAME_COLUMNS, Span(bars, Style(seat_colour(seat))))
        name = fit(clip([voice.name(seat, "You")], _NAME_COLUMNS - 1), _NAME_COLUMNS)
        yield line(name, "".join(f"{count:>4}" for count in counts))


def _visits(story: _Story) -> Iterator[Line]:
    if not story.visits:
        return
    best, after = max(story.visits, key=lambda pair: pair[0].before / pair[1])
    yield line(
        Span("Best turn: ", BOLD),
        f"round {best.round}, when ",
        Span(best.played, TYPED),
        f" cut {best.before} solutions to {after}.",
    )
    visits, title = [visit for visit, _ in story.visits], Span("Most wasteful: ", BOLD)
    worst = max(visits, key=lambda visit: (visit != best, visit.best_worth - visit.worth))
    if needless := next((visit for visit in visits if visit.before == 1), None):
        instead = "You could have been on your way to the trapdoor."
        yield line(title, f"round {needless.round}, a visit with one solution left. {instead}")
    elif worst != best and worst.worth < _CLOSE_ENOUGH * worst.best_worth:
        yield line(
            title,
            f"round {worst.round}. ",
            Span(worst.played, TYPED),
            f" promised {worst.worth / worst.best_worth:.0%} of the news of ",
            Span(worst.best, TYPED),
            ".",
        )
    else:
        yield line(title, "none to speak of. No other hunch fell far short of its room's best.")
