"""What `set` changes. A client suggests the first values, and an account keeps what was chosen."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

Capability: TypeAlias = Literal["lines", "pictures", "screen"]  # the most that a client can show


@dataclass(slots=True)
class Preferences:
    output: str = "plain"  # or "screen", "json", or "page" for a person in a browser
    colour: bool = False
    unicode: bool = True
    autoshow: bool = False
    autopass: bool = False
    side: bool = True  # they are asked for side answers
    birthday: tuple[int, int] | None = None  # month and day; never shown
    bell: bool | Literal["talk"] = "talk"  # which rings for people, but not for a turn
    chat: bool = True
    tells: str = "known"  # whose private messages they take; or "all", "accounts" or "off"
    mouse: bool = True
    state: bool = False  # they are sent `components`, `state` and `legal`
    chosen: dict[str, Any] = field(default_factory=dict)  # what an account keeps
    chosen_here: set[str] = field(default_factory=set)  # what this visit does not take from it
    came_plain: bool = False  # as plain@, or with a screen reader
    is_interactive: bool = False  # a terminal, and not for one command
    can_show: Capability = "lines"
    columns: int = 80  # that a picture may take

    @classmethod
    def for_a_websocket(cls, output: Literal["json", "page"]) -> "Preferences":
        """Its output and `state` are fixed, whatever its account prefers."""
        return cls(output, state=True, chosen_here={"output", "state"})

    @property
    def output_in_use(self) -> str:
        return "plain" if self.output == "screen" and self.can_show != "screen" else self.output

    @property
    def is_a_program(self) -> bool:
        return self.output == "json"

    @property
    def in_a_browser(self) -> bool:
        return self.output == "page"

    @property
    def has_a_panel(self) -> bool:
        """Whether a table or a replay is drawn beside the log."""
        return self.output in ("screen", "page")

    @property
    def shows_pictures(self) -> bool:
        return self.output == "screen" and self.can_show != "lines"

    @property
    def in_words(self) -> bool:
        """Plain by choice, as for a screen reader, and not for want of a terminal."""
        return self.output == "plain" and (self.came_plain or self.chosen.get("output") == "plain")

    def stored_with(self, key: str, value: object) -> dict[str, Any]:
        """What an account would keep after this choice. A program's are for its one visit."""
        return self.chosen if value == "json" or key == "state" else self.chosen | {key: value}

    def choose(self, key: str, value: object) -> None:
        self.chosen = self.stored_with(key, value)
        self.chosen_here.add(key)
        setattr(self, key, value)

    def keep_plain(self, by_choice: bool) -> None:
        """For this visit, whatever its account or its terminal prefers."""
        self.output, self.came_plain = "plain", by_choice
        self.chosen_here.add("output")

    def note_interactive(self) -> None:
        self.is_interactive = True

    def take_stored(self, stored: Mapping[str, Any]) -> None:
        self.chosen = {**stored, **self.chosen}
        for key in stored.keys() - self.chosen_here:
            setattr(self, key, tuple(stored[key]) if isinstance(stored[key], list) else stored[key])

    def take_detected(self, detected: "Preferences") -> None:
        """Takes what suits the client, where nothing has been chosen."""
        self.can_show, self.columns = detected.can_show, detected.columns
        for key in {"colour", "unicode"} - self.chosen_here - self.chosen.keys():
            setattr(self, key, getattr(detected, key))
