"""The five things that a player can be asked, and what is legal for each."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import ClassVar

from hogwarts_mud.engine.decision import PASS, Action, Ask
from hogwarts_mud.engine.events import Seat
from hogwarts_mud.games.mystery.board import GREAT_HALL, TRAPDOOR
from hogwarts_mud.games.mystery.cards import PILES, Cards
from hogwarts_mud.games.mystery.moves import GhostMoves, HatMoves
from hogwarts_mud.text.clean import whole_number
from hogwarts_mud.text.refusals import Illegal

DRAW = Action("draw")


@dataclass(frozen=True)
class Visit(Ask):
    """In a classroom: draw a hint, or test a hunch with its professor."""

    kind = "visit"
    cards: Cards
    room: str
    may_draw: bool
    seen: frozenset[str]  # by this player

    @property
    def professor(self) -> str:
        professor: str = self.cards.professors[self.room]
        return professor

    def check(self, action: Action) -> None:
        if action == DRAW:
            if not self.may_draw:
                raise Illegal("The Hint Deck is empty, so you must test a `hunch`.")
        elif action.verb != "hunch":
            choices = "`draw` a hint or test a `hunch`" if self.may_draw else "test a `hunch`"
            raise Illegal(f"You are in a classroom: first {choices}.")
        elif not self.cards.one_of_each(action.args, PILES[1:]):
            raise Illegal("A hunch names a culprit, a spell and a victim.")

    def default(self) -> Action:
        if self.may_draw:
            return DRAW
        piles = (self.cards.piles[pile] for pile in PILES[1:])
        return Action("hunch", tuple(min(pile, key=self.seen.__contains__) for pile in piles))


@dataclass(frozen=True)
class Move(Ask):
    """Use the roll. A piece is None if it has had its move."""

    kind = "move"
    cards: Cards
    roll: int
    hat: HatMoves | None
    ghost: GhostMoves | None
    doubles: bool
    trapped: Visit | None = None  # the hunch that a trapped player may test instead

    @property
    def hat_can_move(self) -> bool:
        return self.hat is not None and self.hat.can_move

    @property
    def ghost_can_move(self) -> bool:
        return self.ghost is not None and self.ghost.can_move

    @property
    def may_accuse(self) -> bool:
        return self.hat is not None and self.hat.reaches_trapdoor

    @property
    def may_pass(self) -> bool:
        second_of_doubles = self.hat is None or self.ghost is None
        return second_of_doubles or not (self.hat_can_move or self.ghost_can_move or self.trapped)

    def forced(self) -> Action | None:
        """The only legal action, if there is just one."""
        if self.may_accuse or self.trapped or (self.hat_can_move and self.ghost_can_move):
            return None
        piece = self.hat if self.hat_can_move else self.ghost if self.ghost_can_move else None
        if piece and (self.may_pass or piece.farthest.bit_count() > 1):
            return None
        first, *others = islice(self._plain_actions(), 2)
        return None if others else first

    def _plain_actions(self) -> Iterator[Action]:
        pieces = (piece.actions() for piece in (self.hat, self.ghost) if piece)
        return chain([PASS] if self.may_pass else [], *pieces)

    def default(self) -> Action:
        if self.trapped:
            return self.trapped.default()
        if hat := self.hat:
            rooms = (room for room in hat.board.classrooms if room not in hat.left)
            ways = [
                (room not in hat.classrooms, steps, room)
                for room in rooms
                if (steps := hat.layout.distance(hat.place, room))
            ]
            if ways and (action := hat.heading_for(min(ways)[-1])):
                return action
        if self.ghost and self.ghost.can_move and not self.may_pass:
            return self.ghost.out_of_the_way()
        return next(self._plain_actions())

    def check(self, action: Action) -> None:
        match action.verb, action.args:
            case ("move", (place,)):
                self._check_hat(place)
            case ("ghost", (square, *seats)):
                self._check_ghost(square, seats)
            case ("accuse", cards):
                if not self.may_accuse:
                    raise Illegal("You can point the finger only when a roll reaches the trapdoor.")
                if not self.cards.one_of_each(cards, PILES):
                    raise Illegal("Name a professor, a culprit, a spell and a victim.")
            case ("hunch", _) if self.trapped:
                self.trapped.check(action)
            case ("draw", _) if self.trapped:
                raise Illegal("A trapped player may test a `hunch`, but never draws.")
            case ("pass", ()):
                if not self.may_pass:
                    raise Illegal("A roll cannot be given up. See your `options`.")
            case ("hunch" | "draw", _) if self.hat is None:
                raise Illegal("On doubles a visit comes last. First move the `ghost`, or `pass`.")
            case ("hunch" | "draw", _):
                raise Illegal("That is done on entering a classroom. First `move` into one.")
            case _:
                raise Illegal("It is time to use your roll. See your `options`.")

    def movable_hat(self) -> HatMoves:
        if self.hat is None:
            raise Illegal("Your hat has had its move. Move the `ghost`, or `pass`.")
        if not self.hat.can_move:
            raise Illegal("Your hat is blocked in, and nothing may be jumped. See your `options`.")
        return self.hat

    def movable_ghost(self) -> GhostMoves:
        if self.ghost is None:
            raise Illegal("The Ghost has had its move. `move` your hat, or `pass`.")
        if not self.ghost.can_move:
            raise Illegal("The Ghost is blocked in, and cannot move.")
        return self.ghost

    def _check_hat(self, place: str) -> None:
        hat = self.movable_hat()
        if place in hat.classrooms:
            return
        if place in (GREAT_HALL, TRAPDOOR) or place not in hat.board.rooms:
            self._check_square(hat, place)
        elif place in hat.left:
            raise Illegal("You cannot leave a classroom and enter it again in one turn.")
        else:
            raise Illegal(f"A roll of {self.roll} does not reach {hat.board.place_name(place)}.")

    def _check_ghost(self, square: str, seats: list[str]) -> None:
        ghost = self.movable_ghost()
        self._check_square(ghost, square)
        bumped = {seat for seat in map(whole_number, seats) if seat is not None}
        if len(bumped) < len(seats) or not ghost.allows_bumping(ghost.board.index[square], bumped):
            raise Illegal(f"No route to {square} bumps just those players with a {self.roll}.")

    def _check_square(self, piece: HatMoves | GhostMoves, square: str) -> None:
        board = piece.board
        if not board.is_square(square):
            raise Illegal("That is not a square to stand on. The `map` shows which are.")
        if board.bit(square) & piece.layout.gaps:
            raise Illegal(f"{square} is a broken passage, and its key has not been drawn.")
        if square == piece.place:
            raise Illegal("A move cannot end where it began.")
        if board.bit(square) & piece.blockers:
            raise Illegal(f"{square} is taken, and two pieces cannot share a square.")
        if not board.bit(square) & piece.near:
            raise Illegal(f"A roll of {self.roll} does not reach {square}.")
        if not piece.allows(board.index[square]):
            raise Illegal(
                f"A move uses the whole roll, and no route of {self.roll} steps ends on {square}."
            )


@dataclass(frozen=True)
class _Pick(Ask):
    """One of a few things. The first is the default."""

    verb: ClassVar[str] = "choose"
    choices: tuple[str, ...]

    def default(self) -> Action:
        return Action(self.verb, self.choices[:1])

    def _require(self, action: Action, first: str, otherwise: str) -> None:
        if action.verb != self.verb:
            raise Illegal(first)
        if len(action.args) != 1 or action.args[0] not in self.choices:
            raise Illegal(otherwise)


@dataclass(frozen=True)
class Show(_Pick):
    kind = verb = "show"
    routine = True
    asker: Seat

    def check(self, action: Action) -> None:
        rule = "You must show a card of yours that the hunch names. See your `options`."
        self._require(action, "First answer the hunch: `show` a card.", rule)


@dataclass(frozen=True)
class ChooseClassroom(_Pick):
    kind = "choose_classroom"

    def check(self, action: Action) -> None:
        rule = "The card offers a downstairs classroom that you have not been in this turn."
        self._require(action, "First follow your green card: `choose` a classroom.", rule)


@dataclass(frozen=True)
class ChoosePlayer(_Pick):
    """The choices are seats."""

    kind = "choose_player"

    def check(self, action: Action) -> None:
        rule = "Choose another player who is still in the game."
        self._require(action, "First follow your green card: `choose` a player.", rule)
