"""`backup`: a copy of the database."""

from pathlib import Path

import click

from hogwarts_mud.cli.options import (
    data_option,
    settings_option,
)
from hogwarts_mud.settings.config import Settings
from hogwarts_mud.settings.files import SetupError
from hogwarts_mud.store.sqlite.backup import back_up
from hogwarts_mud.store.sqlite.journal import FILE_NAME


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@settings_option
@data_option
def backup(file: Path, settings: Settings, data: Path | None) -> None:
    """Copy the database as it is at one instant, even while games run."""
    path = (data or settings.server.data_folder) / FILE_NAME
    if not path.exists():
        raise SetupError(path, "there is no database to back up")
    back_up(path, file)
    click.echo(f"Backed up to {file}. The host key is a file of its own, in {path.parent}.")
