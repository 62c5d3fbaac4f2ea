"""`games`, `replay` and `verify`: what has been played."""

import asyncio
import getpass
import json
import sys
import time
from pathlib import Path

import click

from hogwarts_mud.cli.options import (
    data_option,
    existing_journal,
    json_option,
    print_table,
    settings_option,
)
from hogwarts_mud.engine.events import PUBLIC
from hogwarts_mud.replay import verify as verifying
from hogwarts_mud.replay.story import annotated_story, happenings
from hogwarts_mud.replay.viewers import audit_entry, refuse_if_seated, viewer_named
from hogwarts_mud.settings.config import Settings
from hogwarts_mud.store.errors import GameNotInstalled
from hogwarts_mud.text.dates import date_and_time
from hogwarts_mud.text.style import listed, plain

_game_argument = click.argument("game_id", metavar="ID", type=click.IntRange(1, 2**62))


def _no_game(game_id: int) -> click.ClickException:
    return click.ClickException(f"There is no game {game_id}. `games` lists them.")


def _user() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # a container's user may have no name
        return "console"


@click.command()
@json_option
@settings_option
@data_option
def games(as_json: bool, settings: Settings, data: Path | None) -> None:
    """List the stored games."""
    rows = []
    with existing_journal(settings, data, "games") as journal:
        for each in journal.games.summaries() if journal else ():
            if as_json:
                click.echo(json.dumps(each._asdict()))
            else:
                began = date_and_time(each.began_at)
                players, winner = ", ".join(each.players), each.winner or ""
                rows.append((str(each.id), each.game, began, each.status, players, winner))
    if journal and not as_json:
        print_table(("ID", "Game", "Began", "Status", "Players", "Winner"), rows)


@click.command()
@_game_argument
@click.option(
    "--as", "name", metavar="NAME|public|all", help="Whose view. Default: all, once ended."
)
@click.option("--format", "form", type=click.Choice(["text", "jsonl", "cast"]), default="text")
@click.option("--play", is_flag=True, help="Step through it on the game's own screen.")
@click.option(
    "--operator", metavar="NAME", default=_user, help="Who is looking, for the audit log."
)
@settings_option
@data_option
def replay(
    game_id: int,
    name: str | None,
    form: str,
    play: bool,
    operator: str,
    settings: Settings,
    data: Path | None,
) -> None:
    """Tell a game again, from one seat, as the public saw it, or with every secret."""
    if play and not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise click.UsageError("--play needs a terminal.")
    with existing_journal(settings, data, "games") as journal:
        try:
            stored = journal.games.load(game_id) if journal else None
        except GameNotInstalled as error:
            click.echo(error, err=True)
            sys.exit(verifying.OTHER_RULES)
        if journal is None or stored is None:
            raise _no_game(game_id)
        viewer, timeline = viewer_named(stored, name), journal.games.timeline(game_id)
        if stored.running and viewer != PUBLIC and not play:
            seated = journal.moderation.has_seat(operator, game_id)
            journal.moderation.audit(audit_entry(stored, viewer, operator, seated, time.time()))
            refuse_if_seated(stored, seated)
    if play:
        from hogwarts_mud.cli.console import play_back

        command = f"replay {game_id} {f'as {name} ' if name else ''}player"
        asyncio.run(play_back(settings, data or settings.server.data_folder, operator, command))
        return
    if form == "jsonl":
        lines = [json.dumps(happened.as_json()) for happened in happenings(stored, viewer, None)]
    elif form == "cast":
        from hogwarts_mud.terminal.cast import cast

        lines = list(cast(stored, viewer, timeline))
    else:
        heading = f"{stored.game.title}, game {game_id}: {listed(stored.names.values())}"
        lines = [heading, *map(plain, annotated_story(stored, viewer, timeline))]
    click.echo("\n".join(lines))


@click.command()
@_game_argument
@settings_option
@data_option
def verify(game_id: int, settings: Settings, data: Path | None) -> None:
    """Play a game's seed and actions again. Exits 1 if it differs, or 3 under other rules."""
    with existing_journal(settings, data, "games") as journal:
        if not (finding := verifying.verify(journal, game_id) if journal else None):
            raise _no_game(game_id)
    click.echo(finding.text)
    sys.exit(finding.status)
