"""What a screen keeps of its messages: the log, the talk at a table, a notice and an open page."""

from collections.abc import Iterable

from hogwarts_mud.engine.events import Event, GameEnded, TurnBegan
from hogwarts_mud.engine.voice import Narration
from hogwarts_mud.protocol import messages as m
from hogwarts_mud.runtime.clock import Clock
from hogwarts_mud.terminal.client import Terminal
from hogwarts_mud.terminal.plain_output import as_lines
from hogwarts_mud.terminal.screen.body import has_talk_pane
from hogwarts_mud.terminal.screen.log import Log
from hogwarts_mud.terminal.screen.page import Page
from hogwarts_mud.text.style import FAINT, Line, Span, line

_ROOMY_ROWS = 32  # enough to spare a row for each round's number
_REFUSAL_SECONDS = 10  # after which news removes it, as it may no longer be true


class Transcript:
    def __init__(self, terminal: Terminal, clock: Clock, log: Log) -> None:
        self._terminal, self._clock = terminal, clock
        self.log, self.talk = log, Log(clock)
        self.talk_is_unread = False
        self.page: Page | None = None
        self.notice: Line = ()  # stays under a game's log until the next line is typed
        self._refusal: tuple[Line, float] | None = None  # the last such notice, and when
        self._round = 0

    def open_page(self, lines: Iterable[Line]) -> Page:
        self.page = Page(lines, self._terminal.columns)
        return self.page

    def take(self, message: m.Message, at_a_table: bool) -> None:
        if self._refusal and self._clock.now() - self._refusal[1] > _REFUSAL_SECONDS:
            self.notice = () if self.notice is self._refusal[0] else self.notice
            self._refusal = None
        match message:
            case m.Changed() | m.Asked() | m.Closed() | m.AtTable(again=True):
                pass  # the frame's content has it
            case m.Happened():
                self._narrate(message.event, message.narration)
            case m.Text(part=part) if part > 1:
                if self.page:  # unless it has been closed already
                    self.page.add(message.lines)
            case m.Text(topic="said") if at_a_table:
                has_a_pane = has_talk_pane(self._terminal.columns, self._terminal.rows)
                self._add(message, [self.talk] if has_a_pane else [self.talk, self.log])
                self.talk_is_unread = not has_a_pane
            case m.AtTable() | m.Rewound():
                self.log.clear()
                self.page = None
                self._add(message, [self.log])
            case m.Lineup():
                self.notice = message.briefing
            case m.Tip():
                self.notice = message.line
            case m.Export():
                self.open_page(as_lines(message))
            case m.Refused() | m.AskPassword() if at_a_table:
                (self.notice,) = as_lines(message)
                if isinstance(message, m.Refused):
                    self._refusal = self.notice, self._clock.now()
            case m.Text() | m.Refused() | m.AskPassword():
                self._add(message, [self.log])

    def _narrate(self, event: Event, narration: Narration) -> None:
        if narration.flow != "aside":
            self.log.narrate(narration.brief or narration.line, narration.flow == "follows")
        match event:
            case TurnBegan(round=number) if number != self._round:
                if self._terminal.rows >= _ROOMY_ROWS:
                    self.log.add(line(Span(f"Round {number}", FAINT)))
                if (self._round, number) == (1, 2):
                    self.notice = ()  # the briefing, for one who has typed nothing
                self._round = number
            case GameEnded():
                self.notice = ()

    def _add(self, message: m.Message, logs: list[Log]) -> None:
        for each in as_lines(message):
            for log in logs:
                log.add(each)
            if self.page:
                self.page.news = each
