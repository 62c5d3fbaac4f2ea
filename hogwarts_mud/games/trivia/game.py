"""The trivia game, put together for the engine."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import Any, Self

from hogwarts_mud.engine.decision import Action, Ask, Rules
from hogwarts_mud.engine.events import Event, Viewer
from hogwarts_mud.engine.features import AsksQuestions, Teaches, Tip
from hogwarts_mud.engine.game import SeatInfo
from hogwarts_mud.engine.record import LESSON, Opening
from hogwarts_mud.engine.voice import Voice
from hogwarts_mud.games.trivia import bots, json_view, terms
from hogwarts_mud.games.trivia.board import Board
from hogwarts_mud.games.trivia.box import Box, category_of
from hogwarts_mud.games.trivia.cards import Cards
from hogwarts_mud.games.trivia.events import KINDS, QuestionDrawn
from hogwarts_mud.games.trivia.files import check_materials, load_materials
from hogwarts_mud.games.trivia.rules.lesson import LessonRules
from hogwarts_mud.games.trivia.rules.turn import TriviaRules
from hogwarts_mud.games.trivia.text import lesson
from hogwarts_mud.games.trivia.text.game_text import TriviaText
from hogwarts_mud.games.trivia.view import TriviaView
from hogwarts_mud.questions.question import Question


class Trivia(AsksQuestions[TriviaView], Teaches[TriviaView]):
    key = "trivia"
    title = "Sorcerer's Stone Trivia"
    seats = range(2, 7)
    levels = bots.LEVELS
    rules_version = 1
    events = KINDS
    adjustments = (terms.CHARMS, terms.FINAL)
    web_folder = Path(__file__).with_name("web")

    def __init__(self, materials: Mapping[str, Any]) -> None:
        super().__init__(materials)
        self.board = Board(materials["board"])
        self.cards = Cards(materials["cards"])
        self._box = Box(materials["pack"]["entries"])
        self.text = TriviaText(self.board, self.cards)

    @classmethod
    def load(cls, world: Path, rooms: Mapping[str, str]) -> Self:
        return cls(load_materials(world / cls.key))

    def terms(self, seats: Sequence[SeatInfo]) -> dict[str, Any]:
        return terms.terms(seats)

    def exported_terms(self, agreed: Mapping[str, Any], set_up: Sequence[Event]) -> dict[str, Any]:
        return terms.without_birthdays(agreed, set_up)

    def check_imported(self, opening: Opening) -> None:
        check_materials(self.materials)
        terms.check(opening)

    @classmethod
    def pile_of(cls, entry: Any) -> str:
        return category_of(Question.restored(entry)) or ""

    def questions_in(self, events: Iterable[Event]) -> list[int]:
        return [self.question_ids[e.number] for e in events if isinstance(e, QuestionDrawn)]

    def components(self) -> dict[str, Any]:
        return json_view.components(self.board, self.cards)

    def state(self, view: TriviaView, voice: Voice) -> dict[str, Any]:
        return json_view.state(view)

    def rules(self, opening: Opening) -> Rules:
        rules = LessonRules if LESSON in opening.terms else TriviaRules
        return rules(self.board, self.cards, self._box, opening)

    def view(self, seats: int, viewer: Viewer) -> TriviaView:
        return TriviaView(self.board, self.cards, seats, viewer)

    def tips(self, view: TriviaView, ask: Ask) -> Iterable[Tip]:
        return lesson.tips(view, ask)

    def bot(self, level: str, view: TriviaView, ask: Ask, random: Random) -> Action:
        return bots.choose(view, ask, random)
