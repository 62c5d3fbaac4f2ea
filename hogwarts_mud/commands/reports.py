"""An operator's commands for reported questions and players."""

from functools import partial

from hogwarts_mud.commands.call import Call
from hogwarts_mud.commands.command import CommandSet
from hogwarts_mud.moderation.complaints import describe_complaint
from hogwarts_mud.store.moderation import Complaint
from hogwarts_mud.text.clean import whole_number
from hogwarts_mud.text.dates import date_and_time
from hogwarts_mud.text.refusals import Illegal, NotUnderstood
from hogwarts_mud.text.style import BOLD, FAINT, TITLE, Line, Span, line, marked

commands = CommandSet("Operating", for_spectators=True)
_MOST_LISTED = 50  # of each sort
_USAGE = (
    "It goes `reports`; for a player, `reports show N` or `reports close N [NOTE]`; "
    "and for a question, `reports done N`."
)


def _when(at: float) -> Span:
    return Span(f"{date_and_time(at)} ", FAINT)


@commands.command(
    "reports [show N|close N [NOTE]|done N]",
    "Open reports. Show or close one of a player; mark one of a question done.",
)
async def reports(call: Call) -> None:
    if not call.rest:
        call.reply([*await _questions(call), *await _players(call)])
        return
    word, typed, note = [*call.rest.split(maxsplit=2), "", ""][:3]
    match word.lower(), whole_number(typed):
        case "done", int(number) if not note:
            await call.app.operators.mark_report_done(call.visit, number)
            call.notify(f"Report {number} is done, and no longer listed.")
        case "show", int(number) if not note:
            call.reply(_in_full(number, await _complaint(call, number)))
        case "close", int(number):
            await _close(call, number, note)
        case _:
            raise NotUnderstood(_USAGE)


async def _questions(call: Call) -> list[Line]:
    questions = await call.app.store.question_reports(_MOST_LISTED)
    advice = ": `reports done N` takes one off the list" if questions else ": none"
    rows = [line(Span("Questions", TITLE), marked(advice))]
    for report in questions:
        about = f"{report.name}, game {report.game_id}: {report.subject} {report.key_and_pack} "
        rows.append(line(f"{report.id}. ", _when(report.at), about, Span(report.note, BOLD)))
    return rows


async def _players(call: Call) -> list[Line]:
    found = await call.app.store.open_complaints(_MOST_LISTED)
    advice = ": `reports show N`, then `reports close N [NOTE]`" if found else ": none"
    return [line(Span("Players", TITLE), marked(advice)), *(_row(*each) for each in found.items())]


def _row(number: int, complaint: Complaint) -> Line:
    return line(f"Report {number}, ", _when(complaint.at), describe_complaint(complaint))


def _guests_origin(complaint: Complaint) -> list[Line]:
    known = {"address": complaint.address, "key": complaint.fingerprint}
    facts = " and ".join(f"{kind} {value}" for kind, value in known.items() if value)
    return [line(f"{complaint.name} was a guest, with {facts}")] if facts else []


def _in_full(number: int, complaint: Complaint) -> list[Line]:
    talk = [
        line("  ", _when(at), Span(f"{name} ({channel}): ", BOLD), words)
        for at, name, channel, words in complaint.lines
    ]
    state = marked(f"It is open. `reports close {number} [NOTE]` closes it.")
    if complaint.outcome is not None:
        state = line(f"Closed by {complaint.outcome}")
    return [
        _row(number, complaint),
        *_guests_origin(complaint),
        *(talk or [line("  No talk between them was at hand.")]),
        state,
    ]


async def _complaint(call: Call, number: int) -> Complaint:
    if (complaint := await call.app.store.complaint(number)) is None:
        raise Illegal(f"There is no report {number} of a player. `reports` lists the open ones.")
    return complaint


async def _close(call: Call, number: int, note: str) -> None:
    if (await _complaint(call, number)).outcome is not None:
        raise Illegal(f"Report {number} is closed already.")
    outcome = f"{call.visit.origin.operator}: {note}" if note else f"{call.visit.origin.operator}."
    write = partial(call.app.store.close_complaint, number=number, outcome=outcome)
    await call.app.operators.audit(call.visit, "close", f"report {number} {note}".strip(), write)
    call.notify(f"Report {number} is closed, and no longer listed.")
