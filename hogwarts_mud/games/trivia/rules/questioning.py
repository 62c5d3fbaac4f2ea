"""Asking and answering one question, with its Hermione challenge or its appeal."""

from collections.abc import Generator
from dataclasses import replace
from typing import Any, TypeAlias, TypeVar

from hogwarts_mud.engine.chance import Chance
from hogwarts_mud.engine.decision import Action, Decision, Steps, decide
from hogwarts_mud.engine.events import EVERYONE, NOBODY, Event, Seat, only
from hogwarts_mud.games.trivia import asks
from hogwarts_mud.games.trivia import events as e
from hogwarts_mud.games.trivia.board import CATEGORIES
from hogwarts_mud.games.trivia.box import category_of
from hogwarts_mud.games.trivia.rules.drawing import candidates
from hogwarts_mud.games.trivia.rules.effects import draw_curse, take_charms
from hogwarts_mud.games.trivia.rules.state import State
from hogwarts_mud.questions.choices import MOST_WRONG_READ, arranged, needs_choices
from hogwarts_mud.questions.judge.verdict import RIGHT, VAGUE, WRONG, judge

T = TypeVar("T")
StepsReturning: TypeAlias = Generator[Event | Decision, Any, T]

# How often a bot knows the answer, in percent, by its level and the question's difficulty.
KNOWS = {
    "easy": {"easy": 45, "medium": 25, "hard": 10},
    "normal": {"easy": 75, "medium": 50, "hard": 25},
    "hard": {"easy": 95, "medium": 85, "hard": 60},
}


class Questioning:
    def __init__(
        self, state: State, seat: Seat, category: str, chance: Chance, final: bool
    ) -> None:
        self._state, self._seat, self._chance, self._final = state, seat, chance, final
        self._number = chance.pick(candidates(state, category, final))
        self._question = state.box.question(self._number)
        self._knowers: set[Seat] = set()
        self._typed: str | None = None  # the latest answer

    def ask(self) -> Steps:
        state, seat, question, final = self._state, self._seat, self._question, self._final
        yield e.QuestionDrawn(self._number, question.answer, audience=NOBODY)
        category = CATEGORIES.get(category_of(question) or "", question.category)
        yield e.QuestionRead(seat, category, question.as_read, final, audience=EVERYONE)
        if not state.first_edition and needs_choices(question):
            yield from self._ask_with_choices()
            return
        rivals = [other for other in state.left_of(seat) if state.is_asked_about(other, "hermione")]
        for each in (seat, *rivals):
            yield from self._roll_for_bot(each)

        no_choices = "" if question.wrong else "This question has no choices."
        if final and not state.is_lesson:
            no_choices = "The final question has no choices."
        ask = asks.Answer(no_choices, seat in self._knowers)
        early = None
        if rivals:
            holders = [other for other in rivals if state.held(other, "hermione")]
            calls = {r: asks.MayCall(seat, r in holders, r in self._knowers) for r in rivals}
            given = yield Decision(calls, window=True, early={seat: ask}, judge=self._judge)
            early = given.get(seat)
            if callers := [other for other in rivals if given.get(other) == asks.HERMIONE]:
                yield from self._challenge(callers[0], early)
                return

        action = early or (yield from self._get_answer(seat, ask))
        if action == asks.CHOICES:
            right, charms = (yield from self._with_choices(knows=False)), 1
        else:
            right, charms = (yield from self._score_answer(seat, action)), 2
        yield from self._finish(right, charms)

    def _ask_with_choices(self) -> Steps:
        """Asks a question with its choices. Hermione cannot be called once they have been heard."""
        yield e.ChoicesNeeded(self._seat, audience=EVERYONE)
        yield from self._roll_for_bot(self._seat)
        right = yield from self._with_choices(knows=self._seat in self._knowers)
        yield from self._finish(right, 1)

    def _finish(self, right: bool, charms: int) -> Steps:
        yield from self._reveal()
        right = right or (yield from self._appeal())
        yield from self._reward_or_curse(self._seat, right, charms, self._final)

    def _roll_for_bot(self, seat: Seat) -> Steps:
        if level := self._state.levels[seat]:
            knows = self._chance.below(100) < KNOWS[level][self._question.difficulty]
            self._knowers |= {seat} if knows else set()
            yield e.Recalled(seat, knows, audience=only(seat))

    def _judge(self, action: Action) -> str:
        return judge(self._question, action.args[0]) if action.verb == "answer" else ""

    def _get_answer(self, seat: Seat, ask: asks.Answer) -> StepsReturning[Action]:
        given = yield Decision({seat: ask}, judge=self._judge)
        action: Action = given[seat]
        return action

    def _score_answer(self, seat: Seat, action: Action) -> StepsReturning[bool]:
        """Returns whether an answer without the choices is right. A vague one gets a second try."""
        if action.verdict == VAGUE:
            yield e.Answered(seat, action.args[0], VAGUE, audience=EVERYONE)
            again = asks.Answer("It is too late for the choices.", knows=False, again=True)
            action = yield from self._get_answer(seat, again)
        if action == asks.RECALL:
            return (yield from self._announce(seat, self._question.answer, True))
        typed = action.args[0] if action.args else None
        return (yield from self._announce(seat, typed, action.verdict == RIGHT))

    def _announce(self, seat: Seat, typed: str | None, right: bool) -> StepsReturning[bool]:
        self._typed = typed
        yield e.Answered(seat, typed, RIGHT if right else WRONG, audience=EVERYONE)
        return right

    def _with_choices(self, knows: bool) -> StepsReturning[bool]:
        question, answer = self._question, self._question.answer
        if self._state.first_edition:
            choices = tuple(self._chance.shuffled([answer, *question.wrong[:MOST_WRONG_READ]]))
        else:
            choices = tuple(arranged(question, self._chance.shuffled))
        yield e.ChoicesRead(self._seat, choices, audience=EVERYONE)
        action = yield from decide(self._seat, asks.Pick(choices, knows))
        if action == asks.RECALL:
            return (yield from self._announce(self._seat, answer, True))
        picked = action.args[0] if action.args else None
        return (yield from self._announce(self._seat, picked, picked == answer))

    def _reveal(self) -> Steps:
        answer = self._question.answer
        as_typed = answer.casefold() == (self._typed or "").casefold()
        yield e.AnswerRevealed(answer, as_typed, audience=EVERYONE)
        yield from self._state.side_answers.mark()

    def _challenge(self, caller: Seat, early: Action | None) -> Steps:
        state, seat = self._state, self._seat
        yield e.HermioneCalled(caller, seat, audience=EVERYONE)
        no_choices = "Hermione has been called, so there are no choices."
        ask = asks.Answer(no_choices, seat in self._knowers)
        action = (
            early if early and early != asks.CHOICES else (yield from self._get_answer(seat, ask))
        )
        if (yield from self._score_answer(seat, action)):
            yield from self._reveal()
            yield e.HermioneKept(caller, audience=EVERYONE)
            yield from self._reward_or_curse(seat, True, 2, self._final)
            return
        yield from draw_curse(state, seat, self._chance)
        action = yield from self._get_answer(caller, replace(ask, knows=caller in self._knowers))
        right = yield from self._score_answer(caller, action)
        yield from self._reveal()
        if card := state.held(caller, "hermione"):  # unless that curse took it
            yield e.SpellCast(caller, card.id, None, audience=EVERYONE)
        yield from self._reward_or_curse(caller, right, 2, state.is_home(caller))

    def _appeal(self) -> StepsReturning[bool]:
        state, seat = self._state, self._seat
        people = [other for other in state.left_of(seat) if state.levels[other] is None]
        if self._typed is None or state.levels[seat] or not people:
            return False
        if (yield from decide(seat, asks.MayAppeal(), window=True)) != asks.APPEAL:
            return False
        yield e.Appealed(seat, audience=EVERYONE)
        vote = asks.Vote(self._typed, self._question.answer)
        votes = list((yield Decision(dict.fromkeys(people, vote))).values())
        ayes, noes = votes.count(asks.AYE), votes.count(asks.NO)
        yield e.AppealHeard(seat, ayes, noes, ayes > noes, audience=EVERYONE)
        return ayes > noes

    def _reward_or_curse(self, seat: Seat, right: bool, charms: int, wins: bool) -> Steps:
        if not right:
            yield from draw_curse(self._state, seat, self._chance)
        elif wins:
            yield e.CupWon(seat, self._state.houses[seat], audience=EVERYONE)
        else:
            yield from take_charms(self._state, seat, charms, self._chance)
