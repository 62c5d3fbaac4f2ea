"""Mystery in words."""

from collections.abc import Mapping, Sequence

from hogwarts_mud.engine.decision import Ask
from hogwarts_mud.engine.events import Event, Seat
from hogwarts_mud.engine.panel import Panel, Space
from hogwarts_mud.engine.recap import Recap
from hogwarts_mud.engine.text import GameText, Intent, Legal, Offer
from hogwarts_mud.engine.voice import Narration, Voice
from hogwarts_mud.games.mystery import json_view
from hogwarts_mud.games.mystery.asks import Move, Visit
from hogwarts_mud.games.mystery.board import Board
from hogwarts_mud.games.mystery.cards import Cards
from hogwarts_mud.games.mystery.text import (
    commands,
    completion,
    manual,
    offers,
    panel,
    picture,
    recap,
    reports,
    wording,
)
from hogwarts_mud.games.mystery.view import MysteryView
from hogwarts_mud.text.style import Line

_REPORTS = {
    "hand": reports.hand,
    "notes": reports.notes,
    "roll": reports.roll,
    "look": reports.look,
}


class MysteryText(GameText[MysteryView]):
    verbs = commands.VERBS
    rulebook = manual.RULES
    briefing = manual.BRIEFING
    help_pages = manual.HELP_PAGES

    def __init__(self, board: Board, cards: Cards) -> None:
        self._board, self._cards = board, cards

    def narrate(self, event: Event, voice: Voice) -> Narration:
        return wording.narrate(self._board, self._cards, event, voice)

    def brief(self, view: MysteryView) -> str:
        if view.seat is None:
            return manual.SPECTATORS_BRIEFING
        return f"{self.briefing} {manual.HELP_BRIEFINGS[view.help]}"

    def offer(self, view: MysteryView, ask: Ask, voice: Voice) -> Offer:
        return offers.offer(view, ask, voice)

    def read(self, view: MysteryView, ask: Ask, voice: Voice, verb: str, rest: str) -> Intent:
        return commands.read(view, ask, voice, verb, rest)

    def complete(
        self, view: MysteryView, ask: Ask, voice: Voice, typed: Sequence[str]
    ) -> list[str]:
        return completion.complete(view, ask, voice, typed)

    def glossary(self, view: MysteryView) -> dict[str, str]:
        rooms = {key: room.name for key, room in view.board.rooms.items()}
        return rooms | {key: card.name for key, card in view.cards.hints.items()}

    def legal(self, view: MysteryView, ask: Ask, voice: Voice) -> list[Legal]:
        if isinstance(ask, Move | Visit):
            return list(json_view.legal(ask, voice))
        return super().legal(view, ask, voice)

    def report(self, view: MysteryView, ask: Ask | None, voice: Voice, topic: str) -> list[Line]:
        return reports.reach(view, ask) if topic == "reach" else _REPORTS[topic](view, voice)

    def recap(self, public: MysteryView, own: Mapping[Seat, MysteryView]) -> Recap:
        return recap.recap(public, own)

    def picture(self, view: MysteryView, ask: Ask | None, voice: Voice, columns: int) -> list[Line]:
        return picture.picture(view, ask, voice, columns)

    def panel(self, view: MysteryView, ask: Ask | None, voice: Voice, space: Space) -> Panel:
        return panel.panel(view, ask, voice, space)
