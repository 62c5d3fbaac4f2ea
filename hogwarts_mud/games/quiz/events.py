"""What can happen in a quiz. Typed words go only to their own seat and to the quizmaster."""

from dataclasses import dataclass, replace
from typing import Self

from hogwarts_mud.engine.events import HIDDEN_WORDS, Event, Seat, kinds


@dataclass(frozen=True)
class QuizOpened(Event):
    kind = "quiz_opened"
    questions: int
    quizmaster: Seat | None


@dataclass(frozen=True)
class Joined(Event):
    """A latecomer. The other players find them on the next scoreboard."""

    kind = "joined"
    rare = True
    seat: Seat


@dataclass(frozen=True)
class QuestionDrawn(Event):
    """Seen by nobody."""

    kind = "question_drawn"
    number: int  # in the box
    answer: str


@dataclass(frozen=True)
class QuestionRead(Event):
    kind = "question_read"
    number: int  # from 1
    category: str | None
    question: str


@dataclass(frozen=True)
class ChoicesRead(Event):
    """To a seat that asked for them, or to everyone if the question needs them."""

    kind = "choices_read"
    number: int
    choices: tuple[str, ...]


@dataclass(frozen=True)
class AnswerIn(Event):
    """The seat has answered or passed. Its verdict waits until the question closes."""

    kind = "answer_in"
    seat: Seat
    passed: bool


@dataclass(frozen=True)
class AnswerRevealed(Event):
    kind = "answer_revealed"
    number: int
    answer: str


@dataclass(frozen=True)
class Answered(Event):
    kind = "answered"
    seat: Seat
    typed: str
    verdict: str
    picked: bool  # from the choices
    millis: int

    @property
    def typed_by(self) -> Seat | None:
        return None if self.picked else self.seat

    def without_typed_words(self) -> Self:
        return replace(self, typed=HIDDEN_WORDS)


@dataclass(frozen=True)
class Overruled(Event):
    kind = "overruled"
    rare = True
    seat: Seat
    verdict: str


@dataclass(frozen=True)
class Scored(Event):
    """The scoreboard, with None for the quizmaster. It comes again after an overruling."""

    kind = "scored"
    points: tuple[int | None, ...]  # for this question, by seat
    totals: tuple[int | None, ...]


KINDS = kinds(__name__)
