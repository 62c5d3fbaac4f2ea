"""Side answers: each person may answer another seat's question in secret, for a point."""

from collections.abc import Callable, Mapping

from hogwarts_mud.engine.decision import Action, SideQuestion, Steps
from hogwarts_mud.engine.events import EVERYONE, NOBODY, Event, Seat, TurnBegan
from hogwarts_mud.games.trivia import asks
from hogwarts_mud.games.trivia import events as e
from hogwarts_mud.questions.judge.verdict import RIGHT, WRONG, judge
from hogwarts_mud.questions.question import Question


class SideAnswers:
    """They are taken until the first real answer is heard, since even a wrong one is a hint."""

    def __init__(
        self, questions: Callable[[int], Question], levels: Mapping[Seat, str | None]
    ) -> None:
        self._questions = questions
        self._people = {seat for seat, level in levels.items() if level is None}
        self._questions_read = self._number = 0
        self._choices: tuple[str, ...] = ()
        self._may_answer: set[Seat] = set()
        self._is_right: dict[Seat, bool] = {}

    def apply(self, event: Event) -> None:
        match event:
            case e.QuestionDrawn():
                self._number = event.number
            case e.QuestionRead():
                self._questions_read += 1
                self._may_answer, self._is_right = self._people - {event.seat}, {}
                self._choices = ()
            case e.ChoicesRead():
                self._choices = event.choices
            case e.SideAnswered():
                self._may_answer.discard(event.seat)
                self._is_right[event.seat] = event.right
            case e.HermioneCalled():
                self._may_answer.discard(event.seat)
            case e.Answered() | TurnBegan():
                self._may_answer.clear()

    def question(self) -> SideQuestion | None:
        if not self._may_answer:
            return None
        each = dict.fromkeys(sorted(self._may_answer), asks.SideAnswer(self._choices))
        return SideQuestion(self._questions_read, each, self._judge, _side_answered)

    def mark(self) -> Steps:
        if given := sorted(self._is_right):
            right = tuple(seat for seat in given if self._is_right[seat])
            wrong = tuple(seat for seat in given if seat not in right)
            yield e.SideAnswersMarked(right, wrong, audience=EVERYONE)

    def _judge(self, action: Action) -> str:
        question, typed = self._questions(self._number), action.args[0]
        if action.verb == "pick":
            return RIGHT if typed == question.answer else WRONG
        return judge(question, typed)


def _side_answered(seat: Seat, verdict: str) -> e.SideAnswered:
    # A vague answer is wrong: asking again would tell the seat that it was close.
    return e.SideAnswered(seat, verdict == RIGHT, audience=NOBODY)
