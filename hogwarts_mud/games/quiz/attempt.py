"""How a lone player did at a quiz."""

from collections.abc import Sequence

from hogwarts_mud.engine.events import Event
from hogwarts_mud.engine.features import Attempt, ReportsAttempts
from hogwarts_mud.games.quiz.events import AnswerIn, QuizOpened, Scored


class QuizAttempts(ReportsAttempts):
    def attempt(self, events: Sequence[Event]) -> Attempt:
        """It is solved if half are right. A question that was never reached is wrong."""
        questions = next(each.questions for each in events if isinstance(each, QuizOpened))
        points = [each.points[0] or 0 for each in events if isinstance(each, Scored)]
        marks = (*map(bool, points), *[False] * (questions - len(points)))
        right, score = sum(marks), sum(points)
        words = f"{right} of {questions} right, score {score}"
        answered = any(isinstance(each, AnswerIn) and not each.passed for each in events)
        return Attempt(2 * right >= questions, score, words, marks, answered)
