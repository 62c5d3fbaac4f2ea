import pytest
from argon2 import PasswordHasher

from tests.castle.playing import ANSWER, copy_of_the_world
from tests.support.wiring import load_world


@pytest.fixture
def cheap_passwords(monkeypatch):
    """For tests with many accounts, and no interest in how a password is stored."""
    cheap = PasswordHasher(time_cost=1, memory_cost=8, parallelism=1).hash
    monkeypatch.setattr(PasswordHasher, "hash", lambda _, password: cheap(password))


@pytest.fixture(scope="session")
def known_world(tmp_path_factory):
    """Its built-in box has one answer, so that a game on the standard terms can be won at will."""
    world = copy_of_the_world(tmp_path_factory.mktemp("known"))
    for path in (world / "trivia/questions").iterdir():
        path.write_text(f'{{"question": "Which pet, in {path.stem}?", "answer": "{ANSWER}"}}')
    return load_world(world)
