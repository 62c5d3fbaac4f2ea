"""The rooms that visits are in: walking between them, and being noticed there."""

from hogwarts_mud.castle.rooms import Plan, Room
from hogwarts_mud.protocol.messages import Text
from hogwarts_mud.text.style import FAINT, marked
from hogwarts_mud.visits.directory import Visits
from hogwarts_mud.visits.visit import Visit

CROWD = 25  # in a room fuller than this, comings and goings pass without remark


class Castle:
    def __init__(self, plan: Plan, visits: Visits) -> None:
        self.plan, self._visits = plan, visits

    def room_of(self, visit: Visit) -> Room:
        return self.plan.rooms[visit.room]

    def remark(self, visit: Visit, text: str) -> None:
        """Tells those who stand about in the visit's room what it did."""
        for other in self._onlookers(visit):
            self._visits.send(other, Text([marked(text, FAINT)]))

    def remark_on_renaming(self, visit: Visit, old: str) -> None:
        """Those with safe talk are not told, since one name after another could spell anything."""
        for other in self._onlookers(visit):
            if not other.safe_talk:
                self._visits.send(
                    other, Text([marked(f"{old} is now called {visit.name}.", FAINT)])
                )

    def _onlookers(self, visit: Visit) -> list[Visit]:
        company = self._visits.in_room(visit.room)
        if len(company) > CROWD or visit.only_watches or visit.must_log_in:
            return []
        return [v for v in company if v is not visit and v.table is None and not v.ignores(visit)]

    def walk(self, visit: Visit, room: str) -> None:
        self.remark(visit, f"{visit.name} goes to {self.plan.rooms[room].name}.")
        self._visits.move(visit, room)
        self.remark(visit, f"{visit.name} comes in.")

    def replace_plan(self, plan: Plan) -> None:
        """Takes new rooms. Anyone whose room has gone is moved to the start."""
        self.plan = plan
        for visit in self._visits.connected():
            if visit.room not in plan.rooms:
                self._visits.move(visit, plan.start)
                news = f"Your room has gone, so you are in {self.room_of(visit).name}."
                if not visit.must_log_in:
                    self._visits.notify(visit, news)
