"""The tutorial's rules: the usual ones, with a loaded die and stacked decks.

They bring the learner a plain question, then a spell, then the Hermione card, and only then home.
"""

from hogwarts_mud.engine.chance import Chance
from hogwarts_mud.engine.decision import Steps
from hogwarts_mud.engine.events import EVERYONE, NOBODY, Event, Seat
from hogwarts_mud.games.trivia import events as e
from hogwarts_mud.games.trivia import plans
from hogwarts_mud.games.trivia.board import CATEGORIES, DIE
from hogwarts_mud.games.trivia.rules import start
from hogwarts_mud.games.trivia.rules.turn import TriviaRules

_LEARNER, _BOT = 1, 2
_TARGETS = (6, 10)
_SPELLS_TAUGHT = ("gain_charm", "hermione")
_LAST_SLOW_ROUND = 5  # after which nothing keeps the learner from home


class LessonRules(TriviaRules):
    _spells_drawn = 0  # by the learner

    def apply(self, event: Event) -> None:
        super().apply(event)
        if isinstance(event, e.SpellDrawn) and event.seat == _LEARNER:
            self._spells_drawn += 1

    def set_up(self, chance: Chance) -> Steps:
        yield e.TermsAgreed(_TARGETS, True, audience=EVERYONE)
        yield start.shuffle_decks(self._state, chance)
        yield e.Sorted(tuple(chance.shuffled(self._state.board.houses)[:2]), audience=EVERYONE)
        rolls = (_LEARNER, max(DIE)), (_BOT, min(DIE))
        yield e.RolledForFirst(rolls, _LEARNER, False, audience=EVERYONE)

    def turn(self, seat: Seat, chance: Chance) -> Steps:
        yield self._stacked_decks(seat)
        yield from super().turn(seat, chance)

    def _stacked_decks(self, seat: Seat) -> e.DecksShuffled:
        """Puts on top the mildest curses, the spells to be taught, and charms that are lacking."""
        state, cards = self._state, self._state.cards
        charms, spells = list(state.charm_deck), list(state.spell_deck)
        effects = ["release"] * 2  # which the bot never has cause to cast
        if seat == _LEARNER:
            effects = [*_SPELLS_TAUGHT[self._spells_drawn :], "gain_charm", "gain_charm"]
            for charm in dict.fromkeys(charms):
                if charm not in state.charms[seat]:
                    charms.insert(0, charms.pop(charms.index(charm)))
        top: list[str] = []
        for effect in effects:
            top += [c for c in spells if cards.spells[c].effect == effect and c not in top][:1]
        curses = sorted(
            state.curse_deck,
            key=lambda c: (cards.curses[c].effect != "back", cards.curses[c].spaces),
        )
        rest = (card for card in spells if card not in top)
        return e.DecksShuffled(tuple(charms), (*top, *rest), tuple(curses), audience=NOBODY)

    def _throw_die(self, seat: Seat, chance: Chance) -> int:
        state = self._state
        has_more_to_meet = self._spells_drawn < len(_SPELLS_TAUGHT)
        is_learning = has_more_to_meet and state.round <= _LAST_SLOW_ROUND
        is_racing = seat == _LEARNER and not (is_learning or state.charms_wanted(seat))
        spells_wanted = int(seat == _LEARNER and state.round > 1)

        def unsuitability(roll: int) -> tuple[int, ...]:
            ways = plans.ranked_routes(state, seat, state.ways(seat, roll))
            steps = plans.steps_home(state, seat, ways[0].end)
            if is_racing:
                return (steps,)
            asks = [state.board.kinds.get(way.end.place) in CATEGORIES for way in ways]
            spells = [way.spells != spells_wanted for way in ways]
            return not asks[0], spells[0], asks.count(False) + spells.count(True), steps

        return min(chance.shuffled(DIE), key=unsuitability)
