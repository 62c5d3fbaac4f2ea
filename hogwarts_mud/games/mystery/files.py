"""Reading world/mystery/, and refusing a board or cards that the rules cannot be played on."""

from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field

from hogwarts_mud.games.mystery.board import GREAT_HALL, TRAPDOOR, Board
from hogwarts_mud.games.mystery.board_checks import drawing_faults, layout_faults
from hogwarts_mud.games.mystery.cards import PILES
from hogwarts_mud.settings.files import Model, SetupError, as_stored, load, refuse
from hogwarts_mud.text.fields import Id, Label, Prose

_RoomSign = Annotated[str, Field(pattern="^[A-Z]$")]


class _Room(Model):
    id: Id
    label: Label
    doorsteps: Annotated[list[str], Field(min_length=1)]


class _NamedRoom(_Room):
    name: Prose


class _Passage(Model):
    id: Id
    kind: Literal["broken", "secret"]
    colour: Literal["red", "green", "yellow", "blue", "magenta", "cyan"]


class _BoardFile(Model):
    grid: str
    haunt: str
    rooms: dict[_RoomSign, _Room]
    passages: dict[Annotated[str, Field(pattern="^[a-z]$")], _Passage]


class _StoredBoard(_BoardFile):
    rooms: dict[_RoomSign, _NamedRoom]  # type: ignore[assignment]


class _Hint(Model):
    id: Id
    name: Prose
    short: Label


class _Professor(_Hint):
    room: Id


class _Green(Model):
    id: Id
    name: Prose
    text: Prose
    effect: Literal["open", "protect", "send", "choose", "peek"]
    room: Id | None = None


_Pile = Annotated[list[_Hint], Field(min_length=5, max_length=5)]


class _CardsFile(Model):
    faculty: Annotated[list[_Professor], Field(min_length=8, max_length=8)]
    culprit: _Pile
    spell: _Pile
    victim: _Pile
    green: Annotated[list[_Green], Field(min_length=10, max_length=10)]


def load_materials(folder: Path, room_names: Mapping[str, str]) -> dict[str, Any]:
    board_path, cards_path = folder / "board.toml", folder / "cards.toml"
    drawing = load(_BoardFile, board_path).model_dump()
    cards = load(_CardsFile, cards_path)
    for sign, room in drawing["rooms"].items():
        if room["id"] not in room_names:
            raise SetupError(board_path, f"rooms.{sign}", f"castle.toml has no room {room['id']}")
        room["name"] = room_names[room["id"]]
    _check(drawing, board_path, cards, cards_path)
    return {"board": drawing, "cards": cards.model_dump()}


def check_materials(materials: Mapping[str, Any]) -> None:
    """Holds materials from another server to all that this one's files are held to."""
    board, cards = Path("board"), Path("cards")
    drawing = as_stored(_StoredBoard, materials["board"], board).model_dump()
    _check(drawing, board, as_stored(_CardsFile, materials["cards"], cards), cards)


def _check(drawing: dict[str, Any], board_path: Path, cards: _CardsFile, cards_path: Path) -> None:
    refuse(board_path, drawing_faults(drawing))
    board = Board(drawing)
    refuse(board_path, layout_faults(board))
    refuse(cards_path, _card_faults(cards, board))


def _card_faults(cards: _CardsFile, board: Board) -> Iterable[tuple[str, str]]:
    every = [card.id for pile in (*PILES, "green") for card in getattr(cards, pile)]
    for card, times in Counter(every).items():
        if times > 1:
            yield card, f"{times} cards have this id"
    for room in set(board.classrooms) - {professor.room for professor in cards.faculty}:
        yield "faculty", f"no professor has the classroom {room}"
    opening = {green.id for green in cards.green if green.effect == "open"}
    for card in sorted(opening ^ board.passages.keys()):
        yield f"green {card}", "each passage in board.toml needs one open card of the same id"
    downstairs = [r.id for r in board.rooms.values() if not r.upstairs and r.id != TRAPDOOR]
    for green in cards.green:
        if green.effect == "send" and green.room not in downstairs:
            yield f"green {green.id}", f"room must be a downstairs classroom or {GREAT_HALL}"
        if green.effect != "send" and green.room is not None:
            yield f"green {green.id}", "only a send card has a room"
    if sum(green.effect == "protect" for green in cards.green) != 1:
        yield "green", "there must be exactly one protect card"
