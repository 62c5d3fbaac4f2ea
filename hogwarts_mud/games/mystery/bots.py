"""Bots. Each decides from one seat's view, and remembers nothing else.

`easy` goes by the cards that it has seen. `normal` goes by the checklist, which also reasons from
who showed a card and who had none, and gives away as little as it can.
"""

from random import Random

from hogwarts_mud.engine.decision import PASS, Action, Ask
from hogwarts_mud.engine.events import Seat
from hogwarts_mud.games.mystery.asks import DRAW, ChooseClassroom, ChoosePlayer, Move, Show, Visit
from hogwarts_mud.games.mystery.board import TRAPDOOR
from hogwarts_mud.games.mystery.moves import GhostMoves, HatMoves
from hogwarts_mud.games.mystery.plans import blocking_move, ranked_classrooms, useful_hunch, worth
from hogwarts_mud.games.mystery.view import MysteryView

LEVELS = ("easy", "normal", "hard")
_ONE_ROLL = 8
_GOOD_ODDS = 0.8  # of a new card, to be worth more than a step toward a classroom


class Bot:
    def __init__(self, level: str, view: MysteryView, random: Random) -> None:
        self.view, self.random = view, random
        self.deduces = level != "easy"
        self.sheet = view.checklist if self.deduces else view.seen_only

    def choose(self, ask: Ask) -> Action:
        match ask:
            case Move():
                return self.move(ask)
            case Visit():
                return DRAW if ask.may_draw else self.hunch()
            case Show() if not self.deduces:
                return Action("show", (self.random.choice(ask.choices),))
            case ChooseClassroom():
                return Action("choose", (max(ask.choices, key=self.worth),))
            case ChoosePlayer():
                return Action("choose", (max(ask.choices, key=lambda s: self.peek_odds(int(s))),))
        return ask.default()

    def worth(self, room: str) -> int:
        return worth(self.view, self.sheet, room)

    def hunch(self) -> Action:
        return useful_hunch(self.view, self.sheet, self.random.choice)

    def peek_odds(self, seat: Seat) -> float:
        """A rough chance that a random card of this player's rules something out."""
        view = self.view
        if not self.deduces:
            return self.sheet.doubtful.bit_count() / len(view.cards.hints)
        holds, size = view.checklist.holds[seat], view.hand_sizes[seat]
        possible = view.checklist.may_hold[seat] & ~holds
        doubtful = (possible & self.sheet.doubtful).bit_count() / max(possible.bit_count(), 1)
        return doubtful * (size - holds.bit_count()) / size

    def threatens(self, seat: Seat) -> bool:
        """Whether the player may well be on the way to point the finger."""
        view = self.view
        steps = view.layout.distance(view.hats[seat], TRAPDOOR)
        return not view.deck_size and steps is not None and steps <= _ONE_ROLL

    def move(self, ask: Move) -> Action:
        if ask.may_accuse and self.sheet.solved:
            return Action("accuse", self.sheet.guess())
        ghost = ask.ghost if ask.ghost_can_move else None
        hat = ask.hat if ask.hat_can_move else None
        if ask.trapped and (not ghost or (self.worth(ask.trapped.room) and not ask.doubles)):
            return self.hunch()

        goal = self.goal(hat) if hat else None
        if hat and goal in hat.classrooms:
            return Action("move", (goal,))
        step = hat.heading_for(goal) if hat and goal else None
        if not ghost:
            return step or ask.default()

        gains = bool(hat and goal and step and hat.gains_on(goal, step))
        bump = self.bump(ghost, costs_a_move=gains and not ask.doubles)
        if bump:
            return bump
        if step and gains:
            return step
        if ask.hat is None:
            return self.block(ghost) or PASS
        if step and not self.in_my_way(ghost, goal):
            return step
        return ghost.out_of_the_way()

    def goal(self, hat: HatMoves) -> str | None:
        if self.sheet.solved:
            return TRAPDOOR
        return next(iter(ranked_classrooms(self.view, self.sheet, hat)), None)

    def in_my_way(self, ghost: GhostMoves, goal: str | None) -> bool:
        board = self.view.board
        chokepoints = board.upstairs | (board.rooms[goal].doorsteps if goal else 0)
        return bool(board.bit(ghost.place) & chokepoints)

    def bump(self, ghost: GhostMoves, costs_a_move: bool) -> Action | None:
        """Bumps a rival near the trapdoor, or else one whose card is worth the move to see."""
        ranked = sorted(ghost.bumpable, key=lambda s: (not self.threatens(s), -self.peek_odds(s)))
        if not ranked:
            return None
        informative = sum(map(self.peek_odds, ranked[:2])) >= _GOOD_ODDS
        if costs_a_move and not (informative or self.threatens(ranked[0])):
            return None
        return ghost.plan(ranked[:2]) or ghost.plan(ranked[:1])

    def block(self, ghost: GhostMoves) -> Action | None:
        """Traps an opponent who would otherwise draw a hint next turn."""
        block = blocking_move(self.view, ghost) if self.view.deck_size else None
        return block[1] if block else None
