"""The questions that professors put, and the house points that they give."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from hogwarts_mud.castle.lore import Quiz
from hogwarts_mud.questions.choices import arranged, needs_choices
from hogwarts_mud.questions.dealing import question_id
from hogwarts_mud.questions.judge.verdict import RIGHT, VAGUE, judge
from hogwarts_mud.questions.question import Question
from hogwarts_mud.runtime.clock import Clock
from hogwarts_mud.runtime.portable import Moment
from hogwarts_mud.store.store import Store
from hogwarts_mud.text.clean import fold
from hogwarts_mud.text.refusals import Illegal
from hogwarts_mud.text.style import counted
from hogwarts_mud.visits.throttle import VisitThrottle
from hogwarts_mud.visits.visit import Visit

POINTS_A_DAY = 5
_MOST_QUESTIONS, _IN_SECONDS = 10, 600
_SECONDS_TO_ANSWER = 180
_LETTERS = "abcdefghijk"


class Put(NamedTuple):
    quiz: Quiz
    question: Question
    choices: dict[str, str]  # by letter; empty if the question has none
    room: str
    until: Moment
    was_vague: bool = False

    def chosen(self, typed: str) -> str | None:
        by_words = (each for each in self.choices.values() if fold(each) == fold(typed))
        return self.choices.get(typed.lower().rstrip(").")) or next(by_words, None)


class Quizzing:
    def __init__(self, store: Store, clock: Clock) -> None:
        self._store, self._clock = store, clock
        self.asked = VisitThrottle(_MOST_QUESTIONS, _IN_SECONDS, clock)
        self._open: dict[int, Put] = {}  # by visit

    def waiting_for(self, visit: Visit) -> Put | None:
        """Their question, until they leave the room or its time is up."""
        put = self._open.get(visit.id)
        return put if put and put.room == visit.room and self._clock.now() < put.until else None

    async def put(self, visit: Visit, quiz: Quiz, drawn: Sequence[Question], random: Random) -> Put:
        """Puts the least met of those drawn, unless a question is waiting here already."""
        if put := self.waiting_for(visit):
            return put
        if minutes := self.asked.minutes_to_wait(visit):
            raise Illegal(f"That is enough questions for now. Wait {counted(minutes, 'minute')}.")
        if not (fair := [each for each in drawn if not needs_choices(each)]):
            raise Illegal("There are no questions to put just now.")
        question = await self._meet_one(
            visit, [q for q in fair if q.category == quiz.category] or fair
        )
        choices = arranged(question, lambda each: random.sample(each, len(each)))
        lettered = dict(zip(_LETTERS, choices, strict=False)) if question.wrong else {}
        until = self._clock.now() + _SECONDS_TO_ANSWER
        self.asked.count(visit)
        put = self._open[visit.id] = Put(quiz, question, lettered, visit.room, until)
        return put

    async def _meet_one(self, visit: Visit, questions: Sequence[Question]) -> Question:
        """Notes it as a game would, so that games put it off too."""
        account, by_id = visit.account, {question_id(each.stored()): each for each in questions}
        met = await self._store.questions_met([account.id]) if account else visit.questions_met
        least_met = min(by_id, key=lambda each: met[each])
        if account:
            await self._store.note_question_met(account.id, least_met)
        else:
            visit.meet_questions([least_met])
        return by_id[least_met]

    async def answer(self, visit: Visit, put: Put, typed: str) -> list[str]:
        """Judges it, and returns what is said. A vague answer has one more try."""
        chosen = put.chosen(typed)
        verdict = None if chosen else judge(put.question, typed)
        if verdict == VAGUE and not put.was_vague:
            self._open[visit.id] = put._replace(was_vague=True)
            return ["Nearly. Be more exact: `answer WORDS`."]
        if verdict == RIGHT or chosen == put.question.answer:
            said = [put.quiz.right, await self._award(visit)]
        else:
            said = [put.quiz.wrong, f"The answer was: {put.question.answer.replace('`', '')}"]
        self.forget(visit)
        return said

    async def _award(self, visit: Visit) -> str:
        if not (account := visit.account):
            return "That would be a house point, if you had a house: `register NAME`."
        if visit.program:
            return "That would be a house point, but a program earns none."
        today = await self._store.add_class_point(account.id, self._clock.timestamp(), POINTS_A_DAY)
        if today is None:
            return f"You have had today's {POINTS_A_DAY} points, so that one was for the glory."
        return (
            f"1 point to {account.house}! That is {today} of today's {POINTS_A_DAY}. See the `cup`."
        )

    def restore(self, visit: Visit, put: Put) -> None:
        self._open[visit.id] = put

    def forget(self, visit: Visit) -> None:
        self._open.pop(visit.id, None)
