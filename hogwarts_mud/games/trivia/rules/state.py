"""The full state of a game."""

from collections import Counter, deque
from collections.abc import Sequence

from hogwarts_mud.engine.events import Event, Seat
from hogwarts_mud.engine.record import FAMILIARITY, LESSON, Opening
from hogwarts_mud.games.trivia import editions
from hogwarts_mud.games.trivia import events as e
from hogwarts_mud.games.trivia.board import Board
from hogwarts_mud.games.trivia.box import Box
from hogwarts_mud.games.trivia.cards import Card, Cards, Effect
from hogwarts_mud.games.trivia.position import Position
from hogwarts_mud.games.trivia.rules.side_answers import SideAnswers


class State(Position):
    def __init__(self, board: Board, cards: Cards, box: Box, opening: Opening) -> None:
        super().__init__(board, cards, opening.seats)
        self.box = box
        self.levels: dict[Seat, str | None] = dict(enumerate(opening.terms["levels"], 1))
        self.charm_deck: deque[str] = deque()
        self.spell_deck: deque[str] = deque()
        self.curse_deck: deque[str] = deque()
        self.hands: dict[Seat, list[Card]] = {seat: [] for seat in self.seats}
        self.times_asked: Counter[int] = Counter()
        self.familiarity: Sequence[int] = opening.terms.get(FAMILIARITY, ())
        self._edition = opening.terms.get(editions.TERM, editions.FIRST)
        self.first_edition = self._edition == editions.FIRST
        self.is_lesson = LESSON in opening.terms
        self.side_answers = SideAnswers(box.question, self.levels)
        self.winner: Seat | None = None

    def apply(self, event: Event) -> None:
        super().apply(event)
        self.side_answers.apply(event)
        match event:
            case e.QuestionDrawn():
                self.times_asked[event.number] += 1
            case e.CharmsDrawn():
                for _ in event.charms:
                    self.charm_deck.popleft()
            case e.CharmLost():
                self.charm_deck.append(event.charm)
            case e.SpellDrawn():
                self.spell_deck.popleft()
            case e.SpellReceived():
                self.hands[event.seat].append(self.cards.spells[event.card])
            case e.SpellCast() | e.SpellLost():
                self.hands[event.seat].remove(self.cards.spells[event.card])
                if isinstance(event, e.SpellCast) or event.by is None:
                    self.spell_deck.append(event.card)
            case e.SpellBackfired():
                self.spell_deck.rotate(-1)
            case e.CurseDrawn():
                self.curse_deck.rotate(-1)
            case e.DecksShuffled():
                self.charm_deck, self.spell_deck = deque(event.charms), deque(event.spells)
                self.curse_deck = deque(event.curses)
            case e.CupWon():
                self.winner = event.seat

    def is_asked_about(self, seat: Seat, effect: Effect) -> bool:
        """Anyone with any spell is, so that the pause tells other people nothing."""
        people = [each for each, level in self.levels.items() if level is None]
        if people == [seat] and self._edition >= editions.NO_LONE_BLUFF:
            return self.held(seat, effect) is not None
        return bool(self.hands[seat])

    def held(self, seat: Seat, effect: Effect) -> Card | None:
        return next((card for card in self.hands[seat] if card.effect == effect), None)
