"""What the subcommands share."""

import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path

import click
from tabulate import tabulate

from hogwarts_mud.settings.config import Settings, load_settings
from hogwarts_mud.settings.files import SetupError, read_start
from hogwarts_mud.store.sqlite.journal import FILE_NAME, Journal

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
data_option = click.option(
    "--data",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="The folder for the database, host key and log.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def _named(folder: Path) -> str:
    """The usual folder is where a forgotten --config leads."""
    is_usual = folder == load_settings().server.data_folder
    return f"{folder}." + " If the server has a --config or --data, give that here too." * is_usual


@contextmanager
def open_journal(folder: Path) -> Iterator[Journal]:
    if not os.path.exists(folder / FILE_NAME):  # noqa: PTH110, as `Path.exists` may raise
        click.echo(f"Starting a new database in {_named(folder)}", err=True)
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
        click.echo(f"No {what} have been stored in {_named(folder)}", err=True)
        yield None


def print_table(headings: tuple[str, ...], rows: Sequence[tuple[str, ...]]) -> None:
    click.echo(tabulate(rows, headings, "plain", disable_numparse=True))
