"""Commands that other MUDs have taught people to try. `help` and Tab leave them out."""

from dataclasses import replace
from datetime import UTC, datetime
from importlib.metadata import PackageNotFoundError, version

from hogwarts_mud.app.descriptions import describe_person, whereabouts
from hogwarts_mud.commands import standings, walking
from hogwarts_mud.commands.call import Call
from hogwarts_mud.commands.command import CommandSet
from hogwarts_mud.text.dates import date_and_time
from hogwarts_mud.text.style import line, marked

commands = CommandSet("Small talk", for_spectators=True)


@commands.command("time", "The date and the time.", "date")
async def time(call: Call) -> None:
    now = datetime.fromtimestamp(call.app.clock.timestamp(), UTC)
    call.notify(f"By the castle's clock it is {now:%H:%M} UTC on {now:%A} {now.day} {now:%B %Y}.")


@commands.command("version", "What this server is.", "about", "uptime", "credits")
async def about(call: Call) -> None:
    try:
        program = f"Hogwarts MUD {version('hogwarts-mud')}"
    except PackageNotFoundError:  # it is run from its folder
        program = "Hogwarts MUD"
    since = date_and_time(call.app.opened_at)
    call.notify(f"{program}, an unofficial fan project. The doors have been open since {since}.")


@commands.command("finger [NAME]", "Who and where someone is.", "whois", "score", "sc", "whoami")
async def finger(call: Call) -> None:
    app, visit = call.app, call.visit
    is_own = call.rest.lower() in ("", "me", "self")
    other = visit if is_own else app.visits.with_name(call.rest)
    if other is None or other.account:
        await standings.profile(replace(call, rest="" if is_own else call.rest))
    else:
        call.reply([describe_person(app, other)])
    if other is visit and not visit.account:
        call.reply([marked("A guest has no points or ratings. `register NAME` starts the count.")])
    elif other and other is not visit:
        call.reply([line(f"{other.shown_name} is {whereabouts(app, other, visit)}.")])


@commands.command("home", "Walk to where everyone arrives.", "recall", for_spectators=False)
async def home(call: Call) -> None:
    await walking.go(replace(call, rest=call.app.castle.plan.start))
