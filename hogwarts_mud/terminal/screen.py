"""The full screen: a header, the game's panel, the log, the options and the line being typed."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

from hogwarts_mud.engine.events import Event, GameBegan, GameEnded, TurnBegan
from hogwarts_mud.engine.voice import Narration
from hogwarts_mud.protocol import messages as m
from hogwarts_mud.runtime.clock import Clock
from hogwarts_mud.terminal.client import Terminal, encode
from hogwarts_mud.terminal.editor import Editor
from hogwarts_mud.terminal.frame_content import FrameContent
from hogwarts_mud.terminal.log import Log
from hogwarts_mud.terminal.margins import MOST_OPTION_ROWS, header, option_rows, prompt_row
from hogwarts_mud.terminal.output import Output
from hogwarts_mud.terminal.painter import LEAVE, Painter
from hogwarts_mud.terminal.plain_output import PROMPT, as_lines
from hogwarts_mud.text.layout import fit, wrap
from hogwarts_mud.text.memo import Memo
from hogwarts_mud.text.style import (
    FAINT,
    TITLE,
    TYPED,
    Line,
    Row,
    Span,
    Style,
    line,
)
from hogwarts_mud.visits.preferences import Preferences

_BAR, _PLAIN_BAR = Style("white", "crimson", bold=True), Style(reverse=True)
_CALL = Style("black", "yellow", bold=True)
_RULE = Span("─", FAINT)
_ROOMY_ROWS = 32  # enough to spare a row for each round's number
_REFUSAL_SECONDS = 10  # after which news removes it, as it may no longer be true


@dataclass
class _Page:
    """A long reply, or the log's past, shown in place of the panel and the log."""

    lines: list[Line]
    top: int = 0
    news: Line = ()  # the latest thing said while it is open


class Screen(Output):
    def __init__(
        self,
        terminal: Terminal,
        editor: Editor,
        preferences: Preferences,
        content: Callable[[int], FrameContent],
        clock: Clock,
        log: Log,
    ) -> None:
        """The log outlives the screen, for a window that is too small for a moment."""
        self._terminal, self._editor, self._preferences = terminal, editor, preferences
        self._new_content, self._clock = content, clock
        self._painter, self._log = Painter(), log
        self._page: _Page | None = None
        self._content = content(terminal.columns)
        self._body: list[Row] | None = None  # kept while only the typed line and the clock change
        self._drawn, self._log_rows = Memo(), range(0)
        self._echoing: tuple[str, str] | None = None  # the line and clock, if keys can be added
        self._notice: Line = ()  # stays under a game's log until the next line is typed
        self._refusal: tuple[Line, float] | None = None  # the last such notice, and when
        self._round = 0
        self._farewell = ""

    def show(self, message: m.Message) -> None:
        self._body = None
        if self._refusal and self._clock.now() - self._refusal[1] > _REFUSAL_SECONDS:
            self._notice = () if self._notice is self._refusal[0] else self._notice
            self._refusal = None
        match message:
            case m.Changed() | m.Asked() | m.Closed() | m.AtTable(again=True):
                pass  # the content has it
            case m.Happened():
                self._narrate(message.event, message.narration)
            case m.Text(part=part) if part > 1:
                if self._page:  # unless it has been closed already
                    self._page.lines += self._wrapped(message.lines)
            case m.Text(covers=True):
                self._page = _Page(self._wrapped(message.lines))
            case m.Text(asked_for=True) if message.part or self._too_long(message.lines):
                self._page = _Page(self._wrapped(message.lines))
            case m.AtTable() | m.Rewound():
                self._log.clear()
                self._page = None
                self._add(message)
            case m.Lineup():
                self._notice = message.briefing
            case m.Tip():
                self._notice = message.line
            case m.Export():
                self._page = _Page(self._wrapped(as_lines(message)))
            case m.Refused() | m.AskPassword() if self._content.panel:
                (self._notice,) = as_lines(message)
                if isinstance(message, m.Refused):
                    self._refusal = self._notice, self._clock.now()
            case m.Farewell():
                colour, rich = self._preferences.colour, self._terminal.rich
                self._farewell = "".join(
                    f"{encode(each, colour, rich)}\r\n" for each in as_lines(message)
                )
            case m.Text() | m.Refused() | m.AskPassword():
                self._add(message)

    def _narrate(self, event: Event, narration: Narration) -> None:
        if narration.flow != "aside":
            self._log.narrate(narration.brief or narration.line, narration.flow == "follows")
        match event:
            case TurnBegan(round=number) if number != self._round:
                if self._terminal.rows >= _ROOMY_ROWS:
                    self._log.add(line(Span(f"Round {number}", FAINT)))
                if (self._round, number) == (1, 2):
                    self._notice = ()  # the briefing, for one who has typed nothing
                self._round = number
            case GameBegan():
                self._log.add(line(Span(f"Seed's hash: {event.seed_hash}", FAINT)))
            case GameEnded():
                self._log.add(line(Span(f"Seed: {event.seed}", FAINT)))
                self._notice = ()

    def _add(self, message: m.Message) -> None:
        for each in as_lines(message):
            self._log.add(each)
            if self._page:
                self._page.news = each

    def entered(self, typed: str) -> None:
        if self._notice or not self._content.panel:
            self._notice, self._body = (), None
        if not typed.strip():
            self.scroll(1)
            return
        self.close_page()
        if not self._content.panel:
            self._log.add(())
            self._log.add(line(Span(PROMPT + typed, FAINT)))

    @property
    def shows_a_page(self) -> bool:
        return self._page is not None

    def close_page(self) -> None:
        if self._page:
            self._page = self._body = None

    def scroll(self, pages: int) -> None:
        self._body = None
        height = self._height(self._option_rows()) - 1
        if self._page is None and pages < 0:
            rows = self._log.rows(self._terminal.columns)
            hidden = bool(self._content.panel)  # then the first step back only uncovers the log
            self._page = _Page(rows, max(len(rows) - height * (1 if hidden else 2), 0))
        elif self._page and pages > 0 and self._page.top + height >= len(self._page.lines):
            self._page = None
        elif self._page:
            self._page.top = max(self._page.top + pages * height, 0)

    def repaint(self) -> None:
        self._body = None
        self._painter.forget()

    def next_tick(self) -> float | None:
        left = self._seconds_left()
        return (left % 1 or 1) + 0.01 if left else None

    def frame(self) -> str:
        columns, editor = self._terminal.columns, self._editor
        text, cursor = editor.window(columns - len(PROMPT))
        if self._body is None:
            self._content, self._echoing = self._new_content(columns), None
            self._body = self._draw_body()
        content, clock, before = self._content, self._countdown(), self._echoing
        at_the_end = 0 < cursor == len(text) < columns - len(content.footnote) - len(PROMPT) - 1
        can_echo = at_the_end and text.isascii() and not editor.menu
        self._echoing = (text, clock) if can_echo else None
        if can_echo and before and clock == before[1] and text.startswith(before[0]):
            return self._painter.echo(text[len(before[0]) :])

        bar = _BAR if self._preferences.colour else _PLAIN_BAR
        call = _CALL if content.offer else bar
        top = self._drawn.of(header, content.title, bar, content.status, call, columns - len(clock))
        rows = [(top, (Span(clock, call),)), *self._body]
        if editor.menu:
            offered = wrap([Span("  ".join(item.word for item in editor.menu), TYPED)], columns)
            rows[-len(offered[:MOST_OPTION_ROWS]) :] = zip(offered[:MOST_OPTION_ROWS])
        rows.append(self._drawn.of(prompt_row, text, content.hint, content.footnote, columns))
        place = (len(rows) - 1, len(PROMPT) + cursor)
        painter, colour = self._painter, self._preferences.colour
        scrolled = painter.scroll(rows, self._log_rows)
        return scrolled + painter.paint(rows, columns, place, colour, self._terminal.rich)

    def finish(self) -> str:
        return LEAVE + self._farewell

    def _wrapped(self, lines: Sequence[Line]) -> list[Line]:
        return [row for each in lines for row in wrap(each, self._terminal.columns)]

    def _too_long(self, lines: Sequence[Line]) -> bool:
        self._content = self._new_content(self._terminal.columns)
        room = self._log_height(self._option_rows())
        return len(lines) > room or len(self._wrapped(lines)) > room

    def _seconds_left(self) -> float | None:
        deadline = self._content.deadline
        return None if deadline is None else max(deadline - self._clock.now(), 0)

    def _countdown(self) -> str:
        left = self._seconds_left()
        return " " if left is None else "  {}:{:02} ".format(*divmod(math.ceil(left), 60))

    def _height(self, options: list[Line]) -> int:
        """Rows for the panel and the log."""
        return self._terminal.rows - 2 - len(options)

    def _option_rows(self) -> list[Line]:
        offer, columns = self._content.offer, self._terminal.columns
        notice = wrap(self._notice, columns)[:MOST_OPTION_ROWS] if self._notice else []
        return notice + (self._drawn.of(option_rows, offer, columns) if offer else [])

    def _log_height(self, options: list[Line]) -> int:
        """With no panel, a rule under the log takes a row."""
        return self._height(options) - (len(self._content.panel) or 1)

    def _draw_body(self) -> list[Row]:
        columns, options, panel = self._terminal.columns, self._option_rows(), self._content.panel
        height = self._height(options)
        if page := self._page:
            rows = list(page.lines[page.top : page.top + height - 1])
            rows += [()] * (height - 1 - len(rows))
            more = page.top + height - 1 < len(page.lines)
            keys = " Enter: more · Esc: close " if more else " Enter: close "
            news = line(_RULE, " ", page.news, " ") if page.news else ()
            rows.append(fit(line(_RULE, _RULE, Span(keys, TITLE), news), columns, _RULE))
            return [*zip(rows + options)]
        room = self._log_height(options)
        self._log_rows = range(1 + len(panel), 1 + len(panel) + room)
        rows = self._log.last_rows(columns, room)
        rows += [()] * (room - len(rows))
        return [*panel, *zip(rows + options if panel else [*rows, _rule(columns), *options])]


@cache
def _rule(columns: int) -> Line:
    return fit((), columns, _RULE)
