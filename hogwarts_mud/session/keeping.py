"""What a session has its link keep, so that it can carry on in another process.

Each entry is JSON. A new field needs a default, and any other change needs a new version.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from hogwarts_mud.app.app import App
from hogwarts_mud.app.resuming import Questions, Standing
from hogwarts_mud.replay.player import Bookmark
from hogwarts_mud.runtime.portable import Moment, dump, load
from hogwarts_mud.session.lines import Unrun
from hogwarts_mud.tables.places import Told

Keep: TypeAlias = Callable[[str, bytes], None]
_VISIT, _CURSOR, _REST = "visit", "cursor", "rest"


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


class Kept(NamedTuple):
    visit: KeptVisit
    cursor: Cursor
    rest: Rest | None

    @staticmethod
    def read(entries: Mapping[str, bytes], app: App) -> "Kept | None":
        visit = load(KeptVisit, entries.get(_VISIT), games=app.games)
        cursor = load(Cursor, entries.get(_CURSOR))
        rest = load(Rest, entries.get(_REST), app.clock.now())
        return Kept(visit, cursor, rest) if visit and cursor else None


class Keeper:
    """Sends a link only the entries that have changed."""

    def __init__(self, keep: Keep, entries: Mapping[str, bytes]) -> None:
        self._keep = keep
        self._sent = {name: entries.get(name) for name in (_VISIT, _CURSOR)}
        if entries.get(_REST):
            keep(_REST, b"")  # or a crash would have its lines run twice

    def keep(self, data: KeptVisit | Cursor) -> None:
        name, value = _CURSOR if isinstance(data, Cursor) else _VISIT, dump(data)
        if value != self._sent[name]:
            self._sent[name] = value
            self._keep(name, value)

    def keep_rest(self, rest: Rest, now: float) -> None:
        self._keep(_REST, dump(rest, now))
