"""`review`: how each player fared round by round, and one player's best and worst turns."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from hogwarts_mud.engine.events import Event, GameEnded, Seat, TurnBegan
from hogwarts_mud.engine.features import Review
from hogwarts_mud.engine.voice import Voice
from hogwarts_mud.games.mystery import events as e
from hogwarts_mud.games.mystery.cards import Cards
from hogwarts_mud.games.mystery.deduction.chances import Pace, race
from hogwarts_mud.games.mystery.deduction.information import InformationGain
from hogwarts_mud.games.mystery.deduction.odds import odds
from hogwarts_mud.games.mystery.deduction.review_charts import Charts
from hogwarts_mud.games.mystery.deduction.verdicts import Verdict, verdicts
from hogwarts_mud.games.mystery.text.wording import card_words
from hogwarts_mud.games.mystery.view import MysteryView
from hogwarts_mud.runtime.slices import Sliced
from hogwarts_mud.text.style import BOLD, TYPED, Line, Span, counted, line, listed

_MOST_VISITS = 40  # the first so many are rated
_EVERY_ROUND, _THEN_EVERY = 40, 20  # rounds after which the solutions are counted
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
    pace: Pace
    left: list[int] = field(default_factory=list)  # solutions at the deal, and after each round
    knew: int | None = None  # the round
    expelled: int | None = None
    visits: list[tuple[_Visit, int]] = field(default_factory=list)  # and the solutions after it


def _progress(
    view: MysteryView, events: Sequence[Event], unrated: Collection[int]
) -> Sliced[_Progress]:
    progress, visit = _Progress(Pace(view)), None

    def left(afresh: bool = True) -> int:
        solved = view.full_sheet().solved
        count = 1 if solved else odds(view).solutions if afresh else progress.left[-1]
        progress.knew = view.round if count == 1 and progress.knew is None else progress.knew
        return count

    for at, event in enumerate(events):
        if not event.seen_by(view.seat or 0):
            continue
        is_own = getattr(event, "seat", None) == view.seat
        ends = isinstance(event, e.MysteryRevealed) or (is_own and isinstance(event, e.Accused))
        if visit and not isinstance(event, e.Answered | e.CardShown | e.CardReceived):
            progress.visits.append((visit, left()))
            visit = None
        if ends or (isinstance(event, TurnBegan) and event.round > view.round):
            is_due = view.round <= _EVERY_ROUND or view.round % _THEN_EVERY == 0
            progress.left.append(left(afresh=ends or is_due))
            if not isinstance(event, e.Accused):
                progress.pace.note_round()
        if ends:
            wrong = isinstance(event, e.Accused) and not event.right
            progress.expelled = view.round if wrong else None
            break
        if is_own and isinstance(event, e.HunchMade):
            progress.pace.note_hunch(event.cards[1:])
        is_visit = is_own and view.round and isinstance(event, e.HunchMade | e.HintDrawn)
        if is_visit and at not in unrated and len(progress.visits) < _MOST_VISITS:
            visit = _rated_visit(view, event)
        if isinstance(event, TurnBegan):
            yield
        view.apply(event)
    else:  # a fault stopped the game
        progress.left.append(left())
        progress.pace.note_round()
    return progress


def _rated_visit(view: MysteryView, event: Event) -> _Visit:
    found, room = odds(view), view.room()
    assert room
    if not isinstance(event, e.HunchMade):  # a draw keeps a card from others, so is not faulted
        return _Visit(view.round, "draw", found.solutions, 1, "draw", 1)
    information = InformationGain(view, found.where)
    hunch, best_worth = information.best_hunch(room, breadth=2)
    best = f"hunch {' '.join(hunch)}"
    played = event.cards[1:]
    worth = information.worth_of(room, played)
    return _Visit(view.round, f"hunch {' '.join(played)}", found.solutions, worth, best, best_worth)


def review(
    new_view: Callable[[Seat], MysteryView],
    events: Sequence[Event],
    voice: Voice,
    pictures: bool,
    columns: int,
    unchosen: Collection[int],
) -> Sliced[Review]:
    """Charts each seat's progress, and judges the reader's visits and moves."""
    by_seat = {}
    for seat in sorted(voice.names):
        view = new_view(seat)
        unrated = unchosen if seat == voice.viewer else range(len(events))
        by_seat[seat] = yield from _progress(view, events, unrated)
    last_round = max(len(progress.left) for progress in by_seat.values()) - 1
    chances = _chances(by_seat, events, view.first, last_round)
    charts = Charts(voice, last_round, pictures, columns)
    rows = list(charts.solutions({seat: progress.left for seat, progress in by_seat.items()}))
    for seat, progress in by_seat.items():
        knew = "never had enough to be sure"
        if progress.knew is not None:
            knew = f"could first have known in round {progress.knew}"
        expelled = f"; expelled in round {progress.expelled}" if progress.expelled else ""
        rows.append(line(voice.name(seat, "You"), f" {knew}{expelled}."))
    rows += charts.chances(chances)
    remarks, judged = [], []
    if isinstance(voice.viewer, int):
        remarks = list(_visits(by_seat[voice.viewer]))
        judged = yield from verdicts(new_view(voice.viewer), events, voice, unchosen)
    seats = [
        {
            "seat": seat,
            "name": voice.names[seat],
            "solutions": progress.left,
            "chances": chances[seat],
            "knew": progress.knew,
            "expelled": progress.expelled,
        }
        for seat, progress in by_seat.items()
    ]
    in_words = [_without_commands(view.cards, remark) for remark in remarks]
    told = list(map(_told, judged))
    moves = [
        {"kind": verdict.kind, "round": verdict.round, "words": _without_commands(view.cards, row)}
        for verdict, row in zip(judged, told, strict=True)
    ]
    return Review(rows + remarks + told, {"seats": seats, "remarks": in_words, "moves": moves})


def _chances(
    by_seat: dict[Seat, _Progress], events: Sequence[Event], first: Seat, last_round: int
) -> dict[Seat, list[int]]:
    """Each seat's percent at the deal, and after each round."""
    order = sorted(by_seat, key=lambda seat: (seat - first) % len(by_seat))
    paces = {seat: by_seat[seat].pace.not_won for seat in order}
    rounds = [
        race({seat: pace[number] for seat, pace in paces.items() if number < len(pace)})
        for number in range(last_round + 1)
    ]
    if isinstance(end := events[-1], GameEnded) and end.seat:
        rounds[-1] = {end.seat: 100}
    return {seat: [percents.get(seat, 0) for percents in rounds] for seat in by_seat}


def _told(verdict: Verdict) -> Line:
    better = f" It was better to {verdict.better}." if verdict.better else ""
    return line(
        Span(f"{verdict.kind.capitalize()} move: ", BOLD),
        f"in round {verdict.round} you chose to {verdict.played}.{better} {verdict.why}",
    )


def _without_commands(cards: Cards, remark: Line) -> str:
    """Names each hunch by its cards."""
    words = ""
    for text, style in remark:
        if style == TYPED:
            verb = "about" if words.endswith("asked ") else "asking about"
            text = f"{verb} {listed(card_words(cards, card) for card in text.split()[1:])}"
        words += text
    return words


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
