import gc
import os

import pytest
from argon2 import PasswordHasher
from hypothesis import settings

from tests.support import forks, postgres
from tests.support.castle import Harness
from tests.support.client import violations
from tests.support.nodes import Nodes
from tests.support.playing import ANSWER, copy_of_the_world
from tests.support.server import Server
from tests.support.wiring import load_world

for variable in ("HOGWARTS_MUD_CONFIG", "HOGWARTS_MUD_DATABASE"):
    os.environ.pop(variable, None)  # it would name a real server's data
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--postgres", action="store_true", help="put `castles` on PostgreSQL")


def pytest_terminal_summary(terminalreporter):
    if not postgres.IS_INSTALLED:
        terminalreporter.write_line(postgres.ABSENT)


def pytest_collection_finish():
    forks.note_the_environment()
    gc.collect()
    gc.freeze()  # the code and the tests, which every full collection would go through again


@pytest.fixture(autouse=True)
def every_object_fits_the_schema():
    yield
    found, violations[:] = violations[:3], []
    assert not found


@pytest.fixture(autouse=True)
def no_installed_games(monkeypatch):
    """Keeps a developer's own game out of the commands that tests run in this process."""
    monkeypatch.setattr("hogwarts_mud.games.registry.entry_points", lambda group: ())


@pytest.fixture(scope="session")
def postgres_server():
    """This process's own PostgreSQL."""
    postgres.require()
    with postgres.Cluster() as running:
        yield running


@pytest.fixture
def new_database(postgres_server):
    """Makes a PostgreSQL database, and returns its URL. With `empty=True` it has no tables."""
    yield postgres_server.new_database
    postgres_server.drop_databases()


@pytest.fixture
async def no_nodes(tmp_path, postgres_server, new_database):
    """A database for nodes, which `add` starts."""
    nodes = Nodes(tmp_path / "data", new_database(), postgres_server)
    yield nodes
    await nodes.close()


@pytest.fixture
async def cluster(no_nodes):
    """Two nodes of one castle."""
    await no_nodes.add()
    await no_nodes.add()
    return no_nodes


@pytest.fixture
async def castles(tmp_path, request):
    """Opens castles on a fake clock. Each `folder` is a server of its own."""
    opened = []
    on_postgres = request.config.getoption("postgres") and request.getfixturevalue("new_database")

    async def open_castle(folder="data", **options):
        if on_postgres:
            options.setdefault("database", on_postgres())
        opened.append(await Harness.open(tmp_path / folder, **options))
        return opened[-1]

    yield open_castle
    for harness in reversed(opened):
        await harness.close()


@pytest.fixture
async def hogwarts(castles):
    return await castles()


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture(autouse=True)
def cheap_passwords(monkeypatch):
    """Still argon2id, at its least cost. A real server's tests pay the full one."""
    cheap = PasswordHasher(time_cost=1, memory_cost=8, parallelism=1).hash
    monkeypatch.setattr(PasswordHasher, "hash", lambda _, password: cheap(password))


@pytest.fixture(scope="session")
def known_world(tmp_path_factory):
    """Its built-in box has one answer, so that a game on the standard terms can be won at will."""
    world = copy_of_the_world(tmp_path_factory.mktemp("known"))
    for path in (world / "trivia/questions").iterdir():
        path.write_text(f'{{"question": "Which pet, in {path.stem}?", "answer": "{ANSWER}"}}')
    return load_world(world)


@pytest.fixture
async def pair(hogwarts):
    """Ann and Bob at table 1, with two bots."""
    ann, bob = await hogwarts.connect("Ann"), await hogwarts.connect("Bob")
    await hogwarts.table(ann, bob, bots=2)
    return ann, bob


@pytest.fixture
async def people(hogwarts):
    return [await hogwarts.connect(name) for name in ("Ann", "Bob", "Cy", "Di")]
