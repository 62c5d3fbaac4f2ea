"""Games that were stored before the way of drawing questions changed."""

import shutil
from contextlib import closing

import pytest

from hogwarts_mud.replay.verify import AGREES, verify
from hogwarts_mud.settings.config import HOME
from hogwarts_mud.store.choosing import database_at
from hogwarts_mud.store.journal import Journal
from tests.support.disk import FILE_NAME


@pytest.mark.parametrize(
    ("name", "games"),
    [
        ("format-2", [1, 3]),
        ("format-2-in-progress", [2, 5, 6]),
        ("format-3", [3]),
        ("trivia-first-edition", [1]),  # has "Which of these", "All of the above" and a final
    ],
)
def test_every_stored_game_of_trivia_still_verifies(tmp_path, name, games):
    shutil.copy(HOME / f"tests/fixtures/{name}.sqlite", tmp_path / FILE_NAME)
    with closing(Journal(database_at(tmp_path))) as journal:
        assert [verify(journal.games.raw(game)).status for game in games] == [AGREES] * len(games)
