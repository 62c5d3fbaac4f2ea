"""A broken file in world/ is refused in one line that names the file, the place and the cause."""

import shutil

import pytest

from hogwarts_mud.app.world import World
from hogwarts_mud.settings.files import SetupError
from tests.support.world import SETTINGS

BOARD, CARDS, CASTLE = "mystery/board.toml", "mystery/cards.toml", "castle.toml"
TOP = "g : : : : : : : r : # # : b : : : : : : : y"


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        (CASTLE, 'start = "entrance"', "start = entrance", "not valid TOML: .*line [0-9]+"),
        (CASTLE, 'start = "entrance"', 'start = "attic"', "start: there is no room attic"),
        (CASTLE, '{ east = "office" }', '{ east = "loo" }', "trapdoor.exits.east: there is no"),
        (CASTLE, '{ east = "office" }', "{}", "office.exits.west: trapdoor needs the way back"),
        (CASTLE, 'label = "Library"', 'lable = "Library"', "library.lable: unknown key .*label"),
        (CASTLE, '"the Library"', '"the \\u001b[2JLibrary"', "library.name: should be printable"),
        (BOARD, TOP, TOP[2:], "grid row 4: has 21 squares, and row 1 has 22"),
        (BOARD, TOP, TOP.replace("r", "%"), "grid i4: '%' is not a square"),
        (BOARD, TOP, "r" + TOP[1:].replace("r", "g"), "room library: must be shut"),
        (BOARD, TOP, TOP.replace(": : r", "# : r"), "room library: needs a second way in"),
        (BOARD, "# # # # = # # =", "# # # = = # # =", "one square wide"),
        (BOARD, "# # # # = # # =", "# # # # : # # =", "grid j5: only stairs"),
        (BOARD, "P P P P P # # # #", "P P P P # # # # #", "room potions: must be one rectangle"),
        (BOARD, '["f6"]', '["h6"]', "room potions: doorstep h6 is not beside it"),
        (BOARD, '["f6"]', '["a1"]', "rooms.P: doorstep 'a1' is not floor"),
        (BOARD, 'haunt = "h9"', 'haunt = "v9"', "haunt: must be before the Great Hall"),
        (BOARD, 'id = "flying"', 'id = "pitch"', "rooms.Y: castle.toml has no room pitch"),
        (CARDS, '"goyle"', '"crabbe"', "crabbe: 2 cards have this id"),
        (CARDS, 'room = "office"', 'room = "potions"', "no professor has the classroom office"),
        (CARDS, 'id = "red-key"', 'id = "pink-key"', "green pink-key: each passage"),
        (CARDS, 'effect = "peek"', 'effect = "explode"', r"green\[9\].effect: should be 'open'"),
        (CARDS, 'room = "great-hall"', 'room = "library"', "green feast: room must be"),
    ],
)
def test_a_broken_world_is_refused(tmp_path, file, old, new, message):
    shutil.copytree(SETTINGS.server.world_folder, tmp_path, dirs_exist_ok=True)
    text = (tmp_path / file).read_text()
    assert old in text
    (tmp_path / file).write_text(text.replace(old, new))
    with pytest.raises(SetupError, match=message) as caught:
        World.load(tmp_path)
    assert str(caught.value).startswith(f"{tmp_path / file}: ")
    assert str(caught.value).isprintable()


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(SetupError, match=r"castle\.toml: cannot be read"):
        World.load(tmp_path)


def test_classrooms_must_be_about_a_roll_apart(tmp_path):
    shutil.copytree(SETTINGS.server.world_folder, tmp_path, dirs_exist_ok=True)
    text = (tmp_path / BOARD).read_text()
    (tmp_path / BOARD).write_text(text.replace('"p6"', '"s8"').replace('"l10"', '"o12"'))
    with pytest.raises(SetupError, match="room history: its nearest classroom is 12 steps"):
        World.load(tmp_path)
