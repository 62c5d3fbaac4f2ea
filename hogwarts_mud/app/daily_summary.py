"""The end of a daily puzzle: its game's summary, and then the result, the streak and the board."""

import logging
from dataclasses import replace

from hogwarts_mud.daily.dailies import Dailies
from hogwarts_mud.daily.wording import result
from hogwarts_mud.protocol.messages import Text
from hogwarts_mud.store.errors import StoreError
from hogwarts_mud.tables.table import Table
from hogwarts_mud.tables.tables import Tables
from hogwarts_mud.text.style import marked
from hogwarts_mud.visits.visit import Visit

log = logging.getLogger(__name__)


async def tell_with_result(
    tables: Tables, dailies: Dailies, table: Table, visit: Visit, summary: Text
) -> None:
    """Sends the summary, with the result if it is of the reader's own try."""
    key, after = table.game.key, None
    try:
        report = await dailies.report(visit, table.state.daily.day) if table.state.daily else None
    except StoreError:
        log.exception("the result at table %d could not be read", table.id)
        report = None
    if report and (own := report.puzzles[key].own) and own.game_id == table.id:
        after = result(report, key, visit, tables.settings.server)
    elif report and table.occupant(visit):
        after = Text([marked("This was not your account's first try. See `daily`.")])
    if after and visit.preferences.output == "screen":  # which shows one page, from its top
        *rows, next_steps = after.lines
        summary, after = replace(summary, lines=[*rows, (), *summary.lines, next_steps]), None
    for text in filter(None, (summary, after)):
        tables.visits.send(visit, text)
