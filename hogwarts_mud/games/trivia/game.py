"""The trivia game, put together for the engine."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import Any, Self

from hogwarts_mud.engine.decision import Action, Ask, Rules
from hogwarts_mud.engine.events import Event, Viewer
from hogwarts_mud.engine.game import Game, Intent, Offer, Sitter
from hogwarts_mud.engine.record import Opening
from hogwarts_mud.engine.voice import Narration, Voice
from hogwarts_mud.games.trivia import bots, commands, manual, offers, panel, reports, terms, wording
from hogwarts_mud.games.trivia.board import Board
from hogwarts_mud.games.trivia.box import Box, category_of
from hogwarts_mud.games.trivia.cards import Cards
from hogwarts_mud.games.trivia.events import KINDS, QuestionDrawn
from hogwarts_mud.games.trivia.files import load_components
from hogwarts_mud.games.trivia.rules.turn import TriviaRules
from hogwarts_mud.games.trivia.view import TriviaView
from hogwarts_mud.questions.question import Question
from hogwarts_mud.text.style import Line, Row

_REPORTS = {"hand": reports.hand, "notes": reports.notes, "look": reports.look}


class Trivia(Game[TriviaView]):
    key = "trivia"
    title = "Sorcerer's Stone Trivia"
    seats = range(2, 7)
    levels = bots.LEVELS
    rules_version = 1
    events = KINDS
    verbs = commands.VERBS
    rulebook = manual.RULES
    briefing = manual.BRIEFING
    adjustments = (terms.CHARMS, terms.FINAL)
    takes_packs = True

    def __init__(self, components: Mapping[str, Any]) -> None:
        super().__init__(components)
        self.board = Board(components["board"])
        self.cards = Cards(components["cards"])
        self._box = Box(components["pack"]["entries"])

    @classmethod
    def load(cls, world: Path, rooms: Mapping[str, str]) -> Self:
        return cls(load_components(world / cls.key))

    def terms(self, sitters: Sequence[Sitter]) -> dict[str, Any]:
        return terms.terms(sitters)

    @classmethod
    def pile_of(cls, entry: Any) -> str:
        return category_of(Question.restored(entry)) or ""

    def questions_in(self, events: Iterable[Event]) -> list[int]:
        return [self.question_ids[e.number] for e in events if isinstance(e, QuestionDrawn)]

    def rules(self, opening: Opening) -> Rules:
        return TriviaRules(self.board, self.cards, self._box, opening)

    def view(self, seats: int, viewer: Viewer) -> TriviaView:
        return TriviaView(self.board, self.cards, seats, viewer)

    def bot(self, level: str, view: TriviaView, ask: Ask, random: Random) -> Action:
        return bots.choose(view, ask, random)

    def narrate(self, event: Event, voice: Voice) -> Narration:
        return wording.narrate(self.board, self.cards, event, voice)

    def offer(self, view: TriviaView, ask: Ask, voice: Voice) -> Offer:
        return offers.offer(view, ask, voice)

    def read(self, view: TriviaView, ask: Ask, voice: Voice, verb: str, rest: str) -> Intent:
        return commands.read(view, ask, voice, verb, rest)

    def complete(self, view: TriviaView, ask: Ask, voice: Voice, typed: Sequence[str]) -> list[str]:
        return commands.complete(view, ask, voice, typed)

    def report(self, view: TriviaView, ask: Ask | None, voice: Voice, topic: str) -> list[Line]:
        return reports.reach(view, ask) if topic == "reach" else _REPORTS[topic](view, voice)

    def picture(self, view: TriviaView, ask: Ask | None) -> list[Line]:
        return panel.board_with_key(view, ask)

    def panel(self, view: TriviaView, ask: Ask | None, voice: Voice, columns: int) -> list[Row]:
        return panel.panel(view, ask, voice, columns)
