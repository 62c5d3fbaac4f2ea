"""What everyone at the table can see, built from the public events."""

from hogwarts_mud.engine.events import Event, Seat, TurnBegan
from hogwarts_mud.games.trivia import events as e
from hogwarts_mud.games.trivia.board import DIE, HALL, Board, Piece
from hogwarts_mud.games.trivia.cards import COPIES_OF_A_CHARM, Card, Cards
from hogwarts_mud.games.trivia.routes import Route, routes

RELEASE_ROLLS = 2  # turns of rolling to leave detention, before one is let out


class Position:
    def __init__(self, board: Board, cards: Cards, seats: int) -> None:
        self.board, self.cards = board, cards
        self.seats = range(1, seats + 1)
        self.targets: dict[Seat, int] = {}
        self.final = True
        self.houses: dict[Seat, str] = {}
        self.pieces = dict.fromkeys(self.seats, Piece(HALL))
        self.charms: dict[Seat, list[str]] = {seat: [] for seat in self.seats}
        self.spell_counts = dict.fromkeys(self.seats, 0)
        self.detained: dict[Seat, int] = {}  # and how many release rolls each has had
        self.turns_to_miss = dict.fromkeys(self.seats, 0)
        self.last_rolls: dict[Seat, int] = {}
        self.side_scores: dict[Seat, int] = {}  # of the seats that have had a side answer marked
        self.rolls_left = 0
        self.first: Seat = 1
        self.turn: Seat | None = None
        self.round = 0

    def apply(self, event: Event) -> None:
        match event:
            case TurnBegan():
                self.turn, self.round, self.rolls_left = event.seat, event.round, 1
            case e.Rolled():
                self.last_rolls[event.seat] = event.die
                self.rolls_left -= 1
            case e.Moved() | e.Sent():
                self.pieces[event.seat] = Piece(event.to, event.came_from)
                self.detained.pop(event.seat, None)
                if event.to in self.board.detentions:
                    self.detained[event.seat] = 0
            case e.CharmsDrawn():
                self.charms[event.seat] += event.charms
            case e.CharmLost():
                self.charms[event.seat].remove(event.charm)
            case e.CharmTaken():
                self.charms[event.holder].remove(event.charm)
                self.charms[event.seat].append(event.charm)
            case e.SpellDrawn():
                self.spell_counts[event.seat] += 1
            case e.SpellCast() | e.SpellTaken():
                self.spell_counts[event.seat] -= 1
                if isinstance(event, e.SpellTaken) and event.by:
                    self.spell_counts[event.by] += 1
            case e.Released():
                del self.detained[event.seat]
            case e.KeptIn():
                self.detained[event.seat] += 1
            case e.TurnLost() | e.TurnMissed():
                self.turns_to_miss[event.seat] += 1 if isinstance(event, e.TurnLost) else -1
            case e.RollGained():
                self.rolls_left += 1
            case e.SideAnswersMarked():
                for seat in sorted(event.right + event.wrong):
                    self.side_scores[seat] = self.side_scores.get(seat, 0) + (seat in event.right)
            case e.TermsAgreed():
                self.targets, self.final = dict(enumerate(event.targets, 1)), event.final
            case e.Sorted():
                self.houses = dict(enumerate(event.houses, 1))
            case e.RolledForFirst():
                self.last_rolls |= dict(event.rolls)
                self.first = event.first or self.first

    def left_of(self, seat: Seat) -> list[Seat]:
        """The other players, starting on this seat's left."""
        return [*self.seats[seat:], *self.seats[: seat - 1]]

    def place(self, seat: Seat) -> str:
        return self.pieces[seat].place

    def is_home(self, seat: Seat) -> bool:
        return self.place(seat) == self.houses[seat]

    def taken(self, mover: Seat) -> set[str]:
        """The spaces that others are on. Rooms are shared."""
        return {self.place(seat) for seat in self.left_of(mover)} & self.board.kinds.keys()

    def charms_wanted(self, seat: Seat) -> int:
        return max(self.targets[seat] - len(set(self.charms[seat])), 0)

    def ways(self, seat: Seat, roll: int) -> list[Route]:
        home = None if self.charms_wanted(seat) else self.houses[seat]
        return routes(self.board, self.pieces[seat], roll, self.taken(seat), home)

    @property
    def side_ranking(self) -> tuple[tuple[Seat, int], ...]:
        return tuple(sorted(self.side_scores.items(), key=lambda each: (-each[1], each[0])))

    @property
    def charms_in_deck(self) -> int:
        return len(self.cards.charms) * COPIES_OF_A_CHARM - sum(map(len, self.charms.values()))

    def release_rolls(self, seat: Seat) -> tuple[int, ...]:
        previous = self.last_rolls[self.left_of(seat)[-1]]
        rolls = self.board.detentions[self.place(seat)].rolls
        return rolls or tuple(face for face in DIE if face > previous)

    def affects(self, card: Card, caster: Seat, target: Seat) -> bool:
        """Whether the card can be carried out."""
        place = self.place(target)
        match card.effect:
            case "release":
                return target in self.detained
            case "exchange":
                return self._may_exchange(caster, target)
            case "roll_again":
                return target not in self.detained and not self.is_home(target)
            case "gain_charm":
                return self.charms_in_deck > 0 or any(self.charms[s] for s in self.left_of(target))
            case "steal_charm" | "lose_charm":
                return bool(self.charms[target])
            case "steal_spell" | "lose_spell":
                return self.spell_counts[target] > 0
            case "send_out":
                return place in self.board.houses
            case "to_hall":
                return target not in self.detained and place != HALL
            case "forward" | "back":
                return place in self.board.kinds
        return card.effect in ("detention", "lose_turn")

    def _may_exchange(self, caster: Seat, target: Seat) -> bool:
        """Whether two may swap. Getting home without the charms takes casting it at a housemate."""
        mates = self.houses[caster] == self.houses[target]
        lets_in = [(target, self.place(caster)), *([] if mates else [(caster, self.place(target))])]
        barred = any(to == self.houses[seat] and self.charms_wanted(seat) for seat, to in lets_in)
        return not barred and self.place(caster) != self.place(target)
