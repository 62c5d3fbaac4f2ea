import pytest
from hypothesis import settings

from tests.support.castle import Harness
from tests.support.server import Server

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
async def castles(tmp_path):
    """Opens castles on a fake clock. Each `folder` is a server of its own."""
    opened = []

    async def open_castle(folder="data", **options):
        opened.append(await Harness.open(tmp_path / folder, **options))
        return opened[-1]

    yield open_castle
    for harness in opened:
        await harness.close()


@pytest.fixture
async def hogwarts(castles):
    return await castles()


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running
