"""The day's puzzles."""

from hogwarts_mud.app.returning import sit_back_down
from hogwarts_mud.commands.call import Call
from hogwarts_mud.commands.command import CommandSet
from hogwarts_mud.daily import wording
from hogwarts_mud.text.match import choice
from hogwarts_mud.text.refusals import Illegal

commands = CommandSet("Tables", for_spectators=True)


@commands.command(
    "daily [case|quiz]",
    "Today's two puzzles, the same for everyone.",
    mid_question=True,
    complete=lambda call, typed: () if typed else call.app.dailies.keys,
)
async def daily(call: Call) -> None:
    dailies, visit, server = call.app.dailies, call.visit, call.app.settings.server
    today = dailies.today
    if not call.rest:
        call.send(wording.overview(await dailies.report(visit, today), visit, server))
        return
    key = choice("daily puzzle", call.rest, dailies.keys)
    if visit.only_watches:
        raise Illegal("A spectator cannot play. `daily` shows today's boards.")
    tries = [each for each in await dailies.tries(visit) if each.game == key]
    own = next((each for each in tries if each.day == today), None)
    if own is None:
        await dailies.begin(visit, key, today)
    elif (table := dailies.table_of(own)) is None:
        call.send(wording.result(await dailies.report(visit, today), key, visit, server))
    elif call.table and table is call.table:
        call.app.playing.ask_again(visit, call.table)
    else:
        await sit_back_down(call.app, visit, table, table.seats.people()[0])
    for each in tries:
        if each.day < today and dailies.table_of(each):
            back = f"`resume {each.game_id if visit.account else 'CODE'}`"
            call.notify(f"Yesterday's try is another, and waits until 01:00 UTC: {back}.")
