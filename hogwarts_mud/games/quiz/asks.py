"""What a player or the quizmaster can be asked, and what is legal for each."""

from dataclasses import dataclass

from hogwarts_mud.engine.decision import PASS, Action, Ask
from hogwarts_mud.engine.events import Seat
from hogwarts_mud.questions.question import LONGEST_ANSWER
from hogwarts_mud.text.refusals import Illegal

CHOICES, REVEAL, PROCEED = Action("choices"), Action("reveal"), Action("proceed")
RECALL = Action("recall")  # a bot gives the answer that the rules say it knows


def bare(action: Action) -> Action:
    """Without its verdict and its time."""
    return Action(action.verb, action.args)


@dataclass(frozen=True)
class Answer(Ask):
    """A question, without its choices."""

    kind = "answer"
    timed = True
    pauses = 3
    has_choices: bool
    knows: bool = False  # only ever true for a bot
    again: bool = False  # the first answer was vague

    def check(self, action: Action) -> None:
        if action.verb == "answer" and len(action.args) == 1:
            if len(action.args[0]) > LONGEST_ANSWER:
                raise Illegal(f"An answer has at most {LONGEST_ANSWER} characters.")
        elif bare(action) == CHOICES:
            if not self.has_choices:
                raise Illegal("There are no choices to be had. Type your answer, or `pass`.")
        elif bare(action) not in (PASS, RECALL if self.knows else PASS):
            raise Illegal("A question is waiting. Type your answer, or `pass`.")

    def default(self) -> Action:
        return PASS


@dataclass(frozen=True)
class Pick(Ask):
    """A question, with its choices."""

    kind = "pick"
    timed = True
    pauses = 2
    choices: tuple[str, ...]
    knows: bool = False

    def check(self, action: Action) -> None:
        picks = [Action("pick", (each,)) for each in self.choices]
        if bare(action) not in (*picks, PASS, RECALL if self.knows else PASS):
            raise Illegal("The choices have been read, so `answer` with one of them, or `pass`.")

    def default(self) -> Action:
        return PASS


@dataclass(frozen=True)
class MayReveal(Ask):
    """For the quizmaster, while the others answer."""

    kind = "reveal"
    stays_open = True

    def check(self, action: Action) -> None:
        if bare(action) not in (REVEAL, PASS):
            raise Illegal("You are the quizmaster. Wait for the answers, or `reveal` the key now.")

    def default(self) -> Action:
        return PASS


@dataclass(frozen=True)
class Proceed(Ask):
    """For the quizmaster, at the scoreboard."""

    kind = "proceed"
    pauses = 6
    typists: tuple[Seat, ...]  # the seats whose answers the judge marked
    settled: tuple[Seat, ...] = ()  # but for these, which have been overruled twice

    def check(self, action: Action) -> None:
        if action.verb == "overrule":
            if action.args in [(str(seat),) for seat in self.settled]:
                raise Illegal("That answer has been overruled twice, so its verdict stands.")
            if action.args not in [(str(seat),) for seat in self.typists]:
                raise Illegal("Only an answer that was typed can be overruled.")
        elif bare(action) != PROCEED:
            raise Illegal("The question has closed. `proceed`, or `overrule NAME`.")

    def default(self) -> Action:
        return PROCEED
