"""What a page is sent: the protocol's objects with their styles, and all that surrounds them."""

import math
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from hogwarts_mud.app.app import App
from hogwarts_mud.protocol import messages as m
from hogwarts_mud.protocol.objects import as_json
from hogwarts_mud.tables.table import CROWD
from hogwarts_mud.text.style import Line, Style, line
from hogwarts_mud.visits.visit import Visit
from hogwarts_mud.web.castle_feed import CastleFeed
from hogwarts_mud.web.scene import common_deadline, prompt_and_deadline, scene


@cache
def _words(style: Style) -> str:
    words = [style.foreground, style.background and f"on-{style.background}"]
    words += [name for name in ("bold", "reverse") if getattr(style, name)]
    return " ".join(filter(None, words))


def _styled(lines: Sequence[Line]) -> dict[str, Any]:
    return {"lines": [[(text, _words(style)) for text, style in each] for each in lines]}


def _for_a_person(message: m.Message) -> dict[str, Any]:
    """The fields that a page is sent besides a program's."""
    match message:
        case m.Text():
            return _styled(message.lines) | {"asked_for": message.asked_for}
        case m.Happened():
            words = m.noted(message.acted, message.narration.line)
            return _styled([words]) | {"flow": message.narration.flow}
        case m.Refused():
            return _styled([message.line])
        case m.Lineup():
            return _styled([message.briefing])
        case m.Tip():
            return _styled([message.line]) | {"type": "tip"}
        case m.Farewell():
            return _styled([line(message.line)]) | {
                "type": "farewell",
                "asked_for": message.asked_for,
                "refused": message.refused,
            }
        case m.Rewound():
            return {"type": "rewound"}
    return {}


class PageOutput:
    def __init__(self, app: App, visit: Visit, feed: CastleFeed) -> None:
        self._app, self._visit, self._feed = app, visit, feed
        self._told: dict[str, object] = {}
        self.password_words = ""

    def as_json(self, message: m.Message) -> dict[str, Any]:
        """Empty for a message that has no object."""
        if isinstance(message, m.AskPassword):
            self.password_words = message.prompt
        return (as_json(message) or {}) | _for_a_person(message)

    def changes(self) -> Iterator[dict[str, Any]]:
        """The `scene`, `castle`, `prompt` and `clock`, each if it has changed since it was sent."""
        app, visit = self._app, self._visit
        if self._is_new("scene", now := scene(app, visit)):
            yield {"type": "scene", **now, "table": self._without_known_seats(now["table"])}
        if self._feed.shows_to(visit) and self._is_new("castle", now := self._feed.view_for(visit)):
            yield {"type": "castle", **now}
        prompt, deadline = prompt_and_deadline(app, visit, self.password_words)
        if self._is_new("prompt", (prompt, deadline)):
            yield {"type": "prompt", "prompt": prompt and prompt | self._seconds_until(deadline)}
        if self._is_new("clock", deadline := common_deadline(app, visit)):
            yield {"type": "clock", **self._seconds_until(deadline)}

    def _seconds_until(self, deadline: float | None) -> dict[str, int | None]:
        now = self._app.clock.now()
        return {"seconds": None if deadline is None else max(0, math.ceil(deadline - now))}

    def _without_known_seats(self, table: dict[str, Any] | None) -> dict[str, Any] | None:
        """A crowd's seats are most of a scene, and are left out if the last one had the same."""
        are_new = self._is_new("seats", table and table["seats"])
        if table is None or are_new or len(table["seats"]) <= CROWD:
            return table
        return {key: value for key, value in table.items() if key != "seats"}

    def _is_new(self, kind: str, value: object) -> bool:
        is_new, self._told[kind] = self._told.get(kind) != value, value
        return is_new
