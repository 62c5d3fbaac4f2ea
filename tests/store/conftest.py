from contextlib import closing

import pytest

from hogwarts_mud.store.choosing import database_at
from hogwarts_mud.store.store import Store


@pytest.fixture(params=["sqlite", "postgres"])
def url(request):
    """Of each kind of database in turn, which is "" for SQLite."""
    return request.getfixturevalue("new_database")() if request.param == "postgres" else ""


@pytest.fixture
def database(tmp_path, url):
    return database_at(tmp_path / "data", url)


@pytest.fixture
def store(database):
    with closing(Store(database)) as opened:
        yield opened
