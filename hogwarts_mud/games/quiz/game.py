"""Quiz night, put together for the engine."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from random import Random
from typing import Any, Self

from hogwarts_mud.engine.decision import Action, Ask, Rules
from hogwarts_mud.engine.events import ALL, Event, GameBegan, Seat, Viewer
from hogwarts_mud.engine.features import AsksQuestions, Tabulates
from hogwarts_mud.engine.game import Adjustment, SeatInfo
from hogwarts_mud.engine.record import Opening
from hogwarts_mud.engine.voice import Voice
from hogwarts_mud.games.quiz import asks
from hogwarts_mud.games.quiz.attempt import QuizAttempts
from hogwarts_mud.games.quiz.events import KINDS, QuestionDrawn, Scored
from hogwarts_mud.games.quiz.rules import BOTS, QuizRules
from hogwarts_mud.games.quiz.scoring import leaders, standings
from hogwarts_mud.games.quiz.text import QuizText
from hogwarts_mud.games.quiz.view import QuizView
from hogwarts_mud.games.quiz.wording import gained
from hogwarts_mud.questions.box import check_entries, read_box
from hogwarts_mud.questions.choices import lacks_choices
from hogwarts_mud.questions.question import Question
from hogwarts_mud.settings.files import SetupError
from hogwarts_mud.text.refusals import Illegal

QUESTIONS = Adjustment(
    "questions", [str(n) for n in range(1, 51)], "10", purpose="How many questions are asked."
)
QUIZMASTER = Adjustment(
    "quizmaster",
    ("off", "on"),
    "off",
    purpose="Player or quizmaster.",
    meanings={"off": "the host plays too", "on": "the host is the quizmaster"},
)
_PLACES_IN_STATE = 10


class Quiz(AsksQuestions[QuizView], Tabulates, QuizAttempts):
    key = "quiz"
    title = "Quiz Night"
    seats = range(1, 201)
    levels = tuple(BOTS)
    rules_version = 1
    events = KINDS
    adjustments = (QUIZMASTER, QUESTIONS)
    can_be_rated = False
    admits_latecomers = True
    all_at_once = True
    web_folder = Path(__file__).with_name("web")
    text = QuizText()

    @classmethod
    def load(cls, world: Path, rooms: Mapping[str, str]) -> Self:
        """It shares the built-in box, unless the operator's world has one for it."""
        folder = world / (cls.key if (world / cls.key).is_dir() else "trivia") / "questions"
        return cls({"pack": {"name": None, "entries": read_box(folder)}})

    @cached_property
    def _usable(self) -> list[int]:
        """The questions that do not refer to choices that they lack; or failing those, all."""
        questions = list(map(Question.restored, self.materials["pack"]["entries"]))
        whole = [number for number, each in enumerate(questions) if not lacks_choices(each)]
        return whole or list(range(len(questions)))

    def host_presides(self, options: Mapping[str, str]) -> bool:
        return options.get(QUIZMASTER.name) == "on"

    def terms(self, seats: Sequence[SeatInfo]) -> dict[str, Any]:
        options, master = seats[0].adjustments, None
        if self.host_presides(options):
            if len(seats) < 2:
                raise Illegal("A quizmaster needs someone to ask. Wait for a friend, or `addbot`.")
            master = next((n for n, seat in enumerate(seats, 1) if not seat.bot), None)
        questions = int(options.get(QUESTIONS.name, QUESTIONS.usual))
        return {"questions": questions, "quizmaster": master, "bots": [s.bot for s in seats]}

    def check_imported(self, opening: Opening) -> None:
        check_entries(self.materials["pack"]["entries"])
        terms, masters = opening.terms, (None, *range(1, opening.seats + 1))
        if str(terms["questions"]) not in QUESTIONS.values or terms["quizmaster"] not in masters:
            raise SetupError("terms", "no table has these")

    @classmethod
    def pile_of(cls, entry: Any) -> str:
        return ""

    def questions_in(self, events: Iterable[Event]) -> list[int]:
        return [self.question_ids[e.number] for e in events if isinstance(e, QuestionDrawn)]

    def state(self, view: QuizView, voice: Voice) -> dict[str, Any]:
        asked = view.asked[-1] if view.asked else None
        return {
            "questions": view.questions,
            "quizmaster": view.quizmaster,
            "players": view.players,
            "question": asked
            and {
                "number": view.round,
                "category": asked.category,
                "text": asked.question,
                "choices": list(view.choices),
                "players": view.asked_seats - bool(view.quizmaster),
                "answer": view.answer,
            },
            "answers_in": sorted(view.answers_in),
            "verdicts": [{"seat": seat, "verdict": each} for seat, each in view.verdicts.items()],
            "scores": [
                each._asdict() | {"points": gained(view.points, each.seat)}
                for each in leaders(view.totals, _PLACES_IN_STATE, view.seat)
            ],
        }

    def results(
        self, events: Sequence[Event], names: Mapping[Seat, str], members: Mapping[Seat, str]
    ) -> list[list[str | int]]:
        """It has only the questions that have closed. A cell is empty if no answer was given."""
        view, marks = QuizView(0, ALL), {}
        for event in events:
            if isinstance(event, GameBegan):
                view = QuizView(event.seats, ALL)
            view.apply(event)
            if isinstance(event, Scored):
                marks[view.round] = {seat: gained(event.points, seat) for seat in view.verdicts}
        rows: list[list[str | int]] = [
            ["place", "name", "score", "right", "members", *(f"q{n}" for n in marks)]
        ]
        totals = view.totals + (0,) * (len(names) - len(view.totals))  # and the latest comers
        for place, seat, total in standings(totals).values():
            cells: list[str | int] = [each.get(seat, "") for each in marks.values()]
            rows.append([place, names[seat], total, sum(map(bool, cells)), members[seat], *cells])
        return rows

    def rules(self, opening: Opening) -> Rules:
        return QuizRules(self.materials["pack"]["entries"], self._usable, opening)

    def view(self, seats: int, viewer: Viewer) -> QuizView:
        return QuizView(seats, viewer)

    def bot(self, level: str, view: QuizView, ask: Ask, random: Random) -> Action:
        match ask:
            case asks.Answer(knows=True) | asks.Pick(knows=True):
                return asks.RECALL
            case asks.Answer(has_choices=True):
                return asks.CHOICES
            case asks.Pick():
                return Action("pick", (random.choice(ask.choices),))
        return ask.default()

    def stand_in(self, level: str, view: QuizView, ask: Ask, random: Random, rated: bool) -> Action:
        """Nobody is given points for being away."""
        return ask.default()
