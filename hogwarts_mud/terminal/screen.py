"""The full screen: a header, the game's panel, the log, the options and the line being typed."""

from collections.abc import Callable, Sequence

from hogwarts_mud.engine.events import Event, GameEnded, TurnBegan
from hogwarts_mud.engine.panel import Space
from hogwarts_mud.engine.voice import Narration
from hogwarts_mud.protocol import messages as m
from hogwarts_mud.runtime.clock import Clock
from hogwarts_mud.terminal import body
from hogwarts_mud.terminal.body import Body, TabChoice
from hogwarts_mud.terminal.clicks import Click, command_at, from_usage
from hogwarts_mud.terminal.client import Terminal, encode
from hogwarts_mud.terminal.countdown import seconds_to_change, time_left
from hogwarts_mud.terminal.editor import Editor
from hogwarts_mud.terminal.frame_content import FrameContent
from hogwarts_mud.terminal.log import Log
from hogwarts_mud.terminal.margins import header, hinted_row, option_at, option_rows, typed_row
from hogwarts_mud.terminal.menu import Menu
from hogwarts_mud.terminal.output import Output
from hogwarts_mud.terminal.page import Page
from hogwarts_mud.terminal.painter import Painter
from hogwarts_mud.terminal.plain_output import PROMPT, as_lines
from hogwarts_mud.terminal.tab_bar import tab_at
from hogwarts_mud.text.layout import text_width, wrap
from hogwarts_mud.text.memo import Memo
from hogwarts_mud.text.style import FAINT, Line, Row, Span, Style, line
from hogwarts_mud.visits.preferences import Preferences

_BAR, _PLAIN_BAR = Style("white", "crimson", bold=True), Style(reverse=True)
_CALL = Style("black", "yellow", bold=True)
_ROOMY_ROWS = 32  # enough to spare a row for each round's number
_REFUSAL_SECONDS = 10  # after which news removes it, as it may no longer be true
_LEAST_ROWS_ABOVE_OPTIONS = 6


class Screen(Output):
    def __init__(
        self,
        terminal: Terminal,
        editor: Editor,
        preferences: Preferences,
        content: Callable[[Space], FrameContent],
        clock: Clock,
        log: Log,
    ) -> None:
        """The log outlives the screen, for a window that is too small for a moment."""
        self._terminal, self._editor, self._preferences = terminal, editor, preferences
        self._new_content, self._clock = content, clock
        self._painter, self._log, self._talk = Painter(terminal, preferences), log, Log(clock)
        self._page: Page | None = None
        self._tabs, self._drawn = TabChoice(), Memo()
        self._refresh_content()
        self._body, self._is_stale = Body([]), True  # stale unless only the line or clock changed
        self._echoing: tuple[str, str] | None = None  # the line and clock, if keys can be added
        self._notice: Line = ()  # stays under a game's log until the next line is typed
        self._refusal: tuple[Line, float] | None = None  # the last such notice, and when
        self._round = 0
        self._farewell = ""

    def show(self, message: m.Message) -> None:
        self._is_stale, columns = True, self._terminal.columns
        if self._refusal and self._clock.now() - self._refusal[1] > _REFUSAL_SECONDS:
            self._notice = () if self._notice is self._refusal[0] else self._notice
            self._refusal = None
        match message:
            case m.Changed() | m.Closed() | m.AtTable(again=True):
                pass  # the content has it
            case m.Happened():
                self._narrate(message.event, message.narration)
            case m.Asked():
                self._tabs.chosen = ""
            case m.Text(part=part) if part > 1:
                if self._page is not None:  # unless it has been closed already
                    self._page.add(message.lines)
            case m.Text() if self._needs_a_page(message):
                self._page = Page(message.lines, columns)
            case m.AtTable() | m.Rewound():
                self._log.clear()
                self._page = None
                self._add(message)
            case m.Lineup():
                self._notice = message.briefing
            case m.Tip():
                self._notice = message.line
            case m.Export():
                self._page = Page(as_lines(message), columns)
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
            case GameEnded():
                self._notice = ()

    def _add(self, message: m.Message) -> None:
        logs = [self._log]
        if self._content.panel and isinstance(message, m.Text) and message.topic == "said":
            has_a_pane = body.has_talk_pane(self._terminal.columns, self._terminal.rows)
            logs = [self._talk] if has_a_pane else [self._talk, self._log]
            self._tabs.talk_is_unread = True
        elif self._tabs.chosen == body.TALK and isinstance(message, m.Text) and message.asked_for:
            self._tabs.chosen = body.LOG
        for each in as_lines(message):
            for log in logs:
                log.add(each)
            if self._page is not None:
                self._page.news = each

    def _needs_a_page(self, text: m.Text) -> bool:
        if text.covers or not text.asked_for:
            return text.covers
        self._refresh_content()
        room = self._height(self._option_rows()) - 1
        if panel := self._content.panel:
            room -= len(panel.rows)
        columns = body.log_columns(self._terminal.columns, self._terminal.rows, bool(panel))
        return bool(text.part) or len(text.lines) > room or len(Page(text.lines, columns)) > room

    def entered(self, typed: str) -> None:
        if self._notice or not self._content.panel:
            self._notice, self._is_stale = (), True
        if not typed.strip():
            self.turn_page(1)
            return
        self.close_page()
        if not self._content.panel:
            self._log.add(())
            self._log.add(line(Span(PROMPT + typed, FAINT)))

    @property
    def shows_a_page(self) -> bool:
        return self._page is not None

    def close_page(self) -> None:
        if self._page is not None:
            self._page, self._is_stale = None, True

    def escape(self) -> None:
        """Closes the page, or else takes away the notice."""
        if self._page is None:
            self._notice, self._is_stale = (), True
        self.close_page()

    def turn_page(self, pages: int) -> None:
        self.scroll(pages * (self._height(self._option_rows()) - 1))

    def scroll(self, rows: int) -> None:
        """Moves down a page by so many rows, or up. With none open, up opens the log."""
        self._is_stale, height = True, self._height(self._option_rows())
        if self._page is None and rows < 0:
            log = self._talk if self._body.tab == body.TALK else self._log
            self._page = Page(log.lines(), self._terminal.columns)
            self._page.move(len(self._page) - height + 1)
            if not self._body.panel:  # with a panel, the first step only uncovers the log
                self._page.move(rows)
        elif self._page is not None and (rows < 0 or self._page.has_more(height)):
            self._page.move(rows)
        else:
            self._page = None

    def change_tab(self, steps: int) -> None:
        self.close_page()
        if tabs := self._body.tabs:
            now = self._tabs.chosen if self._tabs.chosen in tabs else self._body.tab
            self._choose_tab(tabs[(tabs.index(now) + steps) % len(tabs)])

    def _choose_tab(self, tab: str) -> None:
        self._tabs.chosen, self._is_stale = tab or self._tabs.chosen, True

    def click(self, row: int, column: int) -> Click | None:
        """Acts on a click on the frame last drawn. Returns the command that it gives, if any."""
        rows, drawn, content = self._rows(""), self._body, self._content
        if not 0 < row < len(rows):
            return None
        if row - 1 == drawn.bar:
            if self._page is None:
                self._choose_tab(tab_at(drawn.tabs, column))
            else:
                self.turn_page(1)
            return None
        command = ""
        if row - 1 in drawn.panel and content.panel and content.panel.click:
            command = content.panel.click(row - 1, column)
        elif offer := content.offer:
            first = len(rows) - 1 - len(option_rows(offer, self._terminal.columns))
            command = option_at(offer, self._terminal.columns, row - first, column)
        if command:
            return Click(command, is_whole=not command.endswith(" "))
        return self._click_words(command_at([line(*each) for each in rows], row, column), row)

    def _click_words(self, words: str, row: int) -> Click | None:
        if words == "PageUp":
            self.turn_page(-1)
            return None
        click = from_usage(words)
        is_hint = row == self._terminal.rows - 1
        if self._content.confirms_clicks and not is_hint:
            click = click._replace(is_whole=False)
        return click if click.line else None

    def repaint(self) -> None:
        self._is_stale = True
        self._painter.forget()

    def next_tick(self) -> float | None:
        left = self._seconds_left()
        return seconds_to_change(left) + 0.01 if left else None

    def frame(self) -> str:
        columns, editor, scrolled = self._terminal.columns, self._editor, ""
        if self._is_stale:
            scrolled = self._redraw_body()
        text, cursor = editor.window(columns - text_width(editor.prompt))
        left, before = self._seconds_left(), self._echoing
        clock = " " if left is None else f"  {time_left(left)} "
        room = columns - len(self._content.footnote) - len(PROMPT) - 1
        is_simple = editor.prompt == PROMPT and not (editor.menu or editor.suggestion)
        can_echo = is_simple and 0 < cursor == len(text) < room and text.isascii()
        self._echoing = (text, clock) if can_echo else None
        if can_echo and before and clock == before[1] and text.startswith(before[0]):
            return self._painter.echo(text[len(before[0]) :])
        place = (self._terminal.rows - 1, text_width(editor.prompt) + cursor)
        return scrolled + self._painter.paint(self._rows(clock), place)

    def finish(self) -> str:
        return self._painter.leave() + self._farewell

    def _refresh_content(self) -> None:
        space = body.panel_space(self._terminal.columns, self._terminal.rows, self._tabs.chosen)
        self._content = self._new_content(space)

    def _redraw_body(self) -> str:
        """Returns what scrolls the log on the terminal."""
        self._refresh_content()
        old, self._body = self._body.log, self._draw_body()
        self._is_stale, self._echoing, new = False, None, self._body.log
        region = range(new.start + 1, min(max(new.stop, old.stop) + 1, self._terminal.rows - 1))
        return self._painter.scroll(region, self._body.scrolled)

    def _draw_body(self) -> Body:
        size, options = (self._terminal.columns, self._terminal.rows), self._option_rows()
        if self._page is not None:
            rows = self._page.draw(size[0], self._height(options))
            return Body([*zip(rows + options)], bar=len(rows) - 1)
        if self._content.panel is None:
            return body.castle_body(self._log, options, *size)
        self._tabs.keys = "F2" if self._content.is_replay else "←→"
        self._tabs.talk_is_unread &= self._tabs.chosen != body.TALK
        return body.table_body(
            self._content.panel, self._log, self._talk, options, size, self._tabs
        )

    def _rows(self, clock: str) -> list[Row]:
        content, columns, editor = self._content, self._terminal.columns, self._editor
        bar = _BAR if self._preferences.colour else _PLAIN_BAR
        call = _CALL if content.offer else bar
        top = self._drawn.of(header, content.title, bar, content.status + clock, call, columns)
        rows = [(top,), *self._body.rows]
        if menu := self._menu():
            covering = menu.rows()
            rows[-len(covering) :] = zip(covering)
        if editor.text or editor.prompt != PROMPT:
            text, _ = editor.window(columns - text_width(editor.prompt))
            last = typed_row(editor.prompt, text, editor.suggestion, content.footnote, columns)
        else:
            hint = content.hint, content.footnote, content.offer is None
            last = self._drawn.of(hinted_row, PROMPT, *hint, columns)
        return [*rows, last]

    def _menu(self) -> Menu | None:
        editor = self._editor
        return Menu(editor.menu, editor.chosen, self._terminal.columns) if editor.menu else None

    def _seconds_left(self) -> float | None:
        deadline = self._content.deadline
        return None if deadline is None else max(deadline - self._clock.now(), 0)

    def _height(self, options: Sequence[Line]) -> int:
        """Rows for the panel and the log, or for a page."""
        return self._terminal.rows - 2 - len(options)

    def _option_rows(self) -> list[Line]:
        offer, columns = self._content.offer, self._terminal.columns
        most = self._terminal.rows - 2 - _LEAST_ROWS_ABOVE_OPTIONS
        options = self._drawn.of(option_rows, offer, columns)[-most:] if offer else []
        notice = wrap(self._notice, columns) if self._notice else []
        return notice[: most - len(options)] + options
