"""A game as one viewer knows it."""

from dataclasses import dataclass, field

from hogwarts_mud.engine.events import Event, GameEnded, Seat, Viewer
from hogwarts_mud.engine.view import View
from hogwarts_mud.games.trivia import events as e
from hogwarts_mud.games.trivia.board import Board
from hogwarts_mud.games.trivia.cards import Card, Cards
from hogwarts_mud.games.trivia.position import Position


@dataclass(slots=True)
class Asked:
    seat: Seat
    category: str | None
    question: str
    final: bool
    choices: tuple[str, ...] = ()
    caller: Seat | None = None
    right: list[Seat] = field(default_factory=list)  # who got it
    answer: str | None = None  # once it is revealed


class TriviaView(Position, View):
    def __init__(self, board: Board, cards: Cards, seats: int, viewer: Viewer) -> None:
        super().__init__(board, cards, seats)
        self.seat = viewer if isinstance(viewer, int) else None
        self.hand: list[Card] = []
        self.asked: list[Asked] = []
        self.side_scores: dict[Seat, int] = {}  # for each seat that may give side answers

    def apply(self, event: Event) -> None:
        super().apply(event)
        match event:
            case e.QuestionRead():
                self.asked.append(Asked(event.seat, event.category, event.question, event.final))
            case e.ChoicesRead():
                self.asked[-1].choices = event.choices
            case e.HermioneCalled():
                self.asked[-1].caller = event.seat
            case e.Answered(verdict="right") | e.AppealHeard(overturned=True):
                self.asked[-1].right.append(event.seat)
            case e.AnswerRevealed():
                self.asked[-1].answer = event.answer
            case e.SpellReceived() if event.seat == self.seat:
                self.hand.append(self.cards.spells[event.card])
            case e.SpellCast() | e.SpellLost() if event.seat == self.seat:
                self.hand.remove(self.cards.spells[event.card])
            case GameEnded():
                self.turn = None

    def reportable(self) -> list[str]:
        return [asked.question for asked in self.asked]
