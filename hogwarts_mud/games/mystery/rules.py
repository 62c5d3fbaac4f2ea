"""The rules of Mystery at Hogwarts: setting up, and one turn."""

from collections.abc import Generator
from typing import Any

from hogwarts_mud.engine.chance import Chance
from hogwarts_mud.engine.decision import PASS, Action, Decision, Outcome, Rules, Steps, decide
from hogwarts_mud.engine.events import EVERYONE, NOBODY, Event, Seat, only
from hogwarts_mud.games.mystery import events as e
from hogwarts_mud.games.mystery.asks import DRAW, ChooseClassroom, ChoosePlayer, Move, Show, Visit
from hogwarts_mud.games.mystery.board import Board
from hogwarts_mud.games.mystery.cards import FACULTY, PILES, Cards
from hogwarts_mud.games.mystery.moves import GhostMoves, HatMoves
from hogwarts_mud.games.mystery.state import State

_LESSON_DECK = 2  # cards left to draw


class MysteryRules(Rules):
    def __init__(
        self, board: Board, cards: Cards, seats: int, head_start: bool, help_level: str
    ) -> None:
        self._help = help_level
        self._state, self._head_start = State(board, cards, seats), head_start

    def apply(self, event: Event) -> None:
        self._state.apply(event)

    def set_up(self, chance: Chance) -> Steps:
        state = self._state
        piles = {pile: chance.shuffled(state.cards.piles[pile]) for pile in PILES}
        trapdoor = tuple(piles[pile].pop() for pile in PILES)
        dealt = {seat: piles[FACULTY].pop() for seat in state.seats}
        hint_deck = tuple(chance.shuffled(card for pile in piles.values() for card in pile))
        green_deck = tuple(chance.shuffled(state.cards.green))
        if self._head_start:
            faculty, passages = state.cards.piles[FACULTY], state.board.passages
            hint_deck = tuple(sorted(hint_deck, key=lambda card: card not in faculty))
            green_deck = tuple(sorted(green_deck, key=lambda card: card not in passages))
        yield e.CardsHidden(trapdoor, hint_deck, green_deck, audience=NOBODY)
        if self._help != e.DEDUCTIONS:
            yield e.HelpSet(self._help, audience=EVERYONE)
        yield e.FacultyDealt(len(hint_deck), audience=EVERYONE)
        for seat, card in dealt.items():
            yield e.CardReceived(seat, card, audience=only(seat))
        if self._head_start:
            yield from self._give_head_start()

        rolling = list(state.seats)
        while len(rolling) > 1:
            rolls = {seat: chance.pick(e.DIE) for seat in rolling}
            rolling = [seat for seat in rolling if rolls[seat] == max(rolls.values())]
            first = rolling[0] if len(rolling) == 1 else None
            yield e.RolledForFirst(tuple(rolls.items()), first, audience=EVERYONE)

    def _give_head_start(self) -> Steps:
        """Shortens the tutorial: opens every passage, and gives seat 1 most of the Hint Deck."""
        state = self._state
        for _ in state.board.passages:
            yield e.GreenCardDrawn(1, state.green_deck[0], audience=EVERYONE)
        for left in range(len(state.hint_deck) - 1, _LESSON_DECK - 1, -1):
            seat, card = 1 if left > _LESSON_DECK else 2, state.hint_deck[0]
            yield e.HintDrawn(seat, left, audience=EVERYONE)
            yield e.CardReceived(seat, card, audience=only(seat))

    def next_turn(self) -> tuple[Seat, int]:
        state = self._state
        if state.turn is None:
            return state.first, 1
        seat = [*state.left_of(state.turn), state.turn][0]
        was, now = ((each - state.first) % len(state.seats) for each in (state.turn, seat))
        return seat, state.round + (now <= was)

    def turn(self, seat: Seat, chance: Chance) -> Steps:
        return _Turn(self._state, seat, chance).play()

    def outcome(self) -> Outcome | None:
        over = self._state.winner is not None or not self._state.hats
        return Outcome(self._state.winner) if over else None

    def reveal(self) -> Steps:
        yield e.MysteryRevealed(self._state.trapdoor, audience=EVERYONE)


class _Turn:
    def __init__(self, state: State, seat: Seat, chance: Chance) -> None:
        self.state, self.seat, self.chance = state, seat, chance
        self.been_in = {self.place}
        self.trapped = state.is_trapped(seat)

    @property
    def place(self) -> str:
        return self.state.hats[self.seat]

    def play(self) -> Steps:
        dice = (self.chance.pick(e.DIE), self.chance.pick(e.DIE))
        yield e.Rolled(self.seat, dice, audience=EVERYONE)
        if self.trapped:
            yield e.Trapped(self.seat, self.place, audience=EVERYONE)
        for _ in range(dice.count(e.CREST_FACE)):
            yield from self.play_green_card()
            self.trapped = self.trapped and self.state.is_trapped(self.seat)  # a card may free it
        if roll := sum(dice):
            yield from self.use_roll(roll, doubles=dice[0] == dice[1])

    def play_green_card(self) -> Steps:
        """Draws a green card and follows it. Passages and protection take effect on the draw."""
        state = self.state
        card = state.cards.green[state.green_deck[0]]
        yield e.GreenCardDrawn(self.seat, card.id, audience=EVERYONE)
        if card.room is not None:
            yield from self.send_to(card.room)
        elif card.effect == "choose":
            downstairs = (r for r in state.board.classrooms if not state.board.rooms[r].upstairs)
            rooms = tuple(room for room in downstairs if room not in self.been_in)
            action = yield from decide(self.seat, ChooseClassroom(rooms))
            yield from self.send_to(action.args[0])
        elif card.effect == "peek" and (others := state.left_of(self.seat)):
            holder = others[0]
            if len(others) > 1:
                action = yield from decide(self.seat, ChoosePlayer(tuple(map(str, others))))
                holder = int(action.args[0])
            yield from self.peek_at(holder)

    def send_to(self, room: str) -> Steps:
        is_classroom = room in self.state.cards.professors
        if room == self.place or (is_classroom and room in self.been_in):
            yield e.HatStayed(self.seat, audience=EVERYONE)
            return
        self.been_in.add(room)
        self.trapped = False
        yield e.HatSent(self.seat, room, audience=EVERYONE)
        if is_classroom:
            yield from self.visit()

    def use_roll(self, roll: int, doubles: bool) -> Steps:
        start = self.place
        action = yield from self.choose_move(roll, doubles)
        if action == PASS:
            yield e.CouldNotMove(self.seat, audience=EVERYONE)
        yield from self.carry_out(action)
        if doubles and action.verb in ("move", "ghost"):
            action = yield from self.choose_move(roll, doubles, moved=action.verb)
            yield from self.carry_out(action)
        if action.verb == "accuse":
            return
        if self.place != start and self.place in self.state.cards.professors:
            yield from self.visit()

    def choose_move(
        self, roll: int, doubles: bool, moved: str = ""
    ) -> Generator[Decision, Any, Action]:
        state, seat = self.state, self.seat
        ask = Move(
            state.cards,
            roll,
            hat=None if moved == "move" else HatMoves(state, seat, roll, self.been_in),
            ghost=None if moved == "ghost" else GhostMoves(state, seat, roll),
            doubles=doubles,
            trapped=self.visit_ask(may_draw=False) if self.trapped and not moved else None,
        )
        return ask.forced() or (yield from decide(seat, ask))

    def carry_out(self, action: Action) -> Steps:
        match action.verb, action.args:
            case ("move", (place,)):
                yield e.HatMoved(self.seat, place, audience=EVERYONE)
            case ("ghost", (square, *bumped)):
                yield e.GhostMoved(self.seat, square, audience=EVERYONE)
                for other in map(int, bumped):
                    yield e.Bumped(other, self.seat, audience=EVERYONE)
                    yield from self.peek_at(other)
            case ("hunch", named):
                yield from self.test_hunch(named)
            case ("accuse", named):
                yield from self.point_the_finger(named)

    def peek_at(self, holder: Seat) -> Steps:
        card = self.chance.pick(self.state.hands[holder])
        yield e.Peeked(self.seat, holder, audience=EVERYONE)
        yield e.CardSeen(self.seat, holder, card, audience=only(self.seat))

    def visit_ask(self, may_draw: bool) -> Visit:
        return Visit(self.state.cards, self.place, may_draw, frozenset(self.state.seen[self.seat]))

    def visit(self) -> Steps:
        deck = self.state.hint_deck
        action = yield from decide(self.seat, self.visit_ask(may_draw=bool(deck)))
        if action == DRAW:
            card = deck[0]
            yield e.HintDrawn(self.seat, len(deck) - 1, audience=EVERYONE)
            yield e.CardReceived(self.seat, card, audience=only(self.seat))
        else:
            yield from self.test_hunch(action.args)

    def test_hunch(self, named: tuple[str, ...]) -> Steps:
        state, asker = self.state, self.seat
        hunch = (state.cards.professors[self.place], *named)
        yield e.HunchMade(asker, hunch, audience=EVERYONE)
        for seat in state.left_of(asker):
            matches = [card for card in hunch if card in state.hands[seat]]
            if not matches:
                yield e.Answered(seat, asker, showed=False, audience=EVERYONE)
                continue
            # Asked even with one match, or the speed of the answer would tell.
            matches.sort(key=state.shown[seat, asker].__contains__, reverse=True)
            action = yield from decide(seat, Show(tuple(matches), asker))
            yield e.Answered(seat, asker, showed=True, audience=EVERYONE)
            yield e.CardShown(seat, asker, action.args[0], audience=only(seat, asker))

    def point_the_finger(self, named: tuple[str, ...]) -> Steps:
        state, seat = self.state, self.seat
        right = named == state.trapdoor
        yield e.Accused(seat, named, right, audience=EVERYONE)
        if right:
            return
        yield e.TrapdoorOpened(seat, state.trapdoor, audience=only(seat))
        others = state.left_of(seat)
        hand = self.chance.shuffled(state.hands[seat]) if others else []
        dealt_to = tuple(others[index % len(others)] for index in range(len(hand)))
        yield e.Expelled(seat, dealt_to, audience=EVERYONE)
        for other, card in zip(dealt_to, hand, strict=True):
            yield e.CardReceived(other, card, audience=only(other))
