"""Telling players what a finished game has earned them."""

from hogwarts_mud.protocol.messages import Text
from hogwarts_mud.tables.tables import GameFinished
from hogwarts_mud.text.style import counted, marked
from hogwarts_mud.visits.directory import Visits


def tell_awards(visits: Visits, finished: GameFinished) -> None:
    by_account = {award.account_id: award for award in finished.awards}
    for visit in map(visits.get, finished.players):
        if visit and visit.account and (award := by_account.get(visit.account.id)):
            news = f"{counted(award.points, 'point')} to {visit.account.house}"
            news += ", your house in the castle" + (f": {award.note}." if award.note else "!")
            news += f" Your rating is now {award.skill.rating}." if award.skill else ""
            data = {
                "table": finished.table,
                "game": finished.game,
                "won": award.won,
                "points": award.points,
                "house": visit.account.house,
                "rating": award.skill.rating if award.skill else None,
            }
            row = marked(f"{news} See the `cup`, and your `profile`.")
            visits.send(visit, Text([row], topic="result", data=data))
