"""A turn, from its first spell to its question."""

from hogwarts_mud.engine.chance import Chance
from hogwarts_mud.engine.decision import PASS, Outcome, Rules, SideQuestion, Steps, decide
from hogwarts_mud.engine.events import EVERYONE, Event, Seat
from hogwarts_mud.engine.record import Opening
from hogwarts_mud.games.trivia import asks
from hogwarts_mud.games.trivia import events as e
from hogwarts_mud.games.trivia.board import CATEGORIES, DIE, HALL, Board
from hogwarts_mud.games.trivia.box import Box
from hogwarts_mud.games.trivia.cards import Cards
from hogwarts_mud.games.trivia.position import RELEASE_ROLLS
from hogwarts_mud.games.trivia.rules import effects, start
from hogwarts_mud.games.trivia.rules.questioning import Questioning, StepsReturning
from hogwarts_mud.games.trivia.rules.state import State


class TriviaRules(Rules):
    def __init__(self, board: Board, cards: Cards, box: Box, opening: Opening) -> None:
        self._state, self._terms = State(board, cards, box, opening), opening.terms

    def apply(self, event: Event) -> None:
        self._state.apply(event)

    def set_up(self, chance: Chance) -> Steps:
        yield from start.set_up(self._state, self._terms, chance)

    def next_turn(self) -> tuple[Seat, int]:
        state = self._state
        seat = state.left_of(state.turn)[0] if state.turn else state.first
        return seat, state.round + (seat == state.first)

    def outcome(self) -> Outcome | None:
        return Outcome(self._state.winner) if self._state.winner else None

    def side_question(self) -> SideQuestion | None:
        return self._state.side_answers.question()

    def reveal(self) -> Steps:
        if ranking := self._state.side_ranking:
            yield e.SideScoresRead(ranking, audience=EVERYONE)

    def turn(self, seat: Seat, chance: Chance) -> Steps:
        state = self._state
        if state.turns_to_miss[seat]:
            yield e.TurnMissed(seat, audience=EVERYONE)
            return
        if state.detained.get(seat) == RELEASE_ROLLS:
            yield e.Released(seat, state.place(seat), "time", audience=EVERYONE)
        rolled = False
        while True:
            may_roll = yield from self._cast_spells(seat, rolled, chance)
            if state.is_home(seat):
                yield from self._final_question(seat, chance)
                return
            if not may_roll:
                return
            entered = yield from self._roll(seat, chance)
            rolled = True
            if entered or not state.rolls_left or seat in state.detained or state.winner:
                return

    def _cast_spells(self, seat: Seat, rolled: bool, chance: Chance) -> StepsReturning[bool]:
        """Lets the seat cast spells. Returns False if one put it in a house or in detention."""
        state = self._state
        # A player with no spell is asked only before the turn's first roll.
        while state.hands[seat] or not (rolled or state.is_home(seat)):
            hand, opponents = tuple(state.hands[seat]), tuple(state.left_of(seat))
            action = yield from decide(seat, asks.Roll(hand, opponents, state.is_home(seat)))
            if action == asks.ROLL:
                break
            card, before = state.cards.spells[action.args[0]], state.place(seat)
            target = int(action.args[1]) if card.target == "player" else None
            yield e.SpellCast(seat, card.id, target, audience=EVERYONE)
            yield from effects.play(state, card, seat, target or seat, chance)
            place = state.place(seat)
            if place != before and (place in state.board.houses or seat in state.detained):
                return False
        return True

    def _throw_die(self, seat: Seat, chance: Chance) -> int:
        return chance.pick(DIE)

    def _roll(self, seat: Seat, chance: Chance) -> StepsReturning[bool]:
        """Rolls, moves and plays the space. Returns whether the piece entered its house."""
        state, roll = self._state, self._throw_die(seat, chance)
        yield e.Rolled(seat, roll, audience=EVERYONE)
        if seat in state.detained:
            if roll not in state.release_rolls(seat):
                yield e.KeptIn(seat, state.place(seat), audience=EVERYONE)
                return False
            yield e.Released(seat, state.place(seat), "roll", audience=EVERYONE)

        home = state.houses[seat]
        ways = sorted(state.ways(seat, roll), key=lambda way: way.end.place != home)
        route = ways[0]
        if len(ways) > 1:
            action = yield from decide(seat, asks.Move(roll, tuple(ways)))
            route = next(way for way in ways if way.end.place == action.args[0])
        place = route.end.place
        yield e.Moved(seat, place, route.end.came_from, audience=EVERYONE)
        if place != home or state.final:
            for _ in range(route.spells):
                yield from effects.draw_spell(state, seat, chance)
        yield from self._arrive(seat, place, chance)
        return place == home

    def _arrive(self, seat: Seat, place: str, chance: Chance) -> Steps:
        """Plays the place where the roll ended. A spell that backfired may have moved the piece."""
        state = self._state
        if state.is_home(seat):
            yield from self._final_question(seat, chance)
        elif state.board.kinds.get(place) in CATEGORIES:
            category = state.board.kinds[place]
            yield from Questioning(state, seat, category, chance, final=False).ask()
        elif place == HALL and state.charms[seat] and state.charm_deck:
            action = yield from decide(seat, asks.Trade(tuple(state.charms[seat])))
            if action != PASS:
                yield e.CharmLost(seat, action.args[0], traded=True, audience=EVERYONE)
                yield from effects.take_charms(state, seat, 1, chance)

    def _final_question(self, seat: Seat, chance: Chance) -> Steps:
        state = self._state
        if not state.final:
            yield e.CupWon(seat, state.houses[seat], audience=EVERYONE)
            return
        category = next(iter(CATEGORIES))
        if state.box.has_categories:
            reader = state.left_of(seat)[0]
            (category,) = (yield from decide(reader, asks.ChooseCategory(seat))).args
            yield e.CategoryChosen(reader, category, audience=EVERYONE)
        yield from Questioning(state, seat, category, chance, final=True).ask()
