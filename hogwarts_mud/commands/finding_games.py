"""`games`, on admin@."""

import re

from hogwarts_mud.commands.call import Call
from hogwarts_mud.commands.command import CommandSet
from hogwarts_mud.store.games import GameSearch
from hogwarts_mud.text.dates import date_and_time
from hogwarts_mud.text.periods import period
from hogwarts_mud.text.refusals import NotUnderstood
from hogwarts_mud.text.style import BOLD, FAINT, Span, line, listed, marked

commands = CommandSet("Operating", for_spectators=True)
_MOST_GAMES = 50
_USAGE = "games [NAME] [since DATE] [until DATE]"
_SEARCH = re.compile(
    r"(?: (?:--player )?(?!(?:since|until|last|on) )([^\s\d-]\S*))?"
    r"(?:(?: (?:--)?since (.+?))?(?: (?:--)?until (.+))?| (?:on )?(?!-|since|until)(.+))",
    re.IGNORECASE,
)


@commands.command(
    _USAGE, "Find stored games by a player or team, and by day (UTC). A DATE alone is that day."
)
async def games(call: Call) -> None:
    if (typed := _SEARCH.fullmatch("".join(f" {word}" for word in call.rest.split()))) is None:
        raise NotUnderstood(f"It goes `{_USAGE}`.")
    name, since, until, day = typed.groups()
    days = period(since or day, until or day, call.app.clock.timestamp())
    search = GameSearch(name, *days, _MOST_GAMES + 1)
    found = await call.app.store.find_games(search)
    rows = [
        line(
            Span(f"{date_and_time(each.began_at)} ", FAINT),
            Span(f"Game {each.id}", BOLD),
            f", {each.game}, {each.status}: {each.lineup}.",
            f" Won by {listed(each.winners)}." if each.winners else "",
        )
        for each in found[-_MOST_GAMES:]
    ]
    if len(found) > _MOST_GAMES:
        rows.append(marked(f"Those are the latest {_MOST_GAMES}. Add `until DATE` for older ones."))
    call.reply(rows or [line("No game matches.")])
