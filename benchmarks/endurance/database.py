"""A PostgreSQL of the run's own, as durable as a real one."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from pathlib import Path

from hogwarts_mud.store.choosing import database_at
from hogwarts_mud.store.journal import Journal


class Postgres:
    def __init__(self, addresses: str) -> None:
        from tests.support.postgres import Cluster

        self.cluster = Cluster(f"-c listen_addresses={addresses}")
        self.url = ""

    def restart(self) -> None:
        """As after a crash."""
        self.cluster.stop()
        self.cluster.start()

    def pids(self) -> list[int]:
        first = int((self.cluster.folder / "data/postmaster.pid").read_text().split()[0])
        children = Path(f"/proc/{first}/task/{first}/children").read_text()
        return [first, *map(int, children.split())]


@contextmanager
def own_postgres(addresses: str = "") -> Iterator[Postgres]:
    """It has a socket in a temporary folder, and listens on TCP only at `addresses`."""
    postgres = Postgres(addresses)
    with postgres.cluster:
        postgres.url = postgres.cluster.new_database()
        yield postgres


def postgres_if(is_wanted: bool) -> AbstractContextManager[Postgres | None]:
    return own_postgres() if is_wanted else nullcontext()


def serving_nodes(data: Path, url: str) -> dict[int, list[int]]:
    """The open tables of each, by its process's id."""
    with closing(Journal(database_at(data, url), read_only=True)) as journal, journal.reading():
        tables = journal.owners.open_tables_by_node()
        rows = journal.nodes.listed()
    return {each.pid: tables.get(each.id, []) for each in rows if each.phase == "serving"}
