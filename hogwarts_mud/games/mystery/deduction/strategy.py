"""The `hard` bot, which `hint` also asks.

A plan is worth the chance of naming the solution, times the chance that nobody has won by then.
Each room, each bump and the trapdoor is the start of a plan, and the best is played.
"""

from collections.abc import Iterator
from itertools import combinations
from math import log2
from typing import Literal, NamedTuple

import numpy as np

from hogwarts_mud.engine.decision import PASS, Action, Ask
from hogwarts_mud.engine.events import Seat
from hogwarts_mud.games.mystery.asks import DRAW, ChooseClassroom, ChoosePlayer, Move, Show, Visit
from hogwarts_mud.games.mystery.board import TRAPDOOR
from hogwarts_mud.games.mystery.deduction.information import InformationGain
from hogwarts_mud.games.mystery.deduction.odds import odds
from hogwarts_mud.games.mystery.deduction.rivals import HORIZON, RivalForecast, travel
from hogwarts_mud.games.mystery.moves import GhostMoves, HatMoves
from hogwarts_mud.games.mystery.plans import blocking_move
from hogwarts_mud.games.mystery.view import MysteryView

# Chosen by trial against `normal` and `easy` bots. More daring wins no more, and loses to `easy`.
_BITS_A_TURN = 1.3  # what later turns are expected to teach
_DRAW_BONUS = 2.0  # a drawn card is also kept from the others
_CAUTION = 0.6  # below 1 it gambles sooner, which offsets its hopeful view of waiting
_DISCOUNT = 0.94  # what a plan keeps of its worth for each turn that it takes
_LEAST_BITS, _WORTH_STAYING = 0.01, 0.3  # bits, for a visit and for a trapped player's hunch
_FURTHER = np.linspace(0, 1, 9)  # of the remaining uncertainty, to be cleared before accusing

Aim = Literal[
    "accuse", "trapdoor", "room", "hunch", "draw", "bump", "block", "aside", "show", "peek", "pass"
]


class Plan(NamedTuple):
    action: Action
    aim: Aim
    worth: float = 0.0
    room: str = ""
    seats: tuple[Seat, ...] = ()


class Strategy:
    def __init__(self, view: MysteryView) -> None:
        self.view, self.odds, self.rivals = view, odds(view), RivalForecast(view)
        self.information = InformationGain(view, self.odds)
        self._time_left = self.rivals.time_left()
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

    def _visit(self, room: str, may_draw: bool) -> Plan:
        hunch, bits = self.information.best_hunch(room, breadth=2)
        if may_draw and _DRAW_BONUS * self.information.draw_bits() >= bits:
            return Plan(DRAW, "draw")
        return Plan(Action("hunch", hunch), "hunch", room=room)

    def _room_bits(self, room: str) -> float:
        if room not in self._bits:
            bits = self.information.best_hunch(room, breadth=1)[1] if self.odds.solutions > 1 else 0
            self._bits[room] = max(bits, _DRAW_BONUS * self.information.draw_bits())
        return self._bits[room]

    def _worth(self, bits: float, rounds: float, time_left: np.ndarray, may_wait: bool) -> float:
        """The worth of learning `bits` and reaching the trapdoor in `rounds`, or at best later."""
        uncertainty = max(-log2(self.odds.chance) - bits, 0)
        cleared = _FURTHER * uncertainty * may_wait
        total = rounds + cleared / _BITS_A_TURN
        in_time = np.interp(total, np.arange(HORIZON + 1), time_left) * _DISCOUNT**total
        return float((2 ** (_CAUTION * (cleared - uncertainty)) * in_time).max())

    def _by_way_of(
        self, room: str, rounds: float, time_left: np.ndarray, bits: float = 0.0
    ) -> float:
        """The worth of a plan that reaches the room, which may be the trapdoor, in `rounds`."""
        if room == TRAPDOOR:
            return self._worth(bits, rounds, time_left, may_wait=False)
        onward = rounds + travel(self.view, room, TRAPDOOR)
        room_bits = self._room_bits(room)
        if room_bits <= _LEAST_BITS:
            return 0
        return self._worth(bits + room_bits, onward, time_left, may_wait=True)

    def _from_here(self, time_left: np.ndarray, bits: float = 0.0) -> float:
        """The worth of the best plan for a hat that stays where it is this turn."""
        view, place = self.view, self.view.place
        assert place
        rounds = {room: travel(view, place, room) for room in (*view.board.classrooms, TRAPDOOR)}
        return max(
            self._by_way_of(room, turns + (room == place), time_left, bits)
            for room, turns in rounds.items()
        )

    def _move(self, ask: Move) -> Plan:
        ghost = ask.ghost if ask.ghost_can_move else None
        plans = list(self._hat_plans(ask.hat)) if ask.hat else []
        if ask.trapped:
            bits = self._room_bits(ask.trapped.room)
            worth = self._from_here(self._time_left, bits)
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
            action = Action("accuse", tuple(view.cards.ids(self.odds.likeliest)))
            yield Plan(action, "accuse", self._by_way_of(TRAPDOOR, 0, self._time_left))
        for room in (*view.board.classrooms, TRAPDOOR):
            if room in hat.left or (room == TRAPDOOR and hat.reaches_trapdoor):
                continue
            if hat.can_move and (step := hat.heading_for(room)):
                rounds = 0 if step.args[0] == room else travel(view, step.args[0], room)
                worth = self._by_way_of(room, rounds, self._time_left)
                yield Plan(step, "trapdoor" if room == TRAPDOOR else "room", worth, room)

    def _bumps(self, ghost: GhostMoves) -> Iterator[Plan]:
        for seats in (*combinations(ghost.bumpable, 1), *combinations(ghost.bumpable, 2)):
            if action := ghost.plan(seats):
                bumped = tuple(map(int, action.args[1:]))
                bits = sum(map(self.information.peek_bits, bumped))
                worth = self._from_here(self.rivals.time_left(bumped), bits)
                yield Plan(action, "bump", worth, seats=bumped)


def safest_show(view: MysteryView, ask: Show) -> Plan:
    """Shows a card that the asker has seen; else one that others have; a professor last."""
    shown = [(hunch.asker, hunch.shown.get(view.seat or 0)) for hunch in view.hunches]

    def rank(card: str) -> tuple[bool, bool, int]:
        times = sum(each == card for _, each in shown)
        return (ask.asker, card) in shown, view.cards.hints[card].room is None, times

    return Plan(Action("show", (max(ask.choices, key=rank),)), "show", seats=(ask.asker,))


def best_action(view: MysteryView, ask: Ask) -> Action:
    return (safest_show(view, ask) if isinstance(ask, Show) else Strategy(view).plan(ask)).action
