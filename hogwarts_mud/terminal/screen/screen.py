"""The full screen: a header, the game's panel, the log, the options and the line being typed."""

from collections.abc import Callable, Sequence

from hogwarts_mud.engine.panel import Space
from hogwarts_mud.protocol import messages as m
from hogwarts_mud.runtime.clock import Clock
from hogwarts_mud.terminal.client import Terminal, encode
from hogwarts_mud.terminal.editor.editor import Editor
from hogwarts_mud.terminal.output import Output
from hogwarts_mud.terminal.plain_output import PROMPT, as_lines
from hogwarts_mud.terminal.screen import body
from hogwarts_mud.terminal.screen.body import Body, TabChoice
from hogwarts_mud.terminal.screen.clicks import Click, command_at, from_usage
from hogwarts_mud.terminal.screen.countdown import seconds_to_change, time_left
from hogwarts_mud.terminal.screen.frame_content import FrameContent
from hogwarts_mud.terminal.screen.log import Log
from hogwarts_mud.terminal.screen.margins import (
    header,
    hinted_row,
    option_at,
    option_rows,
    typed_row,
)
from hogwarts_mud.terminal.screen.menu import Menu
from hogwarts_mud.terminal.screen.painter import Painter
from hogwarts_mud.terminal.screen.tab_bar import tab_at
from hogwarts_mud.terminal.screen.transcript import Transcript
from hogwarts_mud.text.layout import text_width, wrap
from hogwarts_mud.text.memo import Memo
from hogwarts_mud.text.style import FAINT, Line, Row, Span, Style, line
from hogwarts_mud.visits.preferences import Preferences

_BAR, _PLAIN_BAR = Style("white", "crimson", bold=True), Style(reverse=True)
_CALL = Style("black", "yellow", bold=True)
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
        self._painter = Painter(terminal, preferences)
        self._transcript = Transcript(terminal, clock, log)
        self._tab, self._drawn = "", Memo()  # with no tab chosen, the game chooses
        self._refresh_content()
        self._body, self._is_stale = Body([]), True  # stale unless only the line or clock changed
        self._echoing: tuple[str, str] | None = None  # the line and clock, if keys can be added
        self._farewell = ""

    def show(self, message: m.Message) -> None:
        self._is_stale = True
        match message:
            case m.Asked():
                self._tab = ""
            case m.Text() if message.covers or self._is_too_long(message):
                self._transcript.open_page(message.lines)
                return
            case m.Text(asked_for=True) if self._tab == body.TALK:
                self._tab = body.LOG
            case m.Farewell():
                colour, rich = self._preferences.colour, self._terminal.rich
                self._farewell = "".join(
                    f"{encode(each, colour, rich)}\r\n" for each in as_lines(message)
                )
        self._transcript.take(message, at_a_table=self._content.panel is not None)

    def _is_too_long(self, text: m.Text) -> bool:
        """Whether it is a reply, or a reply's first part, that the log has no room for."""
        if not text.asked_for or text.part:
            return text.part == 1
        self._refresh_content()
        panel = self._content.panel
        room = self._height(self._option_rows()) - 1 - (len(panel.rows) if panel else 0)
        columns = body.log_columns(self._terminal.columns, self._terminal.rows, bool(panel))
        return len(text.lines) > room or sum(len(wrap(each, columns)) for each in text.lines) > room

    def entered(self, typed: str) -> None:
        transcript = self._transcript
        if transcript.notice or not self._content.panel:
            transcript.notice, self._is_stale = (), True
        if not typed.strip():
            self.turn_page(1)
            return
        self._close_page()
        if not self._content.panel:
            transcript.log.add(())
            transcript.log.add(line(Span(PROMPT + typed, FAINT)))

    @property
    def shows_a_page(self) -> bool:
        return self._transcript.page is not None

    def _close_page(self) -> None:
        if self._transcript.page:
            self._transcript.page, self._is_stale = None, True

    def escape(self) -> None:
        """Closes the page, or else takes away the notice."""
        if not self._transcript.page:
            self._transcript.notice, self._is_stale = (), True
        self._close_page()

    def turn_page(self, pages: int) -> None:
        self.scroll(pages * (self._height(self._option_rows()) - 1))

    def scroll(self, rows: int) -> None:
        """Moves down a page by so many rows, or up. With none open, up opens the log."""
        transcript, height = self._transcript, self._height(self._option_rows())
        page, self._is_stale = transcript.page, True
        if page is None and rows < 0:
            log = transcript.talk if self._tab == body.TALK else transcript.log
            page = transcript.open_page(log.lines())
            page.go_to_the_end(height)
            if not self._body.panel:  # with a panel, the first step only uncovers the log
                page.move(rows)
        elif page and (rows < 0 or page.has_more(height)):
            page.move(rows)
        else:
            transcript.page = None

    def change_tab(self, steps: int) -> None:
        if tabs := self._body.tabs:
            now = self._tab if self._tab in tabs else self._body.tab
            self._choose_tab(tabs[(tabs.index(now) + steps) % len(tabs)])

    def _choose_tab(self, tab: str) -> None:
        self._tab, self._is_stale = tab or self._tab, True

    def click(self, row: int, column: int) -> Click | None:
        """Acts on a click on the frame last drawn. Returns the command that it gives, if any."""
        rows, drawn, content = self._rows(""), self._body, self._content
        if not 0 < row < len(rows):
            return None
        if menu := self._menu():
            item = menu.item_at(row - (len(rows) - 1 - len(menu.rows())), column)
            if item is not None:
                self._editor.choose(item)
            return None
        if row - 1 == drawn.bar:
            if not self.shows_a_page:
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
        clock = " " if left is None else f" · {time_left(left)} "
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
        space = body.panel_space(self._terminal.columns, self._terminal.rows, self._tab)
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
        transcript, panel = self._transcript, self._content.panel
        if transcript.page:
            rows = transcript.page.draw(size[0], self._height(options))
            return Body([*zip(rows + options)], bar=len(rows) - 1)
        if panel is None:
            return body.castle_body(transcript.log, options, *size)
        transcript.talk_is_unread &= self._tab != body.TALK
        keys = "F2" if self._content.is_replay else "←→"
        tabs = TabChoice(self._tab, keys, transcript.talk_is_unread)
        return body.table_body(panel, transcript.log, transcript.talk, options, size, tabs)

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
        notice = wrap(self._transcript.notice, columns) if self._transcript.notice else []
        return notice[: most - len(options)] + options
