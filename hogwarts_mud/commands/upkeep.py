"""The commands of admin@ that keep the server going: `stats`, `backup` and `shutdown`."""

import re

from hogwarts_mud.commands.call import Call
from hogwarts_mud.commands.command import CommandSet
from hogwarts_mud.text.clean import quoted, whole_number
from hogwarts_mud.text.dates import seconds_in, with_short_time
from hogwarts_mud.text.refusals import Illegal, NotUnderstood
from hogwarts_mud.text.style import line
from hogwarts_mud.upkeep.shutdown import in_words
from hogwarts_mud.upkeep.stats import MOST_DAYS, USUAL_DAYS, Stats, first_day

commands = CommandSet("Upkeep", for_spectators=True)
_USUAL_SECONDS, _MOST_SECONDS = 60, 86400


@commands.command("stats [--days N] [--json]", "Visitors, games and accounts by day.")
async def stats(call: Call) -> None:
    app, words = call.app, re.findall(r"[^\s=]+", call.rest.lower())
    numbers = [word for word in words if word.lstrip("-") not in ("days", "json")]
    days = whole_number(" ".join(numbers)) if numbers else USUAL_DAYS
    if days is None or not 1 <= days <= MOST_DAYS:
        raise NotUnderstood(f"It goes `stats`, or `stats --days N` for 1 to {MOST_DAYS} days.")
    await app.visitors.save()
    since = first_day(app.clock.timestamp(), days)
    found = Stats(since, *await app.store.stats_since(since), await app.backups.latest())
    as_json = any(word.endswith("json") for word in words)
    rows = [found.as_json()] if as_json else found.as_rows(app.settings.backups)
    call.reply([line(row) for row in rows])
    if not as_json:
        app.backups.tell_of_failure(call.visit)


@commands.command("backup", "Copy the database to the backups' folder now.")
async def backup(call: Call) -> None:
    if call.rest:
        raise NotUnderstood("It goes `backup`, alone. Only the command line can name a file.")
    await call.app.operators.audit(call.visit, "backup", "to the backups' folder")
    made = await call.app.backups.make()
    keep = call.app.settings.backups.keep
    call.reply([line(f"Backed up to {made.path}"), line(f"That folder keeps the latest {keep}.")])


@commands.command(
    "shutdown [now|30s|5m|cancel] [back 10m] [WHY]",
    "Warn everyone, and stop the server; in 1m by default. Games are kept.",
)
async def shutdown(call: Call) -> None:
    countdown, words = call.app.shutdown, _with_short_times(call.rest).split()
    countdown.check_can_change()
    first, left = words[0].lower() if words else "", countdown.seconds_left
    if first == "cancel":
        if left is None:
            raise Illegal("No shutdown is counting down.")
        await call.app.operators.audit(call.visit, "shutdown", "cancel")
        countdown.cancel()
        return
    if first == "now" or first.lstrip("+-.")[:1].isdigit():
        seconds = _time_left(words.pop(0))
    elif left is None:
        seconds = _USUAL_SECONDS
    else:  # it may be a misspelt `cancel`
        advice = "`shutdown cancel` stops that, and `shutdown TIME` changes it."
        raise Illegal(f"The castle closes in {in_words(left)}. {advice}")
    back = seconds_in(words[1]) if words[1:] and words[0].lower() == "back" else None
    when = f"in {in_words(seconds)}" if seconds else "now"
    await call.app.operators.audit(call.visit, "shutdown", " ".join([when, *words]))
    countdown.begin(seconds, " ".join(words[2:] if back else words), back)
    cancel = " `shutdown cancel` stops the countdown." if seconds else ""
    call.notify(f"The server stops {when}, and stays stopped until someone starts it.{cancel}")


def _with_short_times(typed: str) -> str:
    """Turns `5 minutes back 1 hour` into `5m back 1h`, and leaves the reason as it is."""
    return with_short_time(with_short_time(typed), after=r"(?:\S+ +)?back +")


def _time_left(typed: str) -> int:
    seconds = 0 if typed.lower() in ("now", "0", "0s") else seconds_in(typed)
    if seconds is None or seconds > _MOST_SECONDS:
        raise NotUnderstood(f"{quoted(typed)} is not a time such as now, 30s or 5m, up to 24h.")
    return seconds
