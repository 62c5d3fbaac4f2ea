"""A game's results as CSV, in which no cell can be taken for a formula."""

import csv
import io

from hogwarts_mud.engine.events import PUBLIC
from hogwarts_mud.engine.features import Tabulates
from hogwarts_mud.store.games import StoredGame
from hogwarts_mud.text.programs import labelled
from hogwarts_mud.text.refusals import Illegal


def results_csv(stored: StoredGame) -> str:
    game, file = stored.game, io.StringIO()
    if not isinstance(game, Tabulates):
        raise Illegal(f"{game.title} has no table of results, but there is `replay {stored.id}`.")
    events = [each for record in stored.records for each in record.events]
    members = {
        seat: ", ".join(
            labelled(each.name, each.program) for each in stored.players if each.seat == seat
        )
        for seat in stored.names
    }
    voice = stored.voice(PUBLIC)
    names = {seat: voice.shown(seat) for seat in voice.names}
    rows = game.results(events, names, members)
    csv.writer(file, lineterminator="\n").writerows(map(_inert, row) for row in rows)
    return file.getvalue()


def _inert(cell: str | int) -> str | int:
    """A spreadsheet reads what begins with an apostrophe as text."""
    return cell if isinstance(cell, int) or not cell or cell[0].isalnum() else f"'{cell}"
