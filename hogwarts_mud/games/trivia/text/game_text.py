"""Trivia in words."""

from collections.abc import Mapping, Sequence

from hogwarts_mud.engine.decision import Ask
from hogwarts_mud.engine.events import Event, Seat
from hogwarts_mud.engine.panel import Panel, Space
from hogwarts_mud.engine.recap import Recap
from hogwarts_mud.engine.text import GameText, Intent, Legal, Offer
from hogwarts_mud.engine.voice import Narration, Voice
from hogwarts_mud.games.trivia import asks, json_view
from hogwarts_mud.games.trivia.board import Board
from hogwarts_mud.games.trivia.cards import Cards
from hogwarts_mud.games.trivia.text import (
    commands,
    manual,
    offers,
    panel,
    picture,
    recap,
    reports,
    wording,
)
from hogwarts_mud.games.trivia.view import TriviaView
from hogwarts_mud.text.style import Line

_REPORTS = {"hand": reports.hand, "notes": reports.notes, "look": reports.look}


class TriviaText(GameText[TriviaView]):
    verbs = commands.VERBS
    rulebook = manual.RULES
    briefing = manual.BRIEFING
    help_pages = manual.HELP_PAGES

    def __init__(self, board: Board, cards: Cards) -> None:
        self._board, self._cards = board, cards

    def narrate(self, event: Event, voice: Voice) -> Narration:
        return wording.narrate(self._board, self._cards, event, voice)

    def brief(self, view: TriviaView) -> str:
        return self.briefing if view.seat else manual.SPECTATORS_BRIEFING

    def offer(self, view: TriviaView, ask: Ask, voice: Voice) -> Offer:
        return offers.offer(view, ask, voice)

    def read(self, view: TriviaView, ask: Ask, voice: Voice, verb: str, rest: str) -> Intent:
        return commands.read(view, ask, voice, verb, rest)

    def complete(self, view: TriviaView, ask: Ask, voice: Voice, typed: Sequence[str]) -> list[str]:
        return commands.complete(view, ask, voice, typed)

    def legal(self, view: TriviaView, ask: Ask, voice: Voice) -> list[Legal]:
        if isinstance(ask, asks.Roll | asks.Trade | asks.Answer):
            return list(json_view.legal(ask, voice))
        return super().legal(view, ask, voice)

    def report(self, view: TriviaView, ask: Ask | None, voice: Voice, topic: str) -> list[Line]:
        return reports.reach(view, ask) if topic == "reach" else _REPORTS[topic](view, voice)

    def recap(self, public: TriviaView, own: Mapping[Seat, TriviaView]) -> Recap:
        return recap.recap(public)

    def picture(self, view: TriviaView, ask: Ask | None, voice: Voice, columns: int) -> list[Line]:
        return picture.picture(view, ask, voice, columns)

    def panel(self, view: TriviaView, ask: Ask | None, voice: Voice, space: Space) -> Panel:
        return panel.panel(view, ask, voice, space)
