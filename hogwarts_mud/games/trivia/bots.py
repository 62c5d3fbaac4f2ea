"""Bots. The rules tell one whether it knows an answer, and that is all that its level changes.

A stand-in is never told that it knows, so it asks for the choices and guesses.
"""

from random import Random

from hogwarts_mud.engine.decision import PASS, Action, Ask
from hogwarts_mud.engine.events import Seat
from hogwarts_mud.games.trivia import asks, plans
from hogwarts_mud.games.trivia.board import CATEGORIES
from hogwarts_mud.games.trivia.view import TriviaView

LEVELS = ("easy", "normal", "hard")


def choose(view: TriviaView, ask: Ask, random: Random) -> Action:
    seat = view.seat
    assert seat
    match ask:
        case asks.Roll():
            for card in ask.hand:
                target = plans.best_target(view, seat, card)
                if target and plans.is_worth_casting(view, seat, card, target):
                    return asks.cast(card, target if card.target == "player" else None)
        case asks.Move():
            return Action("move", (plans.ranked_routes(view, seat, ask.routes)[0].end.place,))
        case asks.Trade() if spare := plans.spare_charms(view, seat):
            return Action("trade", (spare[0],))
        case asks.ChooseCategory():
            shuffled = random.sample(list(CATEGORIES), len(CATEGORIES))
            weakest = min(shuffled, key=lambda c: _success_rate(view, ask.answerer, CATEGORIES[c]))
            return Action("choose", (weakest,))
        case asks.Answer(knows=True) | asks.Pick(knows=True):
            return asks.RECALL
        case asks.Answer(no_choices=""):
            return asks.CHOICES
        case asks.Pick():
            return Action("pick", (random.choice(ask.choices),))
        case asks.MayCall(holds=True, knows=True):
            doubts_them = random.random() > _success_rate(view, ask.answerer)
            return asks.HERMIONE if doubts_them or view.is_home(seat) else PASS
        case asks.MayCounter(holds=True) if not plans.helps(view, ask.card, ask.caster, seat):
            return asks.COUNTER
        case asks.Vote():
            return asks.ABSTAIN
    return ask.default()


def _success_rate(view: TriviaView, seat: Seat, category: str | None = None) -> float:
    """How often the player has been right without the choices, starting from a half."""
    past = [
        seat in asked.right and not asked.choices
        for asked in view.asked
        if asked.seat == seat and asked.answer and category in (None, asked.category)
    ]
    return (sum(past) + 1) / (len(past) + 2)
