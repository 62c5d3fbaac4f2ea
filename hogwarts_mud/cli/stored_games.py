"""`games`, `replay`, `verify`, `export` and `results`: what has been played."""

import asyncio
import getpass
import json
import re
import sys
import time
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NoReturn, TextIO

import click

from hogwarts_mud.cli.databases import database_of, existing_journal
from hogwarts_mud.cli.options import data_option, json_option, print_table, settings_option
from hogwarts_mud.engine.events import PUBLIC, Viewer
from hogwarts_mud.replay import verify as verifying
from hogwarts_mud.replay.exporting import exported, write_export
from hogwarts_mud.replay.importing import Imported, Unverified, read_game
from hogwarts_mud.replay.results import results_csv
from hogwarts_mud.replay.story import annotated_story, event_objects
from hogwarts_mud.replay.viewers import audit_entry, refuse_if_seated, viewer_named
from hogwarts_mud.settings.config import Settings
from hogwarts_mud.store.choosing import database_at
from hogwarts_mud.store.errors import GameNotInstalled
from hogwarts_mud.store.games import (
    GameSearch,
    GameTimeline,
    RawGame,
    StoredGame,
    teams_of,
    with_members,
)
from hogwarts_mud.store.journal import Journal
from hogwarts_mud.store.moderation import COMMAND_LINE, AuditEntry
from hogwarts_mud.text.dates import date_and_time
from hogwarts_mud.text.periods import period
from hogwarts_mud.text.refusals import Illegal
from hogwarts_mud.text.style import listed, plain

_ID = click.IntRange(1, 2**62)


def _id_or_file(context: click.Context, argument: click.Parameter, typed: str) -> int | Path:
    return _ID(typed, argument, context) if re.fullmatch("[0-9]+", typed) else Path(typed)


def _no_game(game_id: int) -> click.ClickException:
    return click.ClickException(f"There is no game {game_id}. `games` lists them.")


def _user() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # a container's user may have no name
        return "console"


_source_argument = click.argument("source", metavar="ID|FILE", callback=_id_or_file)
_operator_option = partial(
    click.option, "--operator", metavar="NAME", help="Who you are, for the audit log."
)


@click.command()
@click.option("--player", metavar="NAME", help="A person, also in a team; or a team.")
@click.option("--since", metavar="DATE", help="The first day, as in 2026-07-31 or tuesday.")
@click.option("--until", metavar="DATE", help="The last day.")
@json_option
@settings_option
@data_option
def games(
    player: str | None,
    since: str | None,
    until: str | None,
    as_json: bool,
    settings: Settings,
    data: Path | None,
) -> None:
    """List the stored games, by the day that they began. Days are those of UTC."""
    search = GameSearch(player, *period(since, until, time.time()))
    with existing_journal(settings, data, "games") as journal:
        found = journal.games.summaries(search) if journal else []
    if as_json:
        for each in found:
            click.echo(json.dumps(each._asdict()))
    elif journal and not found and search != GameSearch():
        click.echo("No game matches.", err=True)
    elif journal:
        rows = [
            (str(g.id), g.game, date_and_time(g.began_at), g.status, g.lineup, ", ".join(g.winners))
            for g in found
        ]
        print_table(("ID", "Game", "Began", "Status", "Players", "Winner"), rows)


@click.command()
@_source_argument
@click.option(
    "--as", "name", metavar="NAME|public|all", help="Whose view. Default: all, once ended."
)
@click.option("--format", "form", type=click.Choice(["text", "jsonl", "cast"]), default="text")
@click.option("--play", is_flag=True, help="Step through it on the game's own screen.")
@_operator_option(default=_user)  # a name, so that a look at one's own game can be refused
@settings_option
@data_option
def replay(
    source: int | Path,
    name: str | None,
    form: str,
    play: bool,
    operator: str,
    settings: Settings,
    data: Path | None,
) -> None:
    """Tell a stored or an exported game again: from one seat, in public, or with every secret."""
    if play and not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise click.UsageError("--play needs a terminal.")
    file = None
    if isinstance(source, Path):
        file = _read(source, is_error=True)
        stored, timeline = file.stored, file.timeline
        click.echo(_vouching(file), err=True)
    else:
        with existing_journal(settings, data, "games") as journal:
            # The player audits each look itself.
            stored, timeline = _load(journal, source, name, None if play else operator)
    viewer = viewer_named(stored, name)
    if not play:
        click.echo("\n".join(_printed(stored, viewer, timeline, form)))
        return
    from hogwarts_mud.cli.console import play_back

    command = f"replay {stored.id} as {name or viewer} player"
    with TemporaryDirectory() as nowhere:  # the player needs a store, even if it is empty
        database = database_at(Path(nowhere)) if file else database_of(settings, data)
        asyncio.run(play_back(settings, database, operator, command, file))


def _load(
    journal: Journal | None, game_id: int, name: str | None, operator: str | None
) -> tuple[StoredGame, GameTimeline]:
    """A stored game. With an `operator`, their look at its secrets is audited or refused."""
    try:
        stored = journal.games.load(game_id) if journal else None
    except GameNotInstalled as error:
        _exit(verifying.Finding(verifying.OTHER_RULES, str(error)), is_error=True)
    if journal is None or stored is None:
        raise _no_game(game_id)
    viewer = viewer_named(stored, name)
    if stored.running and viewer != PUBLIC and operator is not None:
        seated = journal.moderation.has_seat(operator, game_id)
        with journal.writing():
            journal.moderation.audit(audit_entry(stored, viewer, operator, seated, time.time()))
        refuse_if_seated(stored, seated)
    return stored, journal.games.timeline(game_id)


def _printed(stored: StoredGame, viewer: Viewer, timeline: GameTimeline, form: str) -> list[str]:
    if form == "jsonl":
        return [json.dumps(each) for each in event_objects(stored, viewer)]
    if form == "cast":
        from hogwarts_mud.terminal.cast import cast

        return list(cast(stored, viewer, timeline))
    programs = [each.name for each in stored.players if each.program]
    lineup = listed(with_members(stored.names.values(), teams_of(stored.players), programs))
    heading = f"{stored.game.title}, game {stored.id}: {lineup}"
    return [heading, *map(plain, annotated_story(stored, viewer, timeline))]


@click.command()
@_source_argument
@settings_option
@data_option
def verify(source: int | Path, settings: Settings, data: Path | None) -> None:
    """Play a stored or an exported game again. Exits 1 if it differs, or 3 under other rules."""
    if isinstance(source, Path):
        file = _read(source, is_error=False)
        click.echo(f"{file.finding}\n{_vouching(file)}")
        return
    with existing_journal(settings, data, "games") as journal:
        raw = _raw(journal, source)
    _exit(verifying.verify(raw), is_error=False)


@click.command()
@click.argument("game_id", metavar="ID", type=_ID)
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--talk", is_flag=True, help="Put in what was said at the table.")
@_operator_option(default=COMMAND_LINE)
@settings_option
@data_option
def export(
    game_id: int, file: Path, talk: bool, operator: str, settings: Settings, data: Path | None
) -> None:
    """Write a game that has ended as one signed file, for `replay FILE` and `verify FILE`."""
    from hogwarts_mud.net.host_key import signing_key

    with existing_journal(settings, data, "games") as journal:
        raw = _raw(journal, game_id)
        assert journal
        said = journal.games.timeline(game_id).talk if talk else []
        content, signer = exported(raw, said, signing_key(data or settings.server.data_folder))
        what = f"game {game_id}, {'with' if talk else 'without'} its table talk"
        with journal.writing():
            journal.moderation.audit(AuditEntry(time.time(), operator, "export", what))
            write_export(file, content)
    click.echo(f"Exported {what}, to {file}. It is signed with the host key {signer}.")


@click.command()
@click.argument("game_id", metavar="ID", type=_ID)
@click.argument("file", type=click.File("x", "utf-8-sig", lazy=True), required=False)
@settings_option
@data_option
def results(game_id: int, file: TextIO | None, settings: Settings, data: Path | None) -> None:
    """Print a quiz's results as CSV, or write them to a new FILE that Excel reads as UTF-8."""
    with existing_journal(settings, data, "games") as journal:
        stored, _ = _load(journal, game_id, None, None)
    try:
        click.echo(results_csv(stored), file, nl=False)
    except Illegal as refusal:
        raise click.ClickException(str(refusal)) from None


def _raw(journal: Journal | None, game_id: int) -> RawGame:
    if journal:
        with journal.reading():  # one snapshot, should the game be going on
            if raw := journal.games.raw(game_id):
                return raw
    raise _no_game(game_id)


def _read(path: Path, is_error: bool) -> Imported:
    try:
        return read_game(path)
    except Unverified as refusal:
        _exit(refusal.finding, is_error)


def _vouching(file: Imported) -> str:
    return f"Signed by the server with the host key {file.signer}. Check that it is the right one."


def _exit(finding: verifying.Finding, is_error: bool) -> NoReturn:
    click.echo(finding.text, err=is_error)
    sys.exit(finding.status)
