"""Mystery at Hogwarts, put together for the engine.

`deduction` is imported where it is used, which is off the event loop, since numpy is slow to load.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from random import Random
from typing import Any, Self

from hogwarts_mud.engine.decision import Action, Ask, Rules
from hogwarts_mud.engine.events import Event, Viewer
from hogwarts_mud.engine.features import Advice, Advises, KeepsMarks, Review, Reviews, Teaches, Tip
from hogwarts_mud.engine.game import Game, SeatInfo
from hogwarts_mud.engine.record import LESSON, Opening
from hogwarts_mud.engine.voice import Voice
from hogwarts_mud.games.mystery import helping, json_view, marks
from hogwarts_mud.games.mystery.board import Board
from hogwarts_mud.games.mystery.bots import LEVELS, Bot
from hogwarts_mud.games.mystery.cards import Cards
from hogwarts_mud.games.mystery.events import KINDS, SEEN
from hogwarts_mud.games.mystery.files import check_materials, load_materials
from hogwarts_mud.games.mystery.helping import HELP
from hogwarts_mud.games.mystery.rules import MysteryRules
from hogwarts_mud.games.mystery.text import lesson
from hogwarts_mud.games.mystery.text.game_text import MysteryText
from hogwarts_mud.games.mystery.view import MysteryView
from hogwarts_mud.runtime.slices import Sliced
from hogwarts_mud.settings.files import SetupError


class Mystery(Game[MysteryView], Advises[MysteryView], KeepsMarks, Reviews, Teaches[MysteryView]):
    key = "mystery"
    title = "Mystery at Hogwarts"
    seats = range(2, 7)
    levels = LEVELS
    rules_version = 1
    events = KINDS
    slow_levels = ("hard",)
    adjustments = (HELP,)
    web_folder = Path(__file__).with_name("web")
    head_start = lesson.HEAD_START

    def __init__(self, materials: Mapping[str, Any]) -> None:
        super().__init__(materials)
        self.board = Board(materials["board"])
        self.cards = Cards(materials["cards"])
        self.text = MysteryText(self.board, self.cards)

    @classmethod
    def load(cls, world: Path, rooms: Mapping[str, str]) -> Self:
        return cls(load_materials(world / cls.key, rooms))

    def terms(self, seats: Sequence[SeatInfo]) -> dict[str, Any]:
        return helping.terms(seats)

    def check_imported(self, opening: Opening) -> None:
        check_materials(self.materials)
        if opening.terms.get(HELP.name, HELP.usual) not in HELP.values:
            raise SetupError("terms", "there is no such help")

    def components(self) -> dict[str, Any]:
        return json_view.components(self.board, self.cards)

    def state(self, view: MysteryView, voice: Voice) -> dict[str, Any]:
        return json_view.state(view, voice)

    def rules(self, opening: Opening) -> Rules:
        level = opening.terms.get(HELP.name, HELP.usual)
        return MysteryRules(self.board, self.cards, opening.seats, LESSON in opening.terms, level)

    def view(self, seats: int, viewer: Viewer) -> MysteryView:
        return MysteryView(self.board, self.cards, seats, viewer)

    def bot(self, level: str, view: MysteryView, ask: Ask, random: Random) -> Action:
        if level == "hard":
            from hogwarts_mud.games.mystery.deduction.strategy import best_action

            return best_action(view, ask)
        return Bot(level, view, random).choose(ask)

    def stand_in(
        self, level: str, view: MysteryView, ask: Ask, random: Random, rated: bool
    ) -> Action:
        """Unaided, it deduces nothing. If that game is rated, it never accuses either."""
        if view.help != SEEN:
            return self.bot(level, view, ask, random)
        return ask.default() if rated else self.bot("easy", view, ask, random)

    def stand_in_can_win(self, view: MysteryView, rated: bool) -> bool:
        return not (rated and view.help == SEEN)

    def tips(self, view: MysteryView, ask: Ask) -> Iterable[Tip]:
        return lesson.tips(view, ask)

    def advise(
        self, view: MysteryView, ask: Ask | None, voice: Voice, verb: str, rest: str, in_words: bool
    ) -> Sliced[Advice]:
        return helping.advise(view, ask, voice, verb, rest, in_words)

    def mark(self, voice: Voice, typed: str) -> tuple[dict[str, str], str]:
        return marks.mark(self.cards, voice, typed)

    def complete_mark(self, voice: Voice, typed: Sequence[str]) -> list[str]:
        return marks.complete(self.cards, voice, typed)

    def review(
        self,
        events: Sequence[Event],
        voice: Voice,
        pictures: bool,
        columns: int,
        unchosen: Collection[int] = (),
    ) -> Sliced[Review]:
        from hogwarts_mud.games.mystery.deduction.review import review

        new_view = partial(self.view, len(voice.names))
        return (yield from review(new_view, events, voice, pictures, columns, unchosen))
