"""What a screen keeps of its messages: the log, a notice and an open page."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from hogwarts_mud.engine.events import GameEnded, TurnBegan
from hogwarts_mud.protocol import messages as m
from hogwarts_mud.runtime.clock import Clock
from hogwarts_mud.runtime.portable import Moment
from hogwarts_mud.terminal.client import Terminal
from hogwarts_mud.terminal.plain_output import as_lines
from hogwarts_mud.terminal.screen.log import Log, SavedLog
from hogwarts_mud.terminal.screen.page import Page, SavedPage
from hogwarts_mud.text.layout import wrap
from hogwarts_mud.text.style import FAINT, Line, Span, line

_ROOMY_ROWS = 32  # enough to spare a row for each round's number
_ROWS_AROUND_A_PAGE, _LAST_PARAGRAPHS = 3, 4
_NOTICE_SECONDS = 10


@dataclass
class SavedTranscript:
    log: SavedLog
    talk_is_unread: bool
    page: SavedPage | None
    is_briefing: bool
    notice: Line
    passing_since: Moment | None
    round: int


class Transcript:
    def __init__(self, terminal: Terminal, clock: Clock, log: Log) -> None:
        self._terminal, self._clock = terminal, clock
        self.log = log
        self.talk_is_unread = False
        self.page: Page | None = None
        self.notice: Line = ()  # stays under a game's log until the next line is typed
        self._passing: tuple[Line, float] | None = None  # the last notice of `notify`, and when
        self._briefing: Page | None = None
        self._round = 0

    def saved(self) -> SavedTranscript:
        log, page, passing = self.log.saved(self._terminal.rows), self.page, self._passing
        since = passing[1] if passing and passing[0] is self.notice else None
        shown = page.saved() if page else None, page is self._briefing, self.notice, since
        return SavedTranscript(log, self.talk_is_unread, *shown, self._round)

    def restore(self, saved: SavedTranscript) -> None:
        self.log.restore(saved.log)
        self.talk_is_unread, self._round = saved.talk_is_unread, saved.round
        self.page = Page.restored(saved.page) if saved.page else None
        self.notice = tuple(saved.notice)
        self._briefing = self.page if saved.is_briefing else None
        if saved.passing_since is not None:
            self._passing = self.notice, saved.passing_since

    def open_page(self, lines: Iterable[Line], is_passing: bool = False) -> Page:
        self.page = Page(lines, self._terminal.columns, is_passing)
        return self.page

    def open_page_after_the_log(self, lines: Sequence[Line]) -> None:
        """Opens a page that begins with the log's end, if the window has room for both."""
        both = [*self.log.last_lines(_LAST_PARAGRAPHS), (), *lines]
        rows = sum(len(wrap(each, self._terminal.columns)) for each in both)
        self.open_page(both if rows + _ROWS_AROUND_A_PAGE <= self._terminal.rows else lines)

    def brief_on_a_page(self, briefing: Line) -> None:
        self._briefing = self.open_page([briefing])

    def notify(self, news: Line) -> None:
        """Sets a notice that later news will take away, once there has been time to read it."""
        self.notice, self._passing = news, (news, self._clock.now())

    def take(self, message: m.Message, at_a_table: bool) -> None:
        if self._passing and self._clock.now() - self._passing[1] > _NOTICE_SECONDS:
            self.notice = () if self.notice is self._passing[0] else self.notice
            self._passing = None
        match message:
            case m.Changed() | m.Closed() | m.AtTable(again=True):
                pass  # the frame's content has it
            case m.Asked() | m.SideAsked():
                self.page = None if self.page and self.page.is_passing else self.page
            case m.Happened():
                self._narrate(message)
            case m.Text(part=part) if part > 1:
                if self.page:  # unless it has been closed already
                    self.page.add(message.lines)
            case m.Text(topic="said"):
                self._add(message, is_talk=True)
                self.talk_is_unread = True
                if at_a_table and message.data and message.data["channel"] == "warn":
                    (self.notice,) = message.lines
            case m.AtTable() | m.Rewound():
                self.log.clear()
                self.page, self.talk_is_unread = None, False
                self._add(message)
            case m.Lineup():
                self.notice = message.briefing
            case m.Tip():
                self.notice = message.line
            case m.Export():
                self.open_page(as_lines(message))
            case m.Refused() | m.AskPassword() if at_a_table:
                (self.notice,) = as_lines(message)
                if isinstance(message, m.Refused):
                    self.notify(self.notice)
            case m.Text() | m.Refused() | m.AskPassword():
                self._add(message)

    def _narrate(self, happened: m.Happened) -> None:
        narration = happened.narration
        words = () if narration.flow == "aside" else narration.brief or narration.line
        if words := m.noted(happened.acted, words):
            self.log.narrate(words, narration.flow != "opens")
            if self.page and self.page.is_passing:
                self.page.news = words
        match happened.event:
            case TurnBegan(round=number) if number != self._round:
                if self._terminal.rows >= _ROOMY_ROWS:
                    self.log.add(line(Span(f"Round {number}", FAINT)))
                if (self._round, number) == (1, 2):
                    self.notice = ()  # the briefing, for one who has typed nothing
                    self.page = None if self.page is self._briefing else self.page
                self._round = number
            case GameEnded():
                self.notice = ()

    def _add(self, message: m.Message, is_talk: bool = False) -> None:
        for each in as_lines(message):
            self.log.add(each, is_talk)
            if self.page:
                self.page.note(each)
