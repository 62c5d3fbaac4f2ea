"""Reading world/trivia/, and refusing what the rules cannot be played with."""

from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field

from hogwarts_mud.games.trivia import board
from hogwarts_mud.games.trivia.cards import BETWEEN_TWO, HARMS, Effect, Target
from hogwarts_mud.questions.box import check_entries, read_box
from hogwarts_mud.settings.files import Model, as_stored, load, refuse
from hogwarts_mud.text.fields import Id, Label, Prose

_DECK = 50
_Name = Annotated[Prose, Field(max_length=24)]


class _House(Model):
    id: Id
    name: Label
    colour: Literal["red", "green", "yellow", "blue"]


class _Detention(Model):
    id: Id
    name: _Name
    label: Annotated[Label, Field(max_length=8)]
    release: Literal["beat"] | Annotated[list[int], Field(min_length=1, max_length=3)]


class _Quarter(Model):
    house: _House
    detention: _Detention


class _BoardFile(Model):
    grid: str
    northwest: _Quarter
    northeast: _Quarter
    southeast: _Quarter
    southwest: _Quarter


class _Charm(Model):
    id: Id
    name: _Name
    sign: Annotated[str, Field(pattern="^[a-z]$")]


class _Curse(Model):
    id: Id
    effect: Effect
    target: Target = "self"
    spaces: Annotated[int, Field(ge=0, le=24)] = 0
    area: str = ""
    flavour: Annotated[list[Prose], Field(min_length=1)]


class _Spell(_Curse):
    name: Annotated[Prose, Field(max_length=15)]


class _CardsFile(Model):
    charm: Annotated[list[_Charm], Field(min_length=10, max_length=10)]
    spell: list[_Spell]
    curse: list[_Curse]


def load_materials(folder: Path) -> dict[str, Any]:
    board_path, cards_path = folder / "board.toml", folder / "cards.toml"
    drawing, cards = load(_BoardFile, board_path), load(_CardsFile, cards_path)
    _check(drawing, board_path, cards, cards_path)
    box = {"name": None, "entries": read_box(folder / "questions")}
    return {"board": drawing.model_dump(), "cards": cards.model_dump(), "pack": box}


def check_materials(materials: Mapping[str, Any]) -> None:
    """Holds materials from another server to all that this one's files are held to."""
    board_path, cards_path = Path("board"), Path("cards")
    drawing = as_stored(_BoardFile, materials["board"], board_path)
    _check(drawing, board_path, as_stored(_CardsFile, materials["cards"], cards_path), cards_path)
    check_entries(materials["pack"]["entries"])


def _check(drawing: _BoardFile, board_path: Path, cards: _CardsFile, cards_path: Path) -> None:
    quarters = {name: getattr(drawing, name) for name in board.QUARTERS}
    refuse(board_path, _board_faults(drawing.grid, quarters))
    refuse(cards_path, _card_faults(cards, {each.detention.id for each in quarters.values()}))


def _board_faults(grid: str, quarters: dict[str, _Quarter]) -> Iterator[tuple[str, str]]:
    rows = [row.split() for row in grid.strip().splitlines()]
    if [len(row) for row in rows] != [board.COLUMNS] * board.ROWS:
        yield "grid", f"should be {board.ROWS} rows of {board.COLUMNS} signs, with spaces between"
    spaces = {*board.RING_CELLS, *(cell for cells in board.SPOKE_CELLS.values() for cell in cells)}
    for y, row in enumerate(rows):
        for x, sign in enumerate(row):
            wanted = list(board.SIGNS) if (y, x) in spaces else ["."]
            if sign not in wanted:
                yield f"grid row {y + 1}, sign {x + 1}", f"should be {' or '.join(wanted)}"
    ids = [room.id for each in quarters.values() for room in (each.house, each.detention)]
    yield from _repeats([board.HALL, *ids])
    for name, each in quarters.items():
        release = each.detention.release
        if release != "beat" and not set(release) <= set(board.DIE):
            yield f"{name}.detention.release", f"the die shows only {board.DIE}"


def _card_faults(cards: _CardsFile, areas: set[str]) -> Iterator[tuple[str, str]]:
    yield from _repeats([charm.id for charm in cards.charm])
    yield from _repeats([charm.sign for charm in cards.charm])
    for deck, entries in (("spell", cards.spell), ("curse", cards.curse)):
        yield from _repeats([entry.id for entry in entries])
        if (count := sum(len(entry.flavour) for entry in entries)) != _DECK:
            yield deck, f"there are {count} lines of flavour, and so cards, not {_DECK}"
        for entry in entries:
            place, effect = f"{deck} {entry.id}", entry.effect
            targets = ["player"] if effect in BETWEEN_TWO else ["self"]
            if effect in HARMS:
                targets += ["house", "player"] if deck == "spell" else ["house"]
            elif deck == "curse":
                yield place, f"a curse must do harm, and {effect} does none"
            if entry.target not in targets:
                yield place, f"the target of {effect} is {' or '.join(targets)}"
            if bool(entry.spaces) != (effect in ("forward", "back")):
                yield place, "forward and back need `spaces`, and nothing else has it"
            if entry.area not in (areas if effect == "detention" else {""}):
                yield place, "detention needs an `area` of the board, and nothing else has one"


def _repeats(ids: list[str]) -> Iterator[tuple[str, str]]:
    return ((each, "is used twice") for each, times in Counter(ids).items() if times > 1)
