"""The day's puzzles in words, and as data for programs."""

import math
from typing import Any

from hogwarts_mud.daily.dailies import DayReport, Progress, Record
from hogwarts_mud.daily.puzzles import PRACTICE, date_of
from hogwarts_mud.daily.streaks import Streak
from hogwarts_mud.protocol.messages import Text
from hogwarts_mud.settings.config import Server
from hogwarts_mud.store.daily import NOT_FINISHED, Placing, Try
from hogwarts_mud.text.dates import DAY
from hogwarts_mud.text.style import BOLD, FAINT, TITLE, Line, Span, counted, line, listed, marked
from hogwarts_mud.visits.visit import Visit

_ABOUT = {"case": "a short mystery, with one accusation", "quiz": "ten questions"}
_FOR_GUESTS = "For a streak, a place on the board and house points, `register` or `login`."
_SQUARES = str.maketrans("YN", "🟩🟥")
_NAMED_IN_THE_NEWS, _PLACES_IN_THE_OVERVIEW = 2, 3


def _date(day: int) -> str:
    date = date_of(day)
    return f"{date:%A} {date.day} {date:%B %Y}"


def _duration(seconds: float) -> str:
    minutes, rest = divmod(max(round(seconds), 0), 60)
    if minutes >= 60:
        return f"{minutes // 60} hr {minutes % 60} min"
    return f"{minutes} min {rest} sec" if minutes else f"{rest} sec"


def _outcome(own: Try) -> str:
    words = own.words or NOT_FINISHED
    return f"{words}, in {_duration(own.seconds)}" if own.completed else words


def _streak(streak: Streak) -> str:
    return f"{counted(streak.current, 'day')}, best {streak.best}"


def record_row(record: Record) -> Line:
    totals = f"played {record.played}, {counted(record.points, 'point')}"
    return line(f"Daily {record.game}: streak {_streak(record.streak)}; {totals}.")


def _next_ones(report: DayReport) -> str:
    if (minutes := math.ceil(((report.day + 1) * DAY - report.now) / 60)) <= 0:
        return "A new day has begun, with new puzzles: see `daily`."
    parts = zip(divmod(minutes, 60), ("hour", "minute"), strict=True)
    wait = " ".join(counted(number, unit) for number, unit in parts if number)
    return f"The next ones come in {wait}, at midnight UTC."


def _marks(marks: str, reader: Visit) -> str:
    """Coloured squares where they can be shown, and otherwise letters, which any voice can read."""
    shows = reader.preferences
    if shows.in_a_browser or (shows.shows_pictures and shows.unicode):
        return marks.translate(_SQUARES)
    return " ".join(marks)


def _share_lines(progress: Progress, site: str, reader: Visit, server: Server) -> list[str]:
    """They give no answer away."""
    own, streak = progress.own, progress.streak
    if own is None or not own.completed:
        return []
    outcome = _outcome(own)
    rows = [
        f"{server.name} daily {own.game}, {_date(own.day)}",
        outcome[0].upper() + outcome[1:],
        _marks(own.marks, reader),
        f"Streak: {counted(streak.current, 'day')}" if streak and streak.current else "",
        site,
    ]
    return [row for row in rows if row]


def _placing_row(each: Placing, reader: Visit) -> Line:
    you = " (you)" if each.account_id == reader.account_id else ""
    rest = f"{you} of {each.house}: {each.words}"
    return line(f"{each.place:>2}. ", Span(each.name, BOLD), rest)


def overview(report: DayReport, reader: Visit, server: Server) -> Text:
    rows = [line(Span(f"The puzzles for {_date(report.day)}", TITLE))]
    for key, (_, own, status, streak, board) in report.puzzles.items():
        state = _ABOUT[key] if own is None else _outcome(own)
        state = "begun, and waiting for you" if status == "begun" else state
        run = f" Streak: {_streak(streak)}." if streak else ""
        rows.append(marked(f"`daily {key}`: {state}.{run}"))
        rows += [
            _placing_row(each, reader)
            for each in board.placings
            if each.place <= _PLACES_IN_THE_OVERVIEW or each.account_id == reader.account_id
        ]
    rows.append(marked(f"You get one try at each. {_next_ones(report)}"))
    rows += [] if reader.account or reader.only_watches else [marked(_FOR_GUESTS)]
    return Text(rows, asked_for=True, topic="daily", data=as_data(report, reader, server))


def result(report: DayReport, key: str, reader: Visit, server: Server) -> Text:
    """How a try that has ended went."""
    progress = _, own, _, streak, board = report.puzzles[key]
    assert own
    rows = [line(Span(f"The daily {key}: {_outcome(own)}.", TITLE))]
    if reader.account and streak:
        earned = f"{counted(own.points, 'point')} to {reader.account.house}"
        rows.append(line(f"{earned}. Streak: {_streak(streak)}."))
    else:
        in_time = " Do so now, and this try can count." if own.completed else ""
        rows.append(marked(_FOR_GUESTS + in_time))
    if shared := _share_lines(progress, report.site, reader, server):
        rows += [line(Span("To share:", FAINT)), *map(line, shared)]
    if board.players:
        rows.append(line(Span(f"The board, of {counted(board.players, 'player')}:", FAINT)))
        rows += [_placing_row(each, reader) for each in board.placings]
    others = [f"`daily {k}`" for k, each in report.puzzles.items() if each.status != "done"]
    steps = [*others, f"`{PRACTICE[key]}` for practice", *(["`leave`"] if reader.table else [])]
    rows += [marked(_next_ones(report)), marked(f"Type {listed(steps, 'or')}.")]
    return Text(rows, asked_for=True, topic="daily", data=as_data(report, reader, server))


def news(report: DayReport, reader: Visit) -> str:
    """Today's puzzles and who has played them, in a sentence or two."""

    def offer(progress: Progress) -> str:
        days = progress.streak.current if progress.streak else 0
        notes: list[str] = [progress.status] if progress.status != "new" else []
        notes += [f"streak {days}"] if days else []
        return f"`daily {progress.game}`" + (f" ({', '.join(notes)})" if notes else "")

    boards = [each.board for each in report.puzzles.values()]
    placings = sorted(each for board in boards for each in board.placings)
    others = {each.name: None for each in placings if each.account_id != reader.account_id}
    names = list(others)[:_NAMED_IN_THE_NEWS]
    has_more = len(others) > len(names) or any(b.players > len(b.placings) for b in boards)
    played = f" Played by {listed([*names, 'others'] if has_more else names)}." if names else ""
    return f"Today's puzzles: {listed(map(offer, report.puzzles.values()))}.{played}"


def as_data(report: DayReport, reader: Visit, server: Server) -> dict[str, Any]:
    return {
        "day": f"{date_of(report.day):%Y-%m-%d}",
        "next_at": (report.day + 1) * DAY,
        "puzzles": [
            _puzzle_data(each) | {"share": _share_lines(each, report.site, reader, server)}
            for each in report.puzzles.values()
        ],
    }


def _puzzle_data(progress: Progress) -> dict[str, Any]:
    key, own, status, streak, board = progress
    ended = own if status == "done" else None
    return {
        "game": key,
        "about": _ABOUT[key],
        "practice": PRACTICE[key],
        "status": status,
        "table": own.game_id if own else None,
        "result": _outcome(ended) if ended else None,
        "solved": bool(ended and ended.solved),
        "points": ended.points if ended and streak else 0,
        "streak": streak._asdict() if streak else None,
        "players": board.players,
        "board": [
            {"place": place, "name": name, "house": house, "result": words}
            for place, _, name, house, words in board.placings
        ],
    }
