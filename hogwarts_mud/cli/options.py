"""The options that subcommands share, and how they print a table."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial, wraps
from pathlib import Path
from typing import Any

import click
from tabulate import tabulate

from hogwarts_mud.settings.config import DATABASE_VARIABLE, Settings, load_settings
from hogwarts_mud.settings.files import SetupError, read_start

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


def print_table(headings: tuple[str, ...], rows: Sequence[tuple[str, ...]]) -> None:
    click.echo(tabulate(rows, headings, "plain", disable_numparse=True))
