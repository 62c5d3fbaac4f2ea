"""Where a roll, or a card, can take a piece. `taken` is the spaces that other pieces are on."""

from collections.abc import Iterator, Set
from typing import NamedTuple

from hogwarts_mud.games.trivia.board import SPELL, Board, Piece


class Route(NamedTuple):
    path: tuple[Piece, ...]  # every step, the last included
    spells: int  # Spell spaces passed or landed on

    @property
    def end(self) -> Piece:
        return self.path[-1]


def routes(board: Board, piece: Piece, roll: int, taken: Set[str], home: str | None) -> list[Route]:
    """The routes of a roll: one for each place that the move can end."""
    found: dict[str, Route] = {}
    for walked in _walks(board, piece, roll, home):
        path = (*walked, *_skip_taken(board, walked[-1], taken))
        spells = sum(board.kinds.get(step.place) == SPELL for step in path)
        found.setdefault(path[-1].place, Route(path, spells))
    return list(found.values())


def _walks(board: Board, piece: Piece, left: int, home: str | None) -> Iterator[tuple[Piece, ...]]:
    for step in board.steps(piece, home):
        if left == 1 or step.place not in board.kinds:  # a room needs no exact roll
            yield (step,)
        else:
            yield from ((step, *rest) for rest in _walks(board, step, left - 1, home))


def _skip_taken(board: Board, piece: Piece, taken: Set[str]) -> Iterator[Piece]:
    while piece.place in taken:
        piece = board.steps(piece)[0]
        yield piece


def next_open(board: Board, piece: Piece, taken: Set[str]) -> Piece:
    return [piece, *_skip_taken(board, piece, taken)][-1]


def shifted(board: Board, piece: Piece, spaces: int, taken: Set[str]) -> Piece:
    """Moves a piece straight on, or back if `spaces` is negative. It stops in the Entrance Hall."""
    for _ in range(abs(spaces)):
        if piece.place in board.kinds:
            piece = board.steps(piece)[0] if spaces > 0 else board.step_back(piece)
    return next_open(board, piece, taken)
