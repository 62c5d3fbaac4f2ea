"""`operator` and `audit`: who the operators are, and what they have done."""

import json
import time
from pathlib import Path

import click

from hogwarts_mud.cli.databases import existing_journal, open_journal, writing
from hogwarts_mud.cli.options import data_option, json_option, print_table, settings_option
from hogwarts_mud.settings.config import Settings
from hogwarts_mud.store.moderation import COMMAND_LINE, AuditEntry
from hogwarts_mud.text.dates import date_and_time
from hogwarts_mud.text.names import check_name


@click.group()
def operator() -> None:
    """Say whose keys may connect as admin@."""


@operator.command()
@click.argument("name")
@click.argument("key_file", metavar="KEY.pub", type=click.Path(path_type=Path))
@settings_option
@data_option
def add(name: str, key_file: Path, settings: Settings, data: Path | None) -> None:
    """Let a public key in as admin@. A running server takes it at once."""
    from hogwarts_mud.net.host_key import fingerprint_in

    if name.lower() != "admin":
        check_name(name)
    fingerprint = fingerprint_in(key_file)
    with (
        open_journal(settings, data) as journal,
        journal.writing(),
    ):
        journal.moderation.add_operator(name, fingerprint)
        act = AuditEntry(time.time(), COMMAND_LINE, "operator add", f"{name} {fingerprint}")
        journal.moderation.audit(act)
    click.echo(f"{name} is an operator, with the key {fingerprint}. Connect as admin@.")


@operator.command()
@click.argument("name")
@settings_option
@data_option
def remove(name: str, settings: Settings, data: Path | None) -> None:
    """Take away all of an operator's keys. An open session of theirs can do no more."""
    with existing_journal(settings, data, "operators") as journal, writing(journal):
        if journal is None or not journal.moderation.remove_operator(name):
            raise click.ClickException(
                f"There is no operator {name!r}. `operator list` lists them."
            )
        journal.moderation.audit(AuditEntry(time.time(), COMMAND_LINE, "operator remove", name))
    click.echo(f"{name} is no longer an operator.")


@operator.command("list")
@settings_option
@data_option
def list_operators(settings: Settings, data: Path | None) -> None:
    """List the operators and their keys."""
    with existing_journal(settings, data, "operators") as journal:
        for name, fingerprint in journal.moderation.operators() if journal else ():
            click.echo(f"{name} {fingerprint}")


@click.command()
@json_option
@settings_option
@data_option
def audit(as_json: bool, settings: Settings, data: Path | None) -> None:
    """List everything that operators have done."""
    with existing_journal(settings, data, "acts") as journal:
        acts = journal.moderation.audit_log() if journal else []
    if as_json:
        for act in acts:
            click.echo(json.dumps(act._asdict()))
    elif journal:
        print_table(
            ("When", "Operator", "Act", "Detail"),
            [(date_and_time(at), *rest) for at, *rest in acts],
        )
