"""The Case, put together for the engine."""

from collections.abc import Mapping, Sequence
from importlib import import_module
from pathlib import Path
from random import Random
from typing import Any, Self

from hogwarts_mud.engine.decision import Action, Ask, Rules
from hogwarts_mud.engine.events import Event, Viewer
from hogwarts_mud.engine.features import Attempt, KeepsMarks, ReportsAttempts
from hogwarts_mud.engine.game import Adjustment, Game, SeatInfo
from hogwarts_mud.engine.record import DAILY, Opening
from hogwarts_mud.engine.voice import Voice
from hogwarts_mud.games.case import json_view
from hogwarts_mud.games.case.events import KINDS
from hogwarts_mud.games.case.evidence import RIVALS
from hogwarts_mud.games.case.levels import LEVELS
from hogwarts_mud.games.case.rules import CaseRules
from hogwarts_mud.games.case.solver import Solver
from hogwarts_mud.games.case.text import CaseText
from hogwarts_mud.games.case.view import CaseView
from hogwarts_mud.games.mystery import marks
from hogwarts_mud.games.mystery.cards import PILES, Cards
from hogwarts_mud.games.mystery.files import check_materials, load_materials
from hogwarts_mud.settings.files import SetupError

LEVEL = Adjustment("level", tuple(map(str, LEVELS)), "1", purpose="How hard the case is.")


class Case(Game[CaseView], KeepsMarks, ReportsAttempts):
    key = "case"
    title = "The Case"
    seats = range(1, 2)
    levels = ("normal",)
    rules_version = 1
    events = KINDS
    adjustments = (LEVEL,)
    can_be_rated = False
    is_solo = True
    uses_files_of = "mystery"
    web_folder = Path(__file__).with_name("web")

    def __init__(self, materials: Mapping[str, Any]) -> None:
        super().__init__(materials)
        self.cards = Cards(materials["cards"])
        self.text = CaseText(self.cards)

    @classmethod
    def load(cls, world: Path, rooms: Mapping[str, str]) -> Self:
        return cls(load_materials(world / cls.uses_files_of, rooms))

    def warm_up(self) -> None:
        import_module("hogwarts_mud.games.mystery.deduction.counting")

    def terms(self, seats: Sequence[SeatInfo]) -> dict[str, Any]:
        return {LEVEL.name: int(seats[0].adjustments.get(LEVEL.name, LEVEL.usual))}

    def check_imported(self, opening: Opening) -> None:
        check_materials(self.materials)
        if opening.terms.get(LEVEL.name) not in list(LEVELS):
            raise SetupError("terms", "there is no such level")

    def components(self) -> dict[str, Any]:
        return json_view.components(self.cards)

    def state(self, view: CaseView, voice: Voice) -> dict[str, Any]:
        return json_view.state(view, voice)

    def rules(self, opening: Opening) -> Rules:
        return CaseRules(self.cards, opening.terms[LEVEL.name], DAILY in opening.terms)

    def view(self, seats: int, viewer: Viewer) -> CaseView:
        return CaseView(self.cards)

    def bot(self, level: str, view: CaseView, ask: Ask, random: Random) -> Action:
        """For `simulate`, since no table has a seat for one."""
        return Action("accuse", tuple(self.cards.ids(Solver(self.cards, view.evidence).answer)))

    def stand_in(self, level: str, view: CaseView, ask: Ask, random: Random, rated: bool) -> Action:
        return ask.default()

    def stand_in_can_win(self, view: CaseView, rated: bool) -> bool:
        return False

    def mark(self, voice: Voice, typed: str) -> tuple[dict[str, str], str]:
        return marks.mark(self.cards, voice._replace(names=RIVALS), typed)

    def complete_mark(self, voice: Voice, typed: Sequence[str]) -> list[str]:
        return marks.complete(self.cards, voice._replace(names=RIVALS), typed)

    def attempt(self, events: Sequence[Event]) -> Attempt:
        view = CaseView(self.cards)
        for event in events:
            view.apply(event)
        right = tuple(card in view.accused for card in view.solution) or (False,) * len(PILES)
        words = "solved" if view.solved else f"{sum(right)} of {len(right)} cards right"
        return Attempt(view.solved, sum(right), words, right, bool(view.accused))
