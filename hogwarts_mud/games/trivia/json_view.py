"""Trivia for programs: the board and cards, one viewer's state, and every legal command."""

from collections.abc import Iterator
from typing import Any

from hogwarts_mud.engine.events import Seat
from hogwarts_mud.engine.text import Legal
from hogwarts_mud.engine.voice import Voice
from hogwarts_mud.games.trivia import asks
from hogwarts_mud.games.trivia.board import CATEGORIES, COLUMNS, DIE, HALL, ROWS, Board, Piece
from hogwarts_mud.games.trivia.cards import OUT_OF_TURN, Card, Cards
from hogwarts_mud.games.trivia.position import RELEASE_ROLLS
from hogwarts_mud.games.trivia.text.wording import rule
from hogwarts_mud.games.trivia.view import TriviaView


def components(board: Board, cards: Cards) -> dict[str, Any]:
    def links(place: str) -> list[str]:
        return [step.place for step in board.steps(Piece(place))]

    def card(each: Card) -> dict[str, Any]:
        return {**each._asdict(), "area": each.area or None, "text": rule(board, each)}

    return {
        "board": {
            "columns": COLUMNS,
            "rows": ROWS,
            "spaces": [
                {"id": space, "x": x, "y": y, "kind": board.kinds[space], "links": links(space)}
                for space, (y, x) in board.cells.items()
            ],
            "hall": {"id": HALL, "x": COLUMNS // 2, "y": ROWS // 2, "links": links(HALL)},
            "houses": [house._asdict() for house in board.houses.values()],
            "detentions": [area._asdict() for area in board.detentions.values()],
        },
        "categories": [{"id": key, "name": name} for key, name in CATEGORIES.items()],
        "charms": [charm._asdict() for charm in cards.charms.values()],
        "spells": [card(each) for each in cards.spells.values()],
        "curses": [card(each) for each in cards.curses.values()],
        "die": DIE,
    }


def state(view: TriviaView) -> dict[str, Any]:
    return {
        "players": [_player(view, seat) for seat in view.seats],
        "final": view.final,
        "hand": [card.id for card in view.hand],
        "last_move": view.last_move._asdict() if view.last_move else None,
        "question": _question(view, len(view.asked)),
        "previous_question": _question(view, len(view.asked) - 1),
    }


def _player(view: TriviaView, seat: Seat) -> dict[str, Any]:
    detention = None
    if seat in view.detained:
        tries = RELEASE_ROLLS - view.detained[seat]
        detention = {"rolls": view.release_rolls(seat), "tries": tries}
    return {
        "seat": seat,
        "house": view.houses[seat],
        **view.pieces[seat]._asdict(),
        "charms": list(view.charms[seat]),
        "score": view.targets[seat] - view.charms_wanted(seat),
        "target": view.targets[seat],
        "side_score": view.side_scores.get(seat),
        "spells": view.spell_counts[seat],
        "roll": view.last_rolls.get(seat),
        "turns_to_miss": view.turns_to_miss[seat],
        "detention": detention,
    }


def _question(view: TriviaView, number: int) -> dict[str, Any] | None:
    if number < 1:
        return None
    asked = view.asked[number - 1]
    return {
        "number": number,
        "seat": asked.seat,
        "category": asked.category,
        "text": asked.question,
        "final": asked.final,
        "choices": asked.choices,
        "challenger": asked.caller,
        "right": list(asked.right),
        "replies": [{"seat": each.seat, "verdict": each.verdict} for each in asked.replies],
        "answer": asked.answer,
    }


def legal(ask: asks.Roll | asks.Trade | asks.Answer, voice: Voice) -> Iterator[Legal]:
    match ask:
        case asks.Roll():
            yield Legal("ready" if ask.at_home else "roll")
            aims = {card.kind: card.target for card in ask.hand if card.effect not in OUT_OF_TURN}
            if unaimed := [kind for kind, aim in aims.items() if aim != "player"]:
                yield Legal("cast", [unaimed])
            if aimed := [kind for kind, aim in aims.items() if aim == "player"]:
                yield Legal("cast", [aimed, [voice.names[seat] for seat in ask.opponents]])
        case asks.Trade():
            yield Legal("trade", [list(dict.fromkeys(ask.charms))])
            yield Legal("pass")
        case asks.Answer():
            yield Legal("answer", free=True)
            yield Legal("answer", [["no idea"]])
            if not ask.no_choices:
                yield Legal("choices")
