"""The full screen: a header, the game's panel, the log, the options and the line being typed."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from hogwarts_mud.engine.panel import Space
from hogwarts_mud.protocol import messages as m
from hogwarts_mud.runtime.clock import Clock
from hogwarts_mud.terminal.client import Terminal, encode
from hogwarts_mud.terminal.editor.editor import PROMPT, Editor
from hogwarts_mud.terminal.output import Output
from hogwarts_mud.terminal.plain_output import as_lines
from hogwarts_mud.terminal.screen import body
from hogwarts_mud.terminal.screen.body import Body, TabChoice
from hogwarts_mud.terminal.screen.clicks import Click, click_on
from hogwarts_mud.terminal.screen.countdown import seconds_to_change, time_left
from hogwarts_mud.terminal.screen.foot import Foot, draw_foot
from hogwarts_mud.terminal.screen.frame_content import FrameContent
from hogwarts_mud.terminal.screen.log import Log, LogWindow, Look
from hogwarts_mud.terminal.screen.margins import (
    header,
    hinted_row,
    typed_row,
)
from hogwarts_mud.terminal.screen.menu import Menu
from hogwarts_mud.terminal.screen.painter import Painter
from hogwarts_mud.terminal.screen.tab_bar import tab_at
from hogwarts_mud.terminal.screen.transcript import SavedTranscript, Transcript
from hogwarts_mud.text.layout import text_width, wrap
from hogwarts_mud.text.memo import Memo
from hogwarts_mud.text.style import FAINT, Line, Row, Span, Style, line
from hogwarts_mud.visits.preferences import Preferences

_BAR, _PLAIN_BAR = Style("white", "crimson", bold=True), Style(reverse=True)
_CALL = Style("black", "yellow", bold=True)
_LEAST_ROWS_ABOVE_THE_FOOT, _USUAL_ROWS_OF_OPTIONS = 6, 2
_MORE_OPTIONS = "`PageDown` for more options"
_PAGE_KEYS = {"PageUp": -1, "PageDown": 1}
_DOUBLE_CLICK_SECONDS = 0.3
_UNCOVERED = object()  # in place of the offer, after a click that closed a menu or a page


@dataclass
class SavedScreen:
    transcript: SavedTranscript
    tab: str
    options_page: int
    windows: list[Look | None]  # the log's and the talk's
    size: tuple[int, int]
    next_tick: float | None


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
        self._log_window, self._talk_window = LogWindow(log), LogWindow(log)
        self._options_page = 0
        self._last_click: tuple[float, object] = -math.inf, None
        self._tab, self._drawn = "", Memo()  # with no tab chosen, the game chooses
        self._refresh_content()
        self._body = Body([], Foot())
        self._is_stale = True  # false while only the typed line and the clock change
        self._echoing: tuple[str, str] | None = None  # the line and clock, if keys can be added
        self._farewell = ""
        self._looks: list[Look | None] = []  # until it is drawn here

    def saved(self) -> SavedScreen:
        looks = self._looks or [self._log_window.last_look, self._talk_window.last_look]
        size, chosen = (
            (self._terminal.columns, self._terminal.rows),
            (self._tab, self._options_page),
        )
        return SavedScreen(self._transcript.saved(), *chosen, looks, size, self.next_tick())

    def take_over(self, saved: SavedScreen | None) -> None:
        """Carries on from another process's screen, with whatever that saved of it."""
        self._painter.take_over()
        if saved:
            self._transcript.restore(saved.transcript)
            self._tab, self._options_page = saved.tab, saved.options_page
            self._looks = saved.windows

    def show(self, message: m.Message) -> None:
        if self._looks and not isinstance(message, m.Changed):
            self._redraw_body()  # where a message goes depends on what is in sight
        self._is_stale, transcript = True, self._transcript
        match message:
            case m.Asked():
                self._tab, self._options_page = "", 0
            case m.Text(covers=True):
                transcript.open_page_after_the_log(message.lines)
                return
            case m.Text() if self._is_too_long(message):
                transcript.open_page(message.lines)
                return
            case m.Lineup(seat=int()) if not self._has_room_for(message.briefing):
                transcript.brief_on_a_page(message.briefing)
                return
            case m.Text(asked_for=True) if self._tab == body.TALK:
                self._tab = body.LOG
            case m.Text(lines=[news], topic=None) if self._body.panel and not self._body.log:
                transcript.notify(news)  # as the log has no row to show it in
            case m.Farewell():
                colour, rich = self._preferences.colour, self._terminal.rich
                self._farewell = "".join(
                    f"{encode(each, colour, rich)}\r\n" for each in as_lines(message)
                )
        transcript.take(message, at_a_table=self._content.panel is not None)

    def _is_too_long(self, text: m.Text) -> bool:
        """Whether it is a reply, or a reply's first part, that the log has no room for."""
        if not text.asked_for or text.part:
            return text.part == 1
        self._refresh_content()
        room, terminal = self._rows_under_the_panel() - len(self._foot().rows), self._terminal
        columns = body.log_columns(terminal.columns, terminal.rows, bool(self._content.panel))
        return len(text.lines) > room or sum(len(wrap(each, columns)) for each in text.lines) > room

    def _has_room_for(self, notice: Line) -> bool:
        self._refresh_content()
        rows = len(wrap(notice, self._terminal.columns))
        return rows + _USUAL_ROWS_OF_OPTIONS <= self._rows_under_the_panel()

    def entered(self, typed: str) -> None:
        transcript = self._transcript
        if transcript.notice or not self._content.panel:
            transcript.notice, self._is_stale = (), True
        if not typed.strip():
            self.scroll(self._page_height() - 1)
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
        if pages > 0 and self._body.foot.has_more and not self.shows_a_page:
            self._options_page, self._is_stale = self._options_page + 1, True
        else:
            self.scroll(pages * (self._page_height() - 1))

    def scroll(self, rows: int, at: tuple[int, int] = (0, 0)) -> None:
        """Moves a page down by so many rows, or up. With none, up opens the log or the talk."""
        transcript, height, terminal = self._transcript, self._page_height(), self._terminal
        page, self._is_stale = transcript.page, True
        if page is None and rows < 0:
            beside = body.log_columns(terminal.columns, terminal.rows, bool(self._content.panel))
            is_over_talk = at[0] - 1 in self._body.log and at[1] >= beside
            if not (lines := transcript.log.lines(self._tab == body.TALK or is_over_talk)):
                return
            page = transcript.open_page(lines, is_passing=True)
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
        self._tab, self._is_stale = tab, True

    def click(self, row: int, column: int) -> Click | None:
        """Acts on a click on the frame last drawn. Returns the command that it gives, if any."""
        drawn, content, row = self._body, self._content, row - 1
        if not 0 <= row <= len(drawn.rows) or self._is_a_double_click(row):
            return None
        if menu := self._menu():
            item = menu.item_at(row - len(drawn.rows) + len(menu.rows()), column)
            if item is not None:
                self._editor.choose(item)
                self._last_click = self._clock.now(), _UNCOVERED
        elif row == drawn.bar and self.shows_a_page:
            self.turn_page(1)
            if not self.shows_a_page:
                self._last_click = self._clock.now(), _UNCOVERED
        elif row == drawn.bar and (tab := tab_at(drawn.tabs, column)):
            self._choose_tab(tab)
        else:
            click = click_on(
                content, drawn, self._prompt_row(), self._terminal.columns, row, column
            )
            if click.line in _PAGE_KEYS:
                self.turn_page(_PAGE_KEYS[click.line])
            elif click.line:
                self._last_click = self._clock.now(), content.offer
                return click
        return None

    def _is_a_double_click(self, row: int) -> bool:
        """Whether it comes so soon after the last that it may have hit something new."""
        at, offer = self._last_click
        is_unchanged = row in self._body.panel and offer == self._content.offer
        return self._clock.now() - at < _DOUBLE_CLICK_SECONDS and not is_unchanged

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
        prompt, left = editor.prompt, self._seconds_left()
        text, cursor = editor.window(columns - text_width(prompt))
        clock = " " if left is None else f" · {time_left(left)} "
        room = columns - len(self._content.footnote) - len(PROMPT) - 1
        is_simple = prompt == PROMPT and not (editor.menu or editor.suggestion)
        can_echo = is_simple and 0 < cursor == len(text) < room and text.isascii()
        before, self._echoing = self._echoing, (text, clock) if can_echo else None
        if can_echo and before and clock == before[1] and text.startswith(before[0]):
            return self._painter.echo(text[len(before[0]) :])
        place = (self._terminal.rows - 1, text_width(prompt) + cursor)
        return scrolled + self._painter.paint(self._rows(clock), place)

    def finish(self) -> str:
        return self._painter.leave() + self._farewell

    def _refresh_content(self) -> None:
        space = body.panel_space(self._terminal.columns, self._terminal.rows, self._tab)
        self._content = self._new_content(space)

    def _redraw_body(self) -> str:
        """Returns what scrolls the log on the terminal."""
        looks, self._looks = self._looks, []
        for window, look in zip((self._log_window, self._talk_window), looks, strict=False):
            if look:
                window.rows(*look)
        self._refresh_content()
        old, self._body = self._body.log, self._draw_body()
        self._is_stale, self._echoing, new = False, None, self._body.log
        region = range(new.start + 1, min(max(new.stop, old.stop) + 1, self._terminal.rows - 1))
        return self._painter.scroll(region, self._body.scrolled)

    def _draw_body(self) -> Body:
        size, foot = (self._terminal.columns, self._terminal.rows), self._foot()
        transcript, panel = self._transcript, self._content.panel
        if transcript.page:
            rows = transcript.page.draw(size[0], self._page_height())
            return Body([*zip([*rows, *foot.rows])], foot, bar=len(rows) - 1)
        if panel is None:
            return body.castle_body(self._log_window, foot, *size)
        transcript.talk_is_unread &= self._tab != body.TALK
        keys = "F2" if self._content.is_replay else "←→"
        tabs = TabChoice(self._tab, keys, True in transcript.log.is_talk, transcript.talk_is_unread)
        return body.table_body(panel, self._log_window, self._talk_window, foot, size, tabs)

    def _rows(self, clock: str) -> list[Row]:
        content, columns = self._content, self._terminal.columns
        bar = _BAR if self._preferences.colour else _PLAIN_BAR
        call = _CALL if content.offer else bar
        top = self._drawn.of(header, content.title, bar, content.status + clock, call, columns)
        rows = [(top,), *self._body.rows]
        if menu := self._menu():
            covering = menu.rows()
            rows[-len(covering) :] = zip(covering)
        return [*rows, self._prompt_row()]

    def _prompt_row(self) -> Row:
        content, columns, editor = self._content, self._terminal.columns, self._editor
        if editor.text or editor.prompt != PROMPT:
            text, _ = editor.window(columns - text_width(editor.prompt))
            return typed_row(editor.prompt, text, editor.suggestion, content.footnote, columns)
        hint = _MORE_OPTIONS if self._body.foot.has_more else content.hint
        return self._drawn.of(hinted_row, hint, content.footnote, content.offer is None, columns)

    def _menu(self) -> Menu | None:
        editor = self._editor
        return Menu(editor.menu, editor.chosen, self._terminal.columns) if editor.menu else None

    def _seconds_left(self) -> float | None:
        deadline = self._content.deadline
        return None if deadline is None else max(deadline - self._clock.now(), 0)

    def _page_height(self) -> int:
        return self._terminal.rows - 2 - len(self._foot().rows)

    def _rows_under_the_panel(self) -> int:
        panel = self._content.panel
        return self._terminal.rows - 3 - (len(panel.rows) if panel else 0)

    def _foot(self) -> Foot:
        most = self._terminal.rows - 2 - _LEAST_ROWS_ABOVE_THE_FOOT
        is_covered = self.shows_a_page or self._tab in (body.LOG, body.TALK)
        room = most if is_covered else self._rows_under_the_panel()
        what = self._transcript.notice, self._content.offer, self._options_page
        return self._drawn.of(draw_foot, *what, self._terminal.columns, room, most)
