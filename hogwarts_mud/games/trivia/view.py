"""A game as one viewer knows it."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from hogwarts_mud.engine.events import Event, GameEnded, Seat, Viewer
from hogwarts_mud.engine.view import View
from hogwarts_mud.games.trivia import events as e
from hogwarts_mud.games.trivia.board import Board, Piece
from hogwarts_mud.games.trivia.cards import Card, Cards
from hogwarts_mud.games.trivia.position import Position
from hogwarts_mud.games.trivia.routes import routes

_MOVES = e.Moved, e.Sent


class Reply(NamedTuple):
    """A seat's answer to a question."""

    seat: Seat
    verdict: str  # the judge's, or "silent" for no answer, or "allowed" after an appeal
    # Only words that are on the card. A view cannot know whom its reader ignores, or who is muted.
    words: str = ""


class LastMove(NamedTuple):
    seat: Seat
    start: str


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
    replies: tuple[Reply, ...] = ()  # the latest of each seat


@lru_cache(maxsize=2048)
def _exact_ends(board: Board, piece: Piece, roll: int) -> frozenset[str]:
    """Where a roll can end if no space is taken."""
    return frozenset(way.end.place for way in routes(board, piece, roll, frozenset(), None))


class TriviaView(Position, View):
    def __init__(self, board: Board, cards: Cards, seats: int, viewer: Viewer) -> None:
        super().__init__(board, cards, seats)
        self.seat = viewer if isinstance(viewer, int) else None
        self.hand: list[Card] = []
        self.asked: list[Asked] = []
        self.last_move: LastMove | None = None
        self.last_move_skipped = False  # its roll ended on a taken space, so it went further
        self.has_new_spare = False  # the viewer has gained a double since they last rolled

    def apply(self, event: Event) -> None:
        if isinstance(event, _MOVES):
            self.last_move = LastMove(event.seat, self.place(event.seat))
            self.last_move_skipped = isinstance(event, e.Moved) and self._skips(event)
        super().apply(event)
        match event:
            case e.QuestionRead():
                self.asked.append(Asked(event.seat, event.category, event.question, event.final))
            case e.ChoicesRead():
                self.asked[-1].choices = event.choices
            case e.HermioneCalled():
                self.asked[-1].caller = event.seat
            case e.Answered():
                verdict = event.verdict if event.typed else "silent"
                choice = event.typed if event.typed in self.asked[-1].choices else ""
                self._note(Reply(event.seat, verdict, choice))
            case e.AppealHeard(overturned=True):
                self._note(Reply(event.seat, "allowed"))
            case e.AnswerRevealed():
                self.asked[-1].answer = event.answer
                if event.as_typed:
                    self._note(self.asked[-1].replies[-1]._replace(words=event.answer))
            case e.SpellReceived() if event.seat == self.seat:
                self.hand.append(self.cards.spells[event.card])
            case e.SpellCast() | e.SpellLost() if event.seat == self.seat:
                self.hand.remove(self.cards.spells[event.card])
            case e.CharmsDrawn() if event.seat == self.seat:
                self.has_new_spare |= any(
                    self.charms[event.seat].count(c) > 1 for c in event.charms
                )
            case e.Rolled() if event.seat == self.seat:
                self.has_new_spare = False
            case GameEnded():
                self.turn = None

    def _skips(self, move: e.Moved) -> bool:
        exact = _exact_ends(self.board, self.pieces[move.seat], self.last_rolls[move.seat])
        return move.to not in exact and move.to not in self.board.houses

    def _note(self, reply: Reply) -> None:
        asked = self.asked[-1]
        asked.replies = (*(each for each in asked.replies if each.seat != reply.seat), reply)
        if reply.verdict in ("right", "allowed") and reply.seat not in asked.right:
            asked.right.append(reply.seat)

    def reportable(self) -> list[str]:
        return [asked.question for asked in self.asked]
