"""What the subcommands share."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

import click
from tabulate import tabulate

from hogwarts_mud.settings.config import Settings, load_settings
from hogwarts_mud.settings.files import SetupError
from hogwarts_mud.store.sqlite.journal import FILE_NAME, Journal

_config = partial(
    click.option,
    "--config",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="TOML that overrides only the keys it names.",
)
config_option = _config()  # the path, for a command that names it in its errors
# Read as the line is parsed, so a broken file is refused even where no setting is needed.
settings_option = _config("settings", callback=lambda context, option, path: load_settings(path))
data_option = click.option(
    "--data",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="The folder for the database, host key and log.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


@contextmanager
def open_journal(folder: Path) -> Iterator[Journal]:
    try:
        with closing(Journal(folder)) as journal:
            yield journal
    except sqlite3.Error as error:
        raise SetupError(folder / FILE_NAME, "cannot be used", error) from error


@contextmanager
def existing_journal(settings: Settings, data: Path | None, what: str) -> Iterator[Journal | None]:
    """Opens the database, or yields None if there is none. It never creates one."""
    folder = data or settings.server.data_folder
    if (folder / FILE_NAME).exists():
        with open_journal(folder) as journal:
            yield journal
    else:
        click.echo(f"No {what} have been stored in {folder}.", err=True)
        yield None


def print_table(headings: tuple[str, ...], rows: Sequence[tuple[str, ...]]) -> None:
    click.echo(tabulate(rows, headings, "plain", disable_numparse=True))
