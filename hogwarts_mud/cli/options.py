"""What the subcommands share."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from functools import partial, wraps
from pathlib import Path
from typing import Any

import click
from tabulate import tabulate

from hogwarts_mud.settings.config import DATABASE_VARIABLE, Settings, load_settings
from hogwarts_mud.settings.files import SetupError, read_start
from hogwarts_mud.store.choosing import database_at
from hogwarts_mud.store.database import Database
from hogwarts_mud.store.journal import Journal

CONFIG_VARIABLE = "HOGWARTS_MUD_CONFIG"
MADE_BY_INIT = "# This server's settings, begun by `hogwarts-mud init`."


def _noting_an_unused_one(path: Path | None) -> Path | None:
    """Settings that lie in the current folder are pointed out, and never taken unasked."""
    here = Path("config.toml")
    with suppress(OSError, SetupError):
        if not path and here.is_file() and MADE_BY_INIT.encode() in read_start(here, 200):
            click.echo(f"The {here} here is not being used. To use it: --config {here}", err=True)
    return path


_config = partial(
    click.option,
    "--config",
    type=click.Path(path_type=Path),
    metavar="FILE",
    envvar=CONFIG_VARIABLE,
    help=f"TOML that overrides only the keys it names. By default, ${CONFIG_VARIABLE}.",
)
# The path, for a command that names it in its errors.
config_option = _config(callback=lambda context, option, path: _noting_an_unused_one(path))
# Read as the line is parsed, so a broken file is refused even where no setting is needed.
settings_option = _config(
    "settings", callback=lambda context, option, path: load_settings(_noting_an_unused_one(path))
)
folder_option = click.option(
    "--data",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="The folder for the database, host key and log.",
)
database_option = click.option(
    "--database",
    metavar="URL",
    envvar=DATABASE_VARIABLE,
    help=f"PostgreSQL, as postgresql://USER@HOST/NAME. By default, ${DATABASE_VARIABLE}.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def with_database(settings: Settings, url: str | None) -> Settings:
    """The settings, with any --database in place of their own."""
    server = settings.server.model_copy(update={"database": url or settings.server.database})
    return settings.model_copy(update={"server": server})


def data_option(command: Callable[..., None]) -> Callable[..., None]:
    """--data, and --database, which the command is given in its `settings`."""

    @wraps(command)
    def run(settings: Settings, database: str | None, **others: Any) -> None:
        command(settings=with_database(settings, database), **others)

    return folder_option(database_option(run))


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


def print_table(headings: tuple[str, ...], rows: Sequence[tuple[str, ...]]) -> None:
    click.echo(tabulate(rows, headings, "plain", disable_numparse=True))
