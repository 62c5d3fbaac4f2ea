"""The questions that professors put, and the house points that they give."""

from collections.abc import Sequence
from typing import NamedTuple

from hogwarts_mud.castle.lore import Quiz
from hogwarts_mud.questions.choices import needs_choices
from hogwarts_mud.questions.judge.verdict import RIGHT, VAGUE, judge
from hogwarts_mud.questions.question import Question
from hogwarts_mud.runtime.clock import Clock
from hogwarts_mud.store.store import Store
from hogwarts_mud.text.refusals import Illegal
from hogwarts_mud.text.style import counted
from hogwarts_mud.visits.throttle import VisitThrottle
from hogwarts_mud.visits.visit import Visit

POINTS_A_DAY = 5
_MOST_QUESTIONS, _IN_SECONDS = 10, 600
_SECONDS_TO_ANSWER = 180


class Put(NamedTuple):
    quiz: Quiz
    question: Question
    room: str
    until: float
    was_vague: bool = False


class Quizzing:
    def __init__(self, store: Store, clock: Clock) -> None:
        self._store, self._clock = store, clock
        self._asked = VisitThrottle(_MOST_QUESTIONS, _IN_SECONDS, clock)
        self._open: dict[int, Put] = {}  # by visit

    def waiting_for(self, visit: Visit) -> Put | None:
        """Their question, until they leave the room or its time is up."""
        put = self._open.get(visit.id)
        return put if put and put.room == visit.room and self._clock.now() < put.until else None

    def is_right(self, visit: Visit, typed: str) -> bool:
        put = self.waiting_for(visit)
        return put is not None and judge(put.question, typed) == RIGHT

    def put(self, visit: Visit, quiz: Quiz, drawn: Sequence[Question]) -> Question:
        """Puts one of those drawn, unless a question is waiting here already."""
        if put := self.waiting_for(visit):
            return put.question
        if minutes := self._asked.minutes_to_wait(visit):
            raise Illegal(f"That is enough questions for now. Wait {counted(minutes, 'minute')}.")
        if not (fair := [each for each in drawn if not needs_choices(each)]):
            raise Illegal("There are no questions to put just now.")
        question = next((each for each in fair if each.category == quiz.category), fair[0])
        self._asked.count(visit)
        self._open[visit.id] = Put(
            quiz, question, visit.room, self._clock.now() + _SECONDS_TO_ANSWER
        )
        return question

    async def answer(self, visit: Visit, put: Put, typed: str) -> list[str]:
        """Judges it, and returns what is said. A vague answer has one more try."""
        verdict = judge(put.question, typed)
        if verdict == VAGUE and not put.was_vague:
            self._open[visit.id] = put._replace(was_vague=True)
            return ["Nearly. Be more exact: `answer WORDS`."]
        if verdict == RIGHT:
            said = [put.quiz.right, await self._award(visit)]
        else:
            said = [put.quiz.wrong, f"The answer was: {put.question.answer.replace('`', '')}"]
        self.forget(visit)
        return said

    async def _award(self, visit: Visit) -> str:
        if not (account := visit.account):
            return "That would be a house point, if you had a house: `register NAME`."
        today = await self._store.add_class_point(account.id, self._clock.timestamp(), POINTS_A_DAY)
        if today is None:
            return f"You have had today's {POINTS_A_DAY} points, so that one was for the glory."
        return (
            f"1 point to {account.house}! That is {today} of today's {POINTS_A_DAY}. See the `cup`."
        )

    def forget(self, visit: Visit) -> None:
        self._open.pop(visit.id, None)
