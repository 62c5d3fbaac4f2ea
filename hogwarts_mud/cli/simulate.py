"""`simulate`: games between bots."""

import json
import os
import sys

import click

from hogwarts_mud.app.world import World
from hogwarts_mud.cli.options import json_option, print_table, settings_option
from hogwarts_mud.games import simulate as simulating
from hogwarts_mud.settings.config import Settings
from hogwarts_mud.text.style import listed


@click.command()
@click.argument("key", metavar="GAME")
@click.option("--bots", default="", help="One level a seat, with commas. Default: four middling.")
@click.option("--games", "count", type=click.IntRange(1, 10_000_000), default=100, metavar="N")
@click.option(
    "--seed", type=int, default=0, metavar="S", help="The same seed gives the same games."
)
@click.option(
    "--jobs", type=click.IntRange(1, 256), metavar="N", help="Processes; one a core by default."
)
@json_option
@settings_option
def simulate(
    key: str, bots: str, count: int, seed: int, jobs: int | None, as_json: bool, settings: Settings
) -> None:
    """Play bots against each other, with seats rotated and nothing stored."""
    games = World.load(settings.server.world_folder).games
    if (game := games.get(key)) is None:
        raise click.BadParameter(f"{key!r} is not {listed(games, 'or')}", param_hint="GAME")
    levels = bots.lower().replace(" ", "").split(",") if bots else simulating.usual_levels(game)
    if unknown := [level for level in levels if level not in game.levels]:
        problem = f"{unknown[0]!r} is not a level; choose from {listed(game.levels, 'or')}"
        raise click.BadParameter(problem, param_hint="--bots")
    if len(levels) not in game.seats:
        seats = " to ".join(map(str, sorted({game.seats[0], game.seats[-1]})))
        problem = f"{key} seats {seats}, not {len(levels)}"
        raise click.BadParameter(problem, param_hint="--bots")

    jobs = jobs or os.cpu_count() or 1
    results = simulating.simulate(game, levels, count, seed, settings.limits.rounds, jobs)
    with click.progressbar(results, count, file=sys.stderr, hidden=not sys.stderr.isatty()) as bar:
        summary = simulating.summary(list(bar), levels)
    if as_json:
        click.echo(json.dumps(summary))
        return
    wins = summary["wins"].items()
    rows = [(level, str(levels.count(level)), str(n), f"{n / count:.1%}") for level, n in wins]
    print_table(("Level", "Seats", "Wins", "Share"), rows)
    shares = ", ".join(f"{n / count:.1%}" for n in summary["wins_by_turn_order"])
    drawn = f", {summary['no_winner']} with no winner" if summary["no_winner"] else ""
    click.echo(f"{count} games, {summary['unfinished']} unfinished{drawn}.")
    click.echo(f"Median length: {summary['median_rounds']:g} rounds. Wins in turn order: {shares}.")
