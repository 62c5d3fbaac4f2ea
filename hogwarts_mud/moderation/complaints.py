"""Players' reports of other people, for the operator to read."""

from hogwarts_mud.moderation.recent_talk import Person, RecentTalk
from hogwarts_mud.protocol.messages import Text
from hogwarts_mud.store.moderation import Complaint, QuotedLine
from hogwarts_mud.tables.tables import Tables
from hogwarts_mud.text.clean import fold
from hogwarts_mud.text.refusals import Illegal
from hogwarts_mud.text.style import BAD, BOLD, Line, Span, counted, line, marked
from hogwarts_mud.visits.throttle import VisitThrottle
from hogwarts_mud.visits.visit import Visit

_REPORTS_AN_HOUR, _HOUR = 10, 3600
_MOST_OWLS = 10  # each way


def describe_complaint(complaint: Complaint) -> Line:
    where = f", in game {complaint.game_id}," if complaint.game_id else ""
    who = f"{complaint.reporter}{where} reports "
    return line(who, Span(complaint.name, BOLD), f": {complaint.note}")


class Complaints:
    def __init__(self, tables: Tables, recent_talk: RecentTalk) -> None:
        self._visits, self._store, self._clock = tables.visits, tables.store, tables.clock
        self._talk = recent_talk
        self.filed = VisitThrottle(_REPORTS_AN_HOUR, _HOUR, self._clock, spares_the_first=True)

    async def guest_called(self, name: str) -> Person | None:
        """The guest who lately had that name, or else the one in the latest open report of it."""
        if person := self._talk.guest_called(name):
            return person
        found = await self._store.open_complaint_about_guest(name)
        return Person(found.name, address=found.address, key=found.fingerprint) if found else None

    async def file(self, reporter: Visit, about: Person, why: str) -> int:
        """Stores a report and shows it to the operators who are here. Returns its number."""
        if wait := self.filed.minutes_to_wait(reporter):
            raise Illegal(f"That is enough reports for now. Wait {counted(wait, 'minute')}.")
        self.filed.count(reporter)
        own = self._talk.person(reporter)
        lines = self._talk.between(own, about)
        complaint = Complaint(
            self._clock.timestamp(),
            reporter.name,
            about.name,
            reporter.table,
            why,
            reporter.account_id,
            about.account_id,
            sorted(
                [*lines, *await self._owls(own, about), *await self._owls(about, own)],
                key=lambda each: each.at,
            ),
        )
        if about.account_id is None:
            complaint = complaint._replace(address=about.address, fingerprint=about.key)
        number = await self._store.complain(complaint)
        rows = [
            line(Span(f"Report {number}: ", BAD), describe_complaint(complaint)),
            marked(f"`reports show {number}` has {counted(len(complaint.lines), 'line')} of talk."),
        ]
        for operator in self._visits.operators():
            self._visits.send(operator, Text(rows, topic="report", data={"number": number}))
        return number

    async def _owls(self, reader: Person, sender: Person) -> list[QuotedLine]:
        if reader.account_id is None:
            return []
        return [
            QuotedLine(owl.at, owl.sender, "owl" if owl.sender_id else "guest's owl", owl.words)
            for owl in await self._store.owls_for(reader.account_id, self._clock.timestamp())
            if fold(owl.sender) == fold(sender.name)
            or (owl.sender_id and owl.sender_id == sender.account_id)
        ][-_MOST_OWLS:]
