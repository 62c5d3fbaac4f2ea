"""What one viewer knows of a quiz. It keeps no typed words, so no panel or state can show any."""

from collections.abc import Sequence

from hogwarts_mud.engine.events import Event, Seat, TurnBegan, Viewer
from hogwarts_mud.engine.view import View
from hogwarts_mud.games.quiz import events as e


class QuizView(View):
    def __init__(self, seats: int, viewer: Viewer) -> None:
        self.seat = viewer if isinstance(viewer, int) else None
        self.round, self.turn = 0, None
        self.questions = 0
        self.quizmaster: Seat | None = None
        self.asked: list[e.QuestionRead] = []
        self.totals: tuple[int | None, ...] = (0,) * seats
        self._clear()

    def _clear(self) -> None:
        self.asked_seats = len(self.totals)  # any more have come since the question was read
        self.choices: tuple[str, ...] = ()
        self.answer: str | None = None
        self.answers_in: set[Seat] = set()
        self.verdicts: dict[Seat, str] = {}
        self.points: tuple[int | None, ...] = ()

    @property
    def players(self) -> int:
        return len(self.totals) - bool(self.quizmaster)

    def apply(self, event: Event) -> None:
        match event:
            case e.QuizOpened():
                self.questions, self.quizmaster = event.questions, event.quizmaster
                seats = range(1, len(self.totals) + 1)
                self.totals = tuple(None if seat == event.quizmaster else 0 for seat in seats)
            case e.Joined():
                self.totals += (0,) * (event.seat - len(self.totals))
            case TurnBegan():
                self.round, self.turn = event.round, self.seat or event.seat  # it is everyone's
                self._clear()
            case e.QuestionRead():
                self.asked.append(event)
            case e.ChoicesRead():
                self.choices = event.choices
            case e.AnswerIn():
                self.answers_in.add(event.seat)
            case e.AnswerRevealed():
                self.answer = event.answer
            case e.Answered() | e.Overruled() if self.answer is not None:  # before, it was vague
                self.verdicts[event.seat] = event.verdict
            case e.Scored():
                self.points, self.totals = event.points, event.totals

    def presides(self, seat: Seat) -> bool:
        return seat == self.quizmaster

    def status(self) -> str:
        if self.answer is None:
            return "Waiting for the answers"
        return "Waiting for the quizmaster" if self.quizmaster else "The scores so far"

    def reportable(self) -> Sequence[str]:
        return [each.question for each in self.asked]
