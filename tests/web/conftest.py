import pytest

from tests.web.rig import Web


@pytest.fixture
async def webs(tmp_path):
    """Opens the web's port on loopback, in this process. Keywords are as for `Web.open`."""
    opened = []

    async def open_web(**settings):
        opened.append(await Web.open(tmp_path / f"data{len(opened)}", **settings))
        return opened[-1]

    yield open_web
    for each in opened:
        await each.close()


@pytest.fixture
async def web(webs):
    return await webs()
