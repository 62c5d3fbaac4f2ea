"""Finding and opening a subcommand's database."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from pathlib import Path

import click

from hogwarts_mud.settings.config import Settings, load_settings
from hogwarts_mud.settings.files import SetupError
from hogwarts_mud.store.choosing import database_at
from hogwarts_mud.store.database import Database
from hogwarts_mud.store.journal import Journal


def database_of(settings: Settings, data: Path | None) -> Database:
    return database_at(data or settings.server.data_folder, settings.server.database)


def _named(settings: Settings, database: Database) -> str:
    """The usual folder is where a forgotten --config leads."""
    if settings.server.database:
        return f"{database.name}."
    is_usual = database.folder == load_settings().server.data_folder
    advice = " If the server has a --config or --data, give that here too."
    return f"{database.folder}." + advice * is_usual


@contextmanager
def open_journal(settings: Settings, data: Path | None) -> Iterator[Journal]:
    database = database_of(settings, data)
    if not database.exists():
        click.echo(f"Starting a new database in {_named(settings, database)}", err=True)
    with closing(Journal(database)) as journal:
        try:
            journal.db.allow_slow_statements()
            yield journal
        except journal.db.fault as error:
            raise SetupError(database.name, "cannot be used", error) from error


@contextmanager
def existing_journal(settings: Settings, data: Path | None, what: str) -> Iterator[Journal | None]:
    """Opens the database, or yields None if there is none. It never creates one."""
    database = database_of(settings, data)
    if database.exists():
        with open_journal(settings, data) as journal:
            yield journal
    else:
        click.echo(f"No {what} have been stored in {_named(settings, database)}", err=True)
        yield None


def writing(journal: Journal | None) -> AbstractContextManager[None]:
    return journal.writing() if journal else nullcontext()
