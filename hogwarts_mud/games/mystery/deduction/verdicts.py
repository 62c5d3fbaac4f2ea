"""Judges one seat's moves for `review`, by what it knew and what else the roll allowed."""

from collections.abc import Collection, Iterator, Sequence
from itertools import takewhile
from statistics import median
from typing import Literal, NamedTuple

from hogwarts_mud.engine.decision import Action
from hogwarts_mud.engine.events import Event, TurnBegan
from hogwarts_mud.engine.voice import Voice
from hogwarts_mud.games.mystery import events as e
from hogwarts_mud.games.mystery.asks import Move
from hogwarts_mud.games.mystery.bits import members
from hogwarts_mud.games.mystery.board import TRAPDOOR
from hogwarts_mud.games.mystery.deduction.advice import percent
from hogwarts_mud.games.mystery.deduction.belief import likely
from hogwarts_mud.games.mystery.deduction.odds import HIDDEN
from hogwarts_mud.games.mystery.deduction.strategy import Plan, Strategy
from hogwarts_mud.games.mystery.moves import GhostMoves, HatMoves
from hogwarts_mud.games.mystery.text.wording import card_words
from hogwarts_mud.games.mystery.view import MysteryView
from hogwarts_mud.runtime.slices import Sliced
from hogwarts_mud.text.style import listed

MOST_MOVES = 40  # the last so many are judged
_LONG_GAME, _IN_A_LONG_GAME = 40, 10  # rounds, and moves: each takes longer the later it is
_NOISE = 0.05  # of the chance of winning; nothing is said of a smaller difference
_AS_GOOD = 0.01
_SOON, _IN_DANGER = 3, 0.2  # turns, and a rival's chance of winning within them


class Verdict(NamedTuple):
    kind: Literal["best", "costliest"]
    round: int
    margin: float  # over a middling move, or below the better one
    played: str
    better: str | None
    why: str


def verdicts(
    view: MysteryView, events: Sequence[Event], voice: Voice, unchosen: Collection[int]
) -> Sliced[list[Verdict]]:
    """The best move and the costliest, of those that stand out. The view is new."""
    is_long = any(isinstance(each, TurnBegan) and each.round > _LONG_GAME for each in events)
    moves = [
        at
        for at, event in enumerate(events)
        if isinstance(event, e.HatMoved | e.GhostMoved | e.Accused)
        and event.seat == view.seat
        and at not in unchosen
    ][-(_IN_A_LONG_GAME if is_long else MOST_MOVES) :]
    found: list[Verdict] = []
    been_in: set[str | None] = set()
    for at, event in enumerate(events):
        if not event.seen_by(view.seat or 0):
            continue
        if at in moves:
            action = _action(event, events[at + 1 :])
            found += _judged(view, _ask(view, action, been_in), action, voice)
        view.apply(event)
        if isinstance(event, TurnBegan):
            been_in = {view.place}
            yield
        elif isinstance(event, e.HatSent):
            been_in.add(event.to)
    found.sort(key=lambda verdict: verdict.margin)
    return sorted({verdict.kind: verdict for verdict in found}.values())


def _action(event: Event, later: Sequence[Event]) -> Action:
    if isinstance(event, e.Accused):
        return Action("accuse", event.cards)
    if isinstance(event, e.HatMoved):
        return Action("move", (event.to,))
    assert isinstance(event, e.GhostMoved)
    chase = takewhile(lambda each: isinstance(each, e.Bumped | e.Peeked | e.CardSeen), later)
    bumped = (str(each.seat) for each in chase if isinstance(each, e.Bumped))
    return Action("ghost", (event.to, *bumped))


def _ask(view: MysteryView, action: Action, been_in: set[str | None]) -> Move:
    """The choice that there was. On doubles both pieces move, so each is judged alone."""
    assert view.seat
    roll, doubles, is_ghost = sum(view.dice), len(set(view.dice)) == 1, action.verb == "ghost"
    left = [place for place in been_in if place]
    hat = None if doubles and is_ghost else HatMoves(view, view.seat, roll, left)
    ghost = None if doubles and not is_ghost else GhostMoves(view, view.seat, roll)
    return Move(view.cards, roll, hat, ghost, doubles)


def _judged(view: MysteryView, ask: Move, action: Action, voice: Voice) -> Iterator[Verdict]:
    if ask.forced() or _blocks_or_clears(view, action):
        return
    strategy = Strategy(view)
    plan = strategy.plan(ask)
    if plan.aim not in ("accuse", "trapdoor", "room", "bump"):
        return
    worth = strategy.worth(action)
    loss, planned = strategy.worth(plan.action) - worth, _words(view, plan, voice)
    if loss >= _NOISE:
        played, why = _played(view, action, voice), _why(strategy, plan, voice)
        if action.verb == "accuse":
            why = _why_not(view, action, plan)
        yield Verdict("costliest", view.round, loss, played, planned, why)
    elif loss <= _AS_GOOD and _follows(ask, action, plan):
        is_plain = action.verb == "accuse" and likely(view).solutions == 1
        margin = worth - median([worth, *map(strategy.worth, _others(view, ask) - {action})])
        if margin >= _NOISE and not is_plain:
            played = _words(view, plan._replace(action=action), voice)
            yield Verdict("best", view.round, margin, played, None, _why(strategy, plan, voice))


def _blocks_or_clears(view: MysteryView, action: Action) -> bool:
    """Whether the Ghost only shut a way or left one, on which `Strategy` puts no worth."""
    if action.verb != "ghost" or action.args[1:]:
        return False
    board = view.board
    ends = board.bit(view.ghost) | board.bit(action.args[0])
    return bool(ends & (board.doorsteps | board.upstairs))


def _follows(ask: Move, action: Action, plan: Plan) -> bool:
    """Whether the move has the plan's idea, if not its very square."""
    if action.verb != plan.action.verb:
        return False
    if action.verb == "ghost":
        return set(map(int, action.args[1:])) == set(plan.seats)
    if action.verb == "accuse" or action == plan.action:
        return True
    hat = ask.movable_hat()
    return hat.board.is_square(action.args[0]) and hat.gains_on(plan.room, action)


def _others(view: MysteryView, ask: Move) -> set[Action]:
    """A move toward each room, and one of the Ghost's."""
    found = [ask.ghost.out_of_the_way()] if ask.ghost and ask.ghost.can_move else []
    if (hat := ask.hat) and hat.can_move:
        rooms = (room for room in (*view.board.classrooms, TRAPDOOR) if room not in hat.left)
        found += filter(None, map(hat.heading_for, rooms))
    return set(found)


def _words(view: MysteryView, plan: Plan, voice: Voice) -> str:
    """What follows "you chose to"."""
    if plan.aim == "accuse":
        return f"accuse with {listed(card_words(view.cards, card) for card in plan.action.args)}"
    if plan.aim == "bump":
        return f"bump {listed(map(voice.shown, plan.seats))} with the Ghost"
    if plan.aim == "trapdoor":
        return "head for the trapdoor"
    room = view.board.rooms[plan.room].name
    return f"go to {room}" if plan.room in plan.action.args else f"head for {room}"


def _played(view: MysteryView, action: Action, voice: Voice) -> str:
    place, *rest = action.args
    if action.verb == "accuse":
        return "point the finger"
    if action.verb == "ghost":
        bump = Plan(action, "bump", seats=tuple(map(int, rest)))
        return _words(view, bump, voice) if rest else "move the Ghost and bump nobody"
    if place in view.board.rooms:
        return _words(view, Plan(action, "room", room=place), voice)
    return f"walk to square {place}"


def _why(strategy: Strategy, plan: Plan, voice: Voice) -> str:
    view = strategy.view
    if plan.aim == "bump":
        close = [seat for seat in plan.seats if strategy.rivals.danger(seat, _SOON) > _IN_DANGER]
        if close:
            names = listed(map(voice.shown, close))
            return f"{names} looked close to winning, and the Great Hall is a long way back."
        return "A bump sends a player back, and shows you one of their cards."
    if plan.aim == "room":
        professor = view.cards.professors[plan.room]
        if not view.deck_size and view.cards.bit(professor) & view.full_sheet().doubtful:
            return f"Only there could you ask about {view.cards.hints[professor].short}."
        return "That was the quickest way to find out more."
    if (found := likely(view)).solutions == 1:
        return "The clues left only one solution, so it was a race to name it."
    return (
        f"Going by the clues and how the others played, a guess was {percent(found.chance)} "
        "likely to be right, and time was running out."
    )


def _why_not(view: MysteryView, accusation: Action, plan: Plan) -> str:
    found, named = likely(view), view.cards.mask(accusation.args)
    apart = float(found.where[list(members(named)), HIDDEN].prod())
    chance = found.chance if named == found.likeliest else min(apart, found.chance)
    if not chance:
        return "The clues had already ruled out your guess."
    if plan.aim == "accuse":
        return f"That was {percent(found.chance)} likely to be right, and yours {percent(chance)}."
    return f"Your guess was {percent(chance)} likely to be right, and there was time to learn more."
