"""`stats`: visitors, games and accounts by day."""

import time
from pathlib import Path

import click

from hogwarts_mud.cli.databases import database_of, existing_journal
from hogwarts_mud.cli.options import data_option, json_option, settings_option
from hogwarts_mud.settings.config import Settings
from hogwarts_mud.store.backups import BackupFolder
from hogwarts_mud.upkeep.stats import MOST_DAYS, USUAL_DAYS, Stats, first_day


@click.command()
@click.option(
    "--days",
    type=click.IntRange(1, MOST_DAYS),
    default=USUAL_DAYS,
    metavar="N",
    help=f"How far back to list; {USUAL_DAYS} days by default.",
)
@json_option
@settings_option
@data_option
def stats(days: int, as_json: bool, settings: Settings, data: Path | None) -> None:
    """Count visitors, games and accounts by day. A running server saves visits once a minute."""
    now, database = time.time(), database_of(settings, data)
    since, backup = first_day(now, days), BackupFolder(settings.backups, database).latest(now)
    with existing_journal(settings, data, "counts") as journal:
        if journal:
            found = Stats(since, *journal.stats.since(since), backup)
            click.echo(found.as_json() if as_json else "\n".join(found.as_rows(settings.backups)))
