"""What an operator can edit and reload: the rooms, the refused names, and each game's files."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from hogwarts_mud.castle.habits import Habits
from hogwarts_mud.castle.lore import Lore
from hogwarts_mud.castle.lore_files import load_lore
from hogwarts_mud.castle.phrases import Phrasebook
from hogwarts_mud.castle.rooms import Plan, load_plan
from hogwarts_mud.engine.game import AnyGame
from hogwarts_mud.games.registry import GAMES
from hogwarts_mud.settings.config import HOME, world_for
from hogwarts_mud.text.offensive_names import FILE_NAME, OffensiveNames


@dataclass(frozen=True)
class World:
    plan: Plan
    lore: Lore
    games: Mapping[str, AnyGame]
    phrasebook: Phrasebook
    habits: Habits
    offensive_names: OffensiveNames

    @classmethod
    def load(cls, folder: Path) -> Self:
        plan = load_plan(folder)
        names = {key: room.name for key, room in plan.rooms.items()}
        games = {
            key: game.load(world_for(game.uses_files_of or key, folder), names)
            for key, game in GAMES.items()
        }
        listed = folder if (folder / FILE_NAME).exists() else HOME / "world"
        return cls(
            plan,
            load_lore(folder, plan),
            games,
            Phrasebook(folder),
            Habits(folder),
            OffensiveNames.load(listed / FILE_NAME),
        )
