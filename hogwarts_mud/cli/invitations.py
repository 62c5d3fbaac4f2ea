"""`invitations`: the codes that let people register where only members get in."""

import json
import time
from pathlib import Path
from random import SystemRandom

import click

from hogwarts_mud.cli.databases import existing_journal, open_journal
from hogwarts_mud.cli.options import data_option, json_option, settings_option
from hogwarts_mud.moderation import membership_codes as codes
from hogwarts_mud.settings.config import Settings
from hogwarts_mud.store.moderation import COMMAND_LINE, AuditEntry


class _ListsByDefault(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        is_bare = not args or (args[0].startswith("-") and args[0] != "--help")
        return super().parse_args(ctx, ["list", *args] if is_bare else args)


@click.group(cls=_ListsByDefault)
def invitations() -> None:
    """Make, list and revoke the codes that let people register."""


@invitations.command("list")
@json_option
@settings_option
@data_option
def list_invitations(as_json: bool, settings: Settings, data: Path | None) -> None:
    """List those that are open, without their codes. This is the default."""
    with existing_journal(settings, data, "invitations") as journal:
        found = journal.access.membership_codes(time.time()) if journal else []
    for each in found:
        click.echo(json.dumps(each._asdict()) if as_json else codes.described(each))
    if journal and not found:
        click.echo("No invitations are open.", err=True)


@invitations.command()
@click.argument("words", metavar="[USES] [TIME] [NOTE]", nargs=-1)
@settings_option
@data_option
def add(words: tuple[str, ...], settings: Settings, data: Path | None) -> None:
    """Make a code, shown once: for one use within 14d, unless told otherwise."""
    server, now, code = settings.server, time.time(), codes.new_membership_code(SystemRandom())
    wanted = codes.membership_code_from(words, now)
    act = AuditEntry(now, COMMAND_LINE, "invitations add", codes.terms(wanted))
    with open_journal(settings, data) as journal, journal.writing():
        number = journal.access.add_membership_code(act, wanted, codes.digest_of(code))
        site = server.public_url or journal.access.site()
    click.echo("\n".join(codes.handed_over(wanted._replace(id=number), code, site)))


@invitations.command()
@click.argument("number", metavar="N", type=click.IntRange(1, 10**9))
@settings_option
@data_option
def remove(number: int, settings: Settings, data: Path | None) -> None:
    """Revoke one. Accounts that were made with it stay."""
    act = AuditEntry(time.time(), COMMAND_LINE, "invitations remove", str(number))
    with existing_journal(settings, data, "invitations") as journal:
        if journal is None:
            raise SystemExit(1)
        with journal.writing():
            journal.access.remove_membership_code(act, number)
    click.echo(f"Invitation {number} no longer works.")
