"""`backup`: a copy of the database."""

from pathlib import Path

import click

from hogwarts_mud.cli.databases import database_of
from hogwarts_mud.cli.options import data_option, settings_option
from hogwarts_mud.settings.config import Settings
from hogwarts_mud.settings.files import SetupError


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@settings_option
@data_option
def backup(file: Path, settings: Settings, data: Path | None) -> None:
    """Copy the database as it is at one instant, even while games run."""
    database = database_of(settings, data)
    if not database.exists():
        raise SetupError(database.name, "there is no database to back up")
    database.back_up(file)
    click.echo(f"Backed up to {file}. The host key is a file of its own, in {database.folder}.")
