"""A PostgreSQL of the run's own, as durable as a real one."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from pathlib import Path

from hogwarts_mud.store.choosing import database_at
from hogwarts_mud.store.journal import Journal


class Postgres:
    def __init__(self, addresses: str, data: Path) -> None:
        from tests.support.postgres import Cluster

        class WithDataElsewhere(Cluster):  # its socket stays, since that needs a short path
            def _run(self, program: str, *arguments: str) -> None:
                if program == "initdb":
                    (self.folder / "data").symlink_to(data)
                    if self._user:
                        shutil.chown(data, self._user)
                super()._run(program, *arguments)

        self.cluster = WithDataElsewhere(f"-c listen_addresses={addresses}")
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
def own_postgres(addresses: str = "", within: Path | None = None) -> Iterator[Postgres]:
    """It listens on TCP only at `addresses`. Its data is in a new folder, `within` any given."""
    with tempfile.TemporaryDirectory(prefix=".benchmark-", dir=within) as data:
        postgres = Postgres(addresses, Path(data))
        with postgres.cluster:
            postgres.url = postgres.cluster.new_database()
            yield postgres


def postgres_if(
    is_wanted: bool, within: Path | None = None
) -> AbstractContextManager[Postgres | None]:
    return own_postgres(within=within) if is_wanted else nullcontext()


def stored_moves(data: Path, url: str) -> int:
    """Those that were made by typing `auto`."""
    with closing(database_at(data, url).connect(read_only=True)) as db:
        query = "SELECT count(*) FROM records WHERE body LIKE ?"
        return int(db.execute(query, ['%"by":"auto"%']).fetchone()[0])


def serving_nodes(data: Path, url: str) -> dict[int, list[int]]:
    """The open tables of each, by its process's id."""
    with closing(Journal(database_at(data, url), read_only=True)) as journal, journal.reading():
        tables = journal.owners.open_tables_by_node()
        rows = journal.nodes.listed()
    return {each.pid: tables.get(each.id, []) for each in rows if each.phase == "serving"}
