"""What a game must supply. `features.py` has what it may supply besides."""

import hashlib
import json
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from random import Random
from types import MappingProxyType
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeAlias

from hogwarts_mud.engine.decision import Action, Ask, Rules
from hogwarts_mud.engine.events import Event, Viewer
from hogwarts_mud.engine.record import Opening
from hogwarts_mud.engine.text import GameText
from hogwarts_mud.engine.view import V
from hogwarts_mud.engine.voice import Voice
from hogwarts_mud.text.style import plain


class Adjustment(NamedTuple):
    """A table's option, as in `charms=5`."""

    name: str
    values: Sequence[str]
    usual: str
    per_seat: bool = False
    when_rated: str = ""  # the default, and the only value, of a rated game, if not `usual`
    when_alone: str = ""  # the default for one person among bots, if not `usual`
    purpose: str = ""  # a short sentence, for Tab's menu
    # Each value in plain words. An option that has these is shown at a table that is gathering.
    meanings: Mapping[str, str] = MappingProxyType({})

    def default(self, rated: bool, alone: bool = False) -> str:
        return (self.when_rated if rated else self.when_alone if alone else "") or self.usual


class SeatInfo(NamedTuple):
    """What a game may know of a seat before it begins."""

    bot: str | None  # its level
    adjustments: Mapping[str, str]  # those that were set
    birthdays: Sequence[tuple[int, int]] = ()  # month and day, for those who have set one


class Game(ABC, Generic[V]):
    """All but `rules` work from a view, and so cannot leak a secret."""

    key: ClassVar[str]  # the word that commands use for it
    title: ClassVar[str]
    seats: ClassVar[range]
    levels: ClassVar[tuple[str, ...]]  # of its bots, the weakest first
    rules_version: ClassVar[int]  # raise it when a stored game would no longer play the same
    events: ClassVar[Mapping[str, type[Event]]]
    adjustments: ClassVar[Sequence[Adjustment]] = ()
    can_be_rated: ClassVar[bool] = True
    is_solo: ClassVar[bool] = False  # for one person, with no points, and in no list of games
    uses_files_of: ClassVar[str] = ""  # the game whose folder in the world it reads, if not its own
    admits_latecomers: ClassVar[bool] = False  # if so, its rules have `admit`
    all_at_once: ClassVar[bool] = False  # each round is a question for all, so its clock is public
    slow_levels: ClassVar[tuple[str, ...]] = ()  # bots that think off the event loop
    web_folder: ClassVar[Path | None] = None  # with its board for the browser, as board.js
    text: GameText[V]

    def __init__(self, materials: Mapping[str, Any]) -> None:
        """`materials` is JSON, stored with every game: boards, decks, and any answers."""
        self.materials = materials

    @classmethod
    def load(cls, world: Path, rooms: Mapping[str, str]) -> Self:
        """Reads and checks the game's files, if any. `rooms` has the castle's room names, by id."""
        return cls({})

    @cached_property
    def materials_json(self) -> str:
        return json.dumps(self.materials, separators=(",", ":"))

    @cached_property
    def materials_hash(self) -> str:
        return hashlib.sha256(self.materials_json.encode()).hexdigest()

    def warm_up(self) -> None:
        """Loads what a solo game's rules are slow to load. It is called off the event loop."""
        return

    def host_presides(self, options: Mapping[str, str]) -> bool:
        """Whether the host will run the game and not play, so that nobody may share their seat."""
        return False

    def terms(self, seats: Sequence[SeatInfo]) -> dict[str, Any]:
        """What the rules need to know of the table, as JSON. Illegal if it cannot be played so."""
        return {}

    def exported_terms(self, agreed: Mapping[str, Any], set_up: Sequence[Event]) -> dict[str, Any]:
        """The terms for an export, whose BIRTHDAYS tell no more than the first events did."""
        return dict(agreed)

    def check_imported(self, opening: Opening) -> None:
        """Raises SetupError for materials or terms, from a stranger's file, that no table has."""
        return

    def components(self) -> dict[str, Any]:
        """The board and cards as JSON, for programs. Everyone is sent it, so it has no secret."""
        return {}

    def state(self, view: V, voice: Voice) -> dict[str, Any]:
        """What the panel shows, as JSON, for programs. By default, the lines of `look`.

        It shares nothing mutable with the view, and has no words that another player typed.
        """
        return {"look": [plain(row) for row in self.text.report(view, None, voice, "look")]}

    @abstractmethod
    def rules(self, opening: Opening) -> Rules: ...

    @abstractmethod
    def view(self, seats: int, viewer: Viewer) -> V: ...

    @abstractmethod
    def bot(self, level: str, view: V, ask: Ask, random: Random) -> Action: ...

    def stand_in(self, level: str, view: V, ask: Ask, random: Random, rated: bool) -> Action:
        """What `auto` or a stand-in plays for a person. By default, what a bot would."""
        return self.bot(level, view, ask, random)

    def stand_in_can_win(self, view: V, rated: bool) -> bool:
        """If not, a game with only stand-ins left in it is soon ended, with no winner."""
        return True


AnyGame: TypeAlias = Game[Any]


def for_company(games: Mapping[str, AnyGame]) -> dict[str, AnyGame]:
    """The games that can be hosted, and that have standings."""
    return {key: game for key, game in games.items() if not game.is_solo}
