"""`accounts`: listing, making, renaming, marking, exporting and erasing them."""

import json
import sys
from pathlib import Path

import click

from hogwarts_mud.accounts.given_passwords import new_password
from hogwarts_mud.accounts.passwords import hash_now
from hogwarts_mud.app.account_admin import row_of
from hogwarts_mud.cli.account_runner import AccountRunner
from hogwarts_mud.cli.options import data_option, json_option, print_table, settings_option
from hogwarts_mud.settings.config import Settings
from hogwarts_mud.store.accounts import Request


@click.group()
def accounts() -> None:
    """Look after players' accounts. All of it is audited."""


@accounts.command("list")
@json_option
@settings_option
@data_option
def list_accounts(as_json: bool, settings: Settings, data: Path | None) -> None:
    """List every account."""
    runner = AccountRunner(settings, data)
    if not runner.has_a_database():
        return
    found = runner.run(lambda admin: admin.listed())
    if as_json:
        for each in found:
            click.echo(json.dumps(each._asdict()))
    else:
        print_table(("Name", "House", "Made", "Last game", "Notes"), list(map(row_of, found)))


@accounts.command()
@click.argument("names", metavar="NAME...", nargs=-1, required=True)
@click.option("--safe-talk", is_flag=True, help="Keep them to set phrases and gestures.")
@json_option
@settings_option
@data_option
def add(
    names: tuple[str, ...], safe_talk: bool, as_json: bool, settings: Settings, data: Path | None
) -> None:
    """Make accounts, and show each one's password, once."""
    runner = AccountRunner(settings, data)
    runner.make_a_database()
    passwords = runner.run(lambda admin: admin.add(names, safe_talk))
    if as_json:
        for name, password in passwords.items():
            click.echo(json.dumps({"name": name, "password": password}))
    else:
        print_table(("Name", "Password"), list(passwords.items()))
        click.echo("A password is shown only this once. `accounts reset` gives another.", err=True)
    try:
        runner.ask(Request("added", runner.named(names[0]).id, " ".join(names)))
    except click.ClickException:
        click.echo("The server did not answer, so a guest may still have such a name.", err=True)


@accounts.command()
@click.argument("old")
@click.argument("new")
@settings_option
@data_option
def rename(old: str, new: str, settings: Settings, data: Path | None) -> None:
    """Give an account another name, in its games and standings too."""
    runner = AccountRunner(settings, data)
    click.echo(runner.ask(Request("rename", runner.named(old).id, new)))


@accounts.command()
@click.argument("name")
@settings_option
@data_option
def export(name: str, settings: Settings, data: Path | None) -> None:
    """Print all that is stored about an account, as JSON."""
    runner = AccountRunner(settings, data)
    account = runner.named(name)
    click.echo(json.dumps(runner.run(lambda admin: admin.export(account)), indent=2))


@accounts.command()
@click.argument("name")
@click.option("--yes", "-y", is_flag=True, help="Do not ask first. Only a terminal is asked.")
@settings_option
@data_option
def delete(name: str, yes: bool, settings: Settings, data: Path | None) -> None:
    """Erase an account, and its name from all that is stored."""
    runner = AccountRunner(settings, data)
    account = runner.named(name, exactly=True)
    if not yes and sys.stdin and sys.stdin.isatty():
        click.confirm(f"Erase {account.name} for good?", abort=True)
    click.echo(runner.ask(Request("delete", account.id)))


@accounts.command()
@click.argument("name")
@settings_option
@data_option
def reset(name: str, settings: Settings, data: Path | None) -> None:
    """Give an account a new password, shown once, and sign it out."""
    runner, password = AccountRunner(settings, data), new_password()
    account = runner.named(name)
    click.echo(runner.ask(Request("reset", account.id, hash_now(password))), err=True)
    print_table(("Name", "Password"), [(account.name, password)])


@accounts.command()
@click.argument("name")
@click.argument("state", metavar="on|off", type=click.Choice(["on", "off"], case_sensitive=False))
@settings_option
@data_option
def safetalk(name: str, state: str, settings: Settings, data: Path | None) -> None:
    """Keep an account to set phrases and gestures, or let it talk freely."""
    runner = AccountRunner(settings, data)
    click.echo(runner.ask(Request("safetalk", runner.named(name).id, state)))


@accounts.command()
@click.argument("name")
@click.argument("state", metavar="on|off", type=click.Choice(["on", "off"], case_sensitive=False))
@settings_option
@data_option
def program(name: str, state: str, settings: Settings, data: Path | None) -> None:
    """Mark an account as a program, or as a person again."""
    runner = AccountRunner(settings, data)
    click.echo(runner.ask(Request("program", runner.named(name).id, state)))
