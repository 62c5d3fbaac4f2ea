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
from hogwarts_mud.games.mystery.deduction.information import Prospects
from hogwarts_mud.games.mystery.deduction.odds import odds
from hogwarts_mud.games.mystery.deduction.rivals import HORIZON, Race, travel
from hogwarts_mud.games.mystery.moves import GhostMoves, HatMoves
from hogwarts_mud.games.mystery.plans import blocking_move
from hogwarts_mud.games.mystery.view import MysteryView

# Chosen by trial against `normal` and `easy` bots. More daring wins no more, and loses to `easy`.
_BITS_A_TURN = 1.3  # what later turns are expected to teach
_DRAW_BONUS = 2.0  # a drawn card is also kept from the others
_CAUTION = 0.6  # below 1 it gambles sooner, which offsets its hopeful view of waiting
_PATIENCE = 0.94  # what a plan keeps of its worth for each turn that it takes
_LEAST_NEWS, _WORTH_STAYING = 0.01, 0.3  # bits, for a visit and for a trapped player's hunch
_FURTHER = np.linspace(0, 1, 9)  # of the remaining doubt, to be cleared before accusing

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
        self.view, self.odds, self.race = view, odds(view), Race(view)
        self.prospects = Prospects(view, self.odds)
        self._time_left = self.race.time_left()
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
                seat = max(map(int, ask.choices), key=self.prospects.peek_bits)
                return Plan(Action("choose", (str(seat),)), "peek", seats=(seat,))
        assert isinstance(ask, Show)
        return least_telling(self.view, ask)

    def _visit(self, room: str, may_draw: bool) -> Plan:
        hunch, bits = self.prospects.best_hunch(room, breadth=2)
        if may_draw and _DRAW_BONUS * self.prospects.draw_bits() >= bits:
            return Plan(DRAW, "draw")
        return Plan(Action("hunch", hunch), "hunch", room=room)

    def _room_bits(self, room: str) -> float:
        if room not in self._bits:
            bits = self.prospects.best_hunch(room, breadth=1)[1] if self.odds.solutions > 1 else 0
            self._bits[room] = max(bits, _DRAW_BONUS * self.prospects.draw_bits())
        return self._bits[room]

    def _worth(self, bits: float, rounds: float, time_left: np.ndarray, asks_on: bool) -> float:
        """Of learning so much and reaching the trapdoor in so many rounds, or of taking longer."""
        doubt = max(-log2(self.odds.chance) - bits, 0)
        cleared = _FURTHER * doubt * asks_on
        total = rounds + cleared / _BITS_A_TURN
        in_time = np.interp(total, np.arange(HORIZON + 1), time_left) * _PATIENCE**total
        return float((2 ** (_CAUTION * (cleared - doubt)) * in_time).max())

    def _by_way_of(
        self, room: str, rounds: float, time_left: np.ndarray, bits: float = 0.0
    ) -> float:
        """`rounds` pass before the hat is in that room, which may be the trapdoor."""
        if room == TRAPDOOR:
            return self._worth(bits, rounds, time_left, asks_on=False)
        onward = rounds + travel(self.view, room, TRAPDOOR)
        news = self._room_bits(room)
        return (
            self._worth(bits + news, onward, time_left, asks_on=True) if news > _LEAST_NEWS else 0
        )

    def _from_here(self, time_left: np.ndarray, bits: float = 0.0) -> float:
        """The best plan for a hat that stays where it is this turn."""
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
            worth = self._from_here(self._time_left, self._room_bits(ask.trapped.room))
            if not ghost or (
                self._room_bits(ask.trapped.room) > _WORTH_STAYING and not ask.doubles
            ):
                plans.append(self._visit(ask.trapped.room, may_draw=False)._replace(worth=worth))
        best = max(plans, key=lambda plan: plan.worth, default=None)
        if ghost and not (best and best.aim == "accuse"):
            free = ask.doubles and ask.hat is None
            bump = max(self._bumps(ghost), key=lambda plan: plan.worth, default=None)
            if bump and (free or best is None or bump.worth > best.worth):
                return bump
            if free and (block := blocking_move(self.view, ghost)):
                return Plan(block[1], "block", room=block[0])
            if not free and (best is None or self._is_held_up(ask, best)):
                return bump or Plan(ghost.out_of_the_way(), "aside")
        return best or Plan(PASS if ask.may_pass else ask.default(), "pass")

    def _is_held_up(self, ask: Move, plan: Plan) -> bool:
        """Whether the Ghost keeps the hat from getting any nearer to where it is going."""
        view, board = self.view, self.view.board
        if plan.action.verb != "move" or plan.action.args[0] == plan.room or not view.place:
            return False
        tight = board.upstairs | board.rooms[plan.room].doorsteps
        before, after = (travel(view, at, plan.room) for at in (view.place, plan.action.args[0]))
        return bool(board.bit(view.ghost) & tight) and after >= before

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
        for seats in (*combinations(ghost.prey, 1), *combinations(ghost.prey, 2)):
            if action := ghost.plan(seats):
                bumped = tuple(map(int, action.args[1:]))
                bits = sum(map(self.prospects.peek_bits, bumped))
                worth = self._from_here(self.race.time_left(bumped), bits)
                yield Plan(action, "bump", worth, seats=bumped)


def least_telling(view: MysteryView, ask: Show) -> Plan:
    """A card that the asker has seen; else one that others have; a professor last."""
    shown = [(hunch.asker, hunch.shown.get(view.seat or 0)) for hunch in view.hunches]

    def rank(card: str) -> tuple[bool, bool, int]:
        times = sum(each == card for _, each in shown)
        return (ask.asker, card) in shown, view.cards.hints[card].room is None, times

    return Plan(Action("show", (max(ask.choices, key=rank),)), "show", seats=(ask.asker,))


def best_action(view: MysteryView, ask: Ask) -> Action:
    return (least_telling(view, ask) if isinstance(ask, Show) else Strategy(view).plan(ask)).action
