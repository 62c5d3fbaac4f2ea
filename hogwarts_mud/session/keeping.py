"""What a session has its link keep, so that it can carry on in another process.

Each entry is JSON. A new field needs a default, and any other change needs a new version.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, TypeAlias

from hogwarts_mud.app.app import App
from hogwarts_mud.app.resuming import Questions, Standing
from hogwarts_mud.replay.player import Bookmark
from hogwarts_mud.runtime.portable import Moment, dump, load
from hogwarts_mud.session.journeys import Journeys
from hogwarts_mud.session.lines import Unrun
from hogwarts_mud.tables.places import Told

Keep: TypeAlias = Callable[[str, bytes], None]
_VISIT, _CURSOR, _REST, _PASSING = "visit", "cursor", "rest", "passing"


@dataclass
class KeptVisit:
    version: Literal[1]
    standing: Standing
    input_ended: bool


@dataclass
class Cursor:
    """All that changes with each move."""

    told: Told
    replay: Bookmark | None
    in_a_password: bool


@dataclass
class Rest:
    """What is added at a planned handover."""

    version: Literal[1]
    questions: Questions
    lines: Unrun
    heard_at: Moment
    left_table: int | None = None  # for another node's, which its first line is to take it to


@dataclass
class Passing:
    """What is added by a node that hands a session on without having carried it on."""

    journeys: Journeys = field(default_factory=Journeys)
    unread: list[str | None] = field(default_factory=list)  # input, as its client spells it


class Kept(NamedTuple):
    visit: KeptVisit
    cursor: Cursor
    rest: Rest | None
    passing: Passing

    @staticmethod
    def read(entries: Mapping[str, bytes], app: App) -> "Kept | None":
        visit = load(KeptVisit, entries.get(_VISIT), games=app.games)
        cursor = load(Cursor, entries.get(_CURSOR))
        rest = load(Rest, entries.get(_REST), app.clock.now())
        passing = load(Passing, entries.get(_PASSING), app.clock.now()) or Passing()
        if visit and cursor and rest and rest.left_table:
            visit.standing, cursor.told = replace(visit.standing, place=None), Told()
            rest.questions = replace(rest.questions, at_the_table=None)
        return Kept(visit, cursor, rest, passing) if visit and cursor else None


class Keeper:
    """Sends a link only the entries that have changed."""

    def __init__(self, keep: Keep, entries: Mapping[str, bytes]) -> None:
        self._keep = keep
        self._sent = {name: entries.get(name) for name in (_VISIT, _CURSOR)}
        for name in (_REST, _PASSING):
            if entries.get(name):
                keep(name, b"")  # or a crash would have its lines run twice

    def keep(self, data: KeptVisit | Cursor) -> None:
        name, value = _CURSOR if isinstance(data, Cursor) else _VISIT, dump(data)
        if value != self._sent[name]:
            self._sent[name] = value
            self._keep(name, value)

    def pass_on(self, entries: Mapping[str, bytes], passing: Passing, now: float) -> None:
        """Leaves the entries as this node found them."""
        for name, value in entries.items():
            self._keep(name, value)
        self._keep(_PASSING, dump(passing, now))

    def keep_rest(self, rest: Rest, now: float) -> None:
        self._keep(_REST, dump(rest, now))
