"""`migrate`: moving a stopped server's data from SQLite to PostgreSQL."""

import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from hogwarts_mud.cli.options import folder_option, settings_option
from hogwarts_mud.replay.verify import AGREES, verify
from hogwarts_mud.settings.config import Settings
from hogwarts_mud.settings.files import SetupError
from hogwarts_mud.store.choosing import database_at, postgres_at
from hogwarts_mud.store.database import Database
from hogwarts_mud.store.errors import InUse
from hogwarts_mud.store.journal import Journal
from hogwarts_mud.store.sqlite.database import FILE_NAME
from hogwarts_mud.text.style import counted

_SCRATCH = "hogwarts-migrating-"


@click.command()
@click.option("--to", "url", required=True, metavar="URL", help="An empty PostgreSQL database.")
@settings_option
@folder_option
def migrate(url: str, settings: Settings, data: Path | None) -> None:
    """Copy a stopped server's data from SQLite to PostgreSQL, and check the copy."""
    folder = data or settings.server.data_folder
    source, target = database_at(folder), postgres_at(folder, url)
    if not source.exists():
        raise SetupError(source.name, "there is no database to copy")
    try:
        with source.claimed(), target.claimed() as own, _up_to_date_copy(source) as old:
            counts, doubts = _copy(old, own)
    except InUse as error:
        raise SetupError(error.place, "a server is using it; stop that first") from error
    for doubt in doubts:
        click.echo(f"As in SQLite: {doubt}", err=True)
    click.echo(
        f"Copied {counted(sum(counts.values()), 'row')} to {target.name}, and compared them all. "
        f"Games that verify: {counts['games'] - len(doubts)} of {counts['games']}.\n"
        "Now set `database` under [server] to that URL, or give it as --database.\n"
        f"Keep {folder}: it has the host key, which is not in the database.\n"
        f"{FILE_NAME} there is unchanged. Erasing an account no longer reaches it or its backups, "
        "so delete them once you are content."
    )


@contextmanager
def _up_to_date_copy(source: Database) -> Iterator[Journal]:
    """Opening the file itself would change it, if it is of an older format."""
    for left in source.folder.glob(f"{_SCRATCH}*"):  # by a run that was killed
        shutil.rmtree(left, ignore_errors=True)
    with TemporaryDirectory(prefix=_SCRATCH, dir=source.folder) as scratch:
        source.back_up(Path(scratch, FILE_NAME))
        with closing(Journal(database_at(Path(scratch)))) as journal:
            yield journal


def _copy(old: Journal, target: Database) -> tuple[dict[str, int], list[str]]:
    """Returns the counts of rows, and what is wrong with games that do not verify in either."""
    from hogwarts_mud.store.postgres.copying import copy_all

    new, doubts = Journal(target), []
    try:
        with new.writing():
            new.db.allow_slow_statements()
            counts = copy_all(old.db, new.db, target.name)
            for game_id in new.games.ids():
                if (raw := new.games.raw(game_id)) is None or raw != old.games.raw(game_id):
                    raise SetupError(target.name, f"game {game_id} differs, so nothing was kept")
                if (finding := verify(raw)).status != AGREES:
                    doubts.append(finding.text)
    except new.db.fault as error:
        raise SetupError(target.name, "the copy failed", error) from error
    return counts, doubts
