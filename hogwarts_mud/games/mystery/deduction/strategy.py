"""The `hard` bot, which `hint` also asks.

A plan is worth the chance of naming the solution, times the chance that nobody has won by then.
Each room, each bump and the trapdoor is the start of a plan, and the best is played.
"""

from collections.abc import Collection, Iterator
from itertools import combinations
from typing import Literal, NamedTuple

import numpy as np

from hogwarts_mud.engine.decision import PASS, Action, Ask
from hogwarts_mud.engine.events import Seat
from hogwarts_mud.games.mystery.asks import DRAW, ChooseClassroom, ChoosePlayer, Move, Show, Visit
from hogwarts_mud.games.mystery.bits import members
from hogwarts_mud.games.mystery.board import TRAPDOOR
from hogwarts_mud.games.mystery.deduction.belief import belief
from hogwarts_mud.games.mystery.deduction.information import InformationGain
from hogwarts_mud.games.mystery.deduction.leaks import leaked
from hogwarts_mud.games.mystery.deduction.odds import HIDDEN
from hogwarts_mud.games.mystery.deduction.rivals import RivalForecast
from hogwarts_mud.games.mystery.deduction.travel import HORIZON, to_trapdoor, travel
from hogwarts_mud.games.mystery.moves import GhostMoves, HatMoves
from hogwarts_mud.games.mystery.plans import blocking_move
from hogwarts_mud.games.mystery.view import MysteryView

# The first three are about what is seen in games against `normal` and `easy` bots.
_A_VISIT = 3.0  # the most bits that a later visit teaches, when there is much to learn
_VISIT_TURNS = 1.4
_WATCHING = 0.08  # the share of its doubt that a rival's turn clears
_DRAW_BONUS = 2.0  # a drawn card is also kept from the others
_LEAK = 0.5  # what a bit told to a rival costs, beside a bit learned
_DISCOUNT = 0.995  # for each turn, so that it never dawdles
_LEAST_BITS, _WORTH_STAYING = 0.01, 0.3  # bits, for a visit and for a trapped player's hunch
_LATER_VISITS = 8
_TURNS = np.arange(HORIZON + 1)

Aim = Literal[
    "accuse", "trapdoor", "room", "hunch", "draw", "bump", "block", "aside", "show", "peek", "pass"
]


class Plan(NamedTuple):
    action: Action
    aim: Aim
    worth: float = 0.0  # of a move or an accusation
    room: str = ""
    seats: tuple[Seat, ...] = ()


class Strategy:
    def __init__(self, view: MysteryView) -> None:
        self.view, self.belief, self.rivals = view, belief(view), RivalForecast(view)
        self.information = InformationGain(view, self.belief.where)
        self._time_left = self.rivals.time_left()
        self._doubt = self.information.doubt()
        self._bits: dict[str, float] = {}

    def plan(self, ask: Ask) -> Plan:
        match ask:
            case Move():
                return self._move(ask)
            case Visit():
                return self._visit(ask.room, ask.may_draw)
            case ChooseClassroom():
                room = max(ask.choices, key=lambda room: self._by_way_of(room, 0, self._time_left))
                return Plan(Action("choose", (room,)), "room", room=room)
            case ChoosePlayer():
                seat = max(map(int, ask.choices), key=self.information.peek_bits)
                return Plan(Action("choose", (str(seat),)), "peek", seats=(seat,))
        assert isinstance(ask, Show)
        return safest_show(self.view, ask)

    def worth(self, action: Action) -> float:
        """Roughly the chance of winning after any legal action but `show`."""
        view, information = self.view, self.information
        match action:
            case Action("accuse", named):
                hidden = self.belief.where[list(members(view.cards.mask(named))), HIDDEN]
                is_best = view.cards.mask(named) == self.belief.likeliest
                return self.belief.chance if is_best else min(hidden.prod(), self.belief.chance)
            case Action("move" | "choose", (room,)) if room in view.board.classrooms:
                return max(self._by_way_of(room, 0, self._time_left), self._from(room))
            case Action("move", (square,)):
                return self._from(square)
            case Action("choose", (seat,)):
                return self._from(bits=information.peek_bits(int(seat)))
            case Action("ghost", (_, *seats)):
                bumped = list(map(int, seats))
                return self._from(bits=sum(map(information.peek_bits, bumped)), bumped=bumped)
            case Action("hunch", named):
                return self._from(bits=information.worth_of(view.place or "", named))
        return self._from(bits=_DRAW_BONUS * information.draw_bits() if action == DRAW else 0)

    def _visit(self, room: str, may_draw: bool) -> Plan:
        hunches, bits = self.information.hunches(room, breadth=2)
        bits = (bits - _LEAK * leaked(self.view, room, hunches)).round(9)
        if may_draw and _DRAW_BONUS * self.information.draw_bits() >= bits.max():
            return Plan(DRAW, "draw")
        return Plan(Action("hunch", hunches[bits.argmax()]), "hunch", room=room)

    def _room_bits(self, room: str) -> float:
        if room not in self._bits:
            bits = self.information.best_hunch(room, breadth=1)[1] if self.belief.chance < 1 else 0
            self._bits[room] = max(bits, _DRAW_BONUS * self.information.draw_bits())
        return self._bits[room]

    def _finish(
        self, place: str, rounds: float, time_left: np.ndarray, bits: float, visits: int
    ) -> float:
        """The worth of being there in `rounds`, `bits` the wiser, with at most so many visits."""
        doubts = [max(self._doubt - bits, 0)]
        for _ in range(visits):
            doubts.append(doubts[-1] ** 2 / (doubts[-1] + _A_VISIT))
        times = rounds + _VISIT_TURNS * np.arange(visits + 1)[:, None] + _TURNS
        watched = (1 - _WATCHING) ** (times * len(self.belief.rivals))
        left = np.array(doubts)[:, None] / (self._doubt + 1e-9) * watched
        wins = self.belief.chance**left * np.interp(times, _TURNS, time_left) * _DISCOUNT**times
        return float((wins @ to_trapdoor(self.view, place)).max())

    def _by_way_of(
        self, room: str, rounds: float, time_left: np.ndarray, bits: float = 0.0
    ) -> float:
        """The worth of a plan that reaches the classroom in `rounds`."""
        room_bits = self._room_bits(room)
        if room_bits <= _LEAST_BITS:
            return 0
        return self._finish(room, rounds, time_left, bits + room_bits, _LATER_VISITS)

    def _from(
        self, place: str | None = None, bits: float = 0, bumped: Collection[Seat] = ()
    ) -> float:
        """The worth of the best plan for a hat that ends this turn at a place, or where it is."""
        view, place = self.view, place or self.view.place
        assert place
        time_left = self.rivals.time_left(bumped)
        rounds = {room: travel(view, place, room) for room in view.board.classrooms}
        return max(
            self._finish(place, 0, time_left, bits, 0),
            *(
                self._by_way_of(room, turns + (room == place), time_left, bits)
                for room, turns in rounds.items()
            ),
        )

    def _move(self, ask: Move) -> Plan:
        ghost = ask.ghost if ask.ghost_can_move else None
        plans = list(self._hat_plans(ask.hat)) if ask.hat else []
        if ask.trapped:
            bits = self._room_bits(ask.trapped.room)
            worth = self._from(bits=bits)
            if not ghost or (bits > _WORTH_STAYING and not ask.doubles):
                plans.append(self._visit(ask.trapped.room, may_draw=False)._replace(worth=worth))
        best = max(plans, key=lambda plan: plan.worth, default=None)
        if ghost and not (best and best.aim == "accuse"):
            free = ask.doubles and ask.hat is None
            bump = max(self._bumps(ghost), key=lambda plan: plan.worth, default=None)
            if bump and (free or best is None or bump.worth > best.worth):
                return bump
            if free and (block := blocking_move(self.view, ghost)):
                return Plan(block[1], "block", room=block[0])
            if not free and (best is None or self._is_blocked(ask, best)):
                return bump or Plan(ghost.out_of_the_way(), "aside")
        return best or Plan(PASS if ask.may_pass else ask.default(), "pass")

    def _is_blocked(self, ask: Move, plan: Plan) -> bool:
        """Whether the Ghost keeps the hat from getting any nearer to where it is going."""
        view, board = self.view, self.view.board
        if plan.action.verb != "move" or plan.action.args[0] == plan.room or not view.place:
            return False
        chokepoints = board.upstairs | board.rooms[plan.room].doorsteps
        before, after = (travel(view, at, plan.room) for at in (view.place, plan.action.args[0]))
        return bool(board.bit(view.ghost) & chokepoints) and after >= before

    def _hat_plans(self, hat: HatMoves) -> Iterator[Plan]:
        view = self.view
        if hat.reaches_trapdoor:
            action = Action("accuse", tuple(view.cards.ids(self.belief.likeliest)))
            yield Plan(action, "accuse", self.worth(action))
        for room in (*view.board.classrooms, TRAPDOOR):
            if room in hat.left or (room == TRAPDOOR and hat.reaches_trapdoor):
                continue
            if hat.can_move and (step := hat.heading_for(room)):
                rounds = 0 if step.args[0] == room else travel(view, step.args[0], room)
                if room == TRAPDOOR:
                    worth = self._finish(step.args[0], 0, self._time_left, 0, 0)
                else:
                    worth = self._by_way_of(room, rounds, self._time_left)
                yield Plan(step, "trapdoor" if room == TRAPDOOR else "room", worth, room)

    def _bumps(self, ghost: GhostMoves) -> Iterator[Plan]:
        for seats in (*combinations(ghost.bumpable, 1), *combinations(ghost.bumpable, 2)):
            if action := ghost.plan(seats):
                bumped = tuple(map(int, action.args[1:]))
                yield Plan(action, "bump", self.worth(action), seats=bumped)


def safest_show(view: MysteryView, ask: Show) -> Plan:
    """Shows a card that the asker has seen; else one that others have; a professor last."""
    shown = [(hunch.asker, hunch.shown.get(view.seat or 0)) for hunch in view.hunches]

    def rank(card: str) -> tuple[bool, bool, int]:
        times = sum(each == card for _, each in shown)
        return (ask.asker, card) in shown, view.cards.hints[card].room is None, times

    return Plan(Action("show", (max(ask.choices, key=rank),)), "show", seats=(ask.asker,))


def best_action(view: MysteryView, ask: Ask) -> Action:
    return (safest_show(view, ask) if isinstance(ask, Show) else Strategy(view).plan(ask)).action
