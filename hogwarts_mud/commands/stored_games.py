"""`replay` and `review`."""

import re

from hogwarts_mud.commands.call import Call
from hogwarts_mud.commands.command import CommandSet, is_free
from hogwarts_mud.protocol.messages import Text
from hogwarts_mud.text.clean import whole_number
from hogwarts_mud.text.refusals import NotUnderstood
from hogwarts_mud.text.style import line

commands = CommandSet("Tables", for_spectators=True, offered=is_free)


def _asked_for(call: Call) -> tuple[int, str | None, str | None]:
    """The game's number; and the viewer's name and the form, if they are given."""
    parts = re.fullmatch(r"#?(\d*) ?(?:(?:as|--as)[ =](\S+))? ?(text|player)?", call.rest.lower())
    game_id = (whole_number(parts[1]) if parts[1] else call.visit.table) if parts else None
    if parts is None or game_id is None:
        raise NotUnderstood(f"Which game? It goes `{call.verb} ID`, with the table's number.")
    return game_id, parts[2], parts[3]


@commands.command(
    "review [ID] [as NAME]",
    "After a game: who was ahead when, and your best and worst moves.",
)
async def review(call: Call) -> None:
    game_id, name, _ = _asked_for(call)
    call.send(await call.app.archive.review(call.visit, game_id, name))


@commands.command("csv [ID]", "A quiz's results, for a spreadsheet.", mid_question=True)
async def csv(call: Call) -> None:
    game_id, _, _ = _asked_for(call)
    text, file = await call.app.archive.results(call.visit, game_id), f"results-{game_id}.csv"
    is_saved = call.visit.preferences.in_a_browser
    rows = [f"The results are in your downloads, as {file}."] if is_saved else text.splitlines()
    data = {"file": file, "csv": text}
    call.send(Text([*map(line, rows)], asked_for=True, topic="csv", data=data))


@commands.command(
    "replay ID [as NAME] [text]",
    "Go through a game: with its secrets, once it has ended.",
    mid_question=True,
)
async def replay(call: Call) -> None:
    game_id, name, form = _asked_for(call)
    form = form or ("player" if call.visit.preferences.has_a_panel else "text")
    if form == "text" or not is_free(call):
        call.reply(await call.app.archive.story(call.visit, game_id, name))
        return
    await call.app.archive.open_player(call.visit, game_id, name)
    if call.table and not call.table.ended:
        call.app.seating.depart(call.visit)
    if not call.visit.preferences.in_a_browser:
        call.notify(
            "Enter or `step`, `back`, `round N`, `play [SPEED]`, `as NAME|public|all`, `leave`."
        )
