"""The summary of a game that has ended: its winner, secrets, places, points and ratings."""

import logging
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from hogwarts_mud.app.daily_summary import tell_with_result
from hogwarts_mud.daily.dailies import Dailies
from hogwarts_mud.engine.events import PUBLIC, GameEnded, Seat
from hogwarts_mud.engine.features import Reviews, Tabulates, with_tutorials
from hogwarts_mud.engine.game import AnyGame, for_company
from hogwarts_mud.engine.recap import SeatRecap
from hogwarts_mud.engine.voice import narrate_common, seat_colour
from hogwarts_mud.protocol.messages import Text
from hogwarts_mud.runtime.tasks import Tasks
from hogwarts_mud.tables.exhibitions import playable_by_bots
from hogwarts_mud.tables.running_score import games_played, wins_by_seat
from hogwarts_mud.tables.seats import TableSeat
from hogwarts_mud.tables.table import Table
from hogwarts_mud.tables.tables import Tables
from hogwarts_mud.tables.wording import MOST_LISTED, describe_score
from hogwarts_mud.text.programs import label_data
from hogwarts_mud.text.style import (
    BAD,
    FAINT,
    GOOD,
    TITLE,
    Line,
    Span,
    Style,
    counted,
    joined,
    line,
    listed,
    marked,
    plain,
)
from hogwarts_mud.visits.visit import Visit

log = logging.getLogger(__name__)
_ENDINGS = {1: "st", 2: "nd", 3: "rd"}
_BANNER = Style("black", "yellow", bold=True)
_INDENT = " " * 5  # as wide as a place


class _Earned(NamedTuple):
    """What the game gave one account. The rating and its change are None if it was not rated."""

    name: str
    points: int
    rating: int | None
    change: int | None


class _Finisher(NamedTuple):
    number: Seat
    seat: TableSeat
    place: int | None  # None in a game that nobody won, and for a seat that presides
    recap: SeatRecap
    earned: list[_Earned]


class Summary:
    """It has every seat's secrets. Whoever is at an ended table could `replay` it with them."""

    def __init__(self, tables: Tables, table: Table, games: Mapping[str, AnyGame]) -> None:
        assert table.match and table.match.ending
        self._table, self._games, self._ending = table, games, table.match.ending
        views = {viewer: each.view for viewer, each in table.match.witnesses.items()}
        self._rounds = views[PUBLIC].round
        self._rated = table.state.rated and self._ending.reason != "abandoned"
        self._recap = table.game.text.recap(views[PUBLIC], {n: views[n] for n in table.names})
        writer = tables.runner(table).writer
        self._awards = {award.account_id: award for award in writer.awards}
        self._ratings_before = writer.ratings_before
        recaps = {n: self._recap.seats.get(n, SeatRecap()) for n in table.names}
        places = _places(table, self._ending, recaps)
        finishers = [
            _Finisher(n, seat, places.get(n), recaps[n], list(self._earned(seat)))
            for n, seat in enumerate(table.seats, 1)
        ]
        self._finishers = sorted(finishers, key=lambda each: each.place or len(places) + 1)
        self._data = self._as_json()

    def text_for(self, reader: Visit) -> Text:
        table, own = self._table, self._table.seat_number(reader)
        # A page draws the heading, the recap and the next steps, and its log has had the ending.
        is_drawn = reader.preferences.in_a_browser and not table.is_leaving(reader)
        rows = [] if is_drawn or table.state.daily else [*self._heading(reader), ()]
        if self._recap.lines and not is_drawn:
            rows += [*self._recap.lines, ()]
        if table.state.daily:  # whose result follows
            return Text(rows, asked_for=True, covers=True, topic="summary", data=self._data)
        if table.game.is_solo:  # which has no places or points
            rows += [] if is_drawn else [marked(self._next_steps(reader))]
            return Text(rows, asked_for=True, covers=True, topic="summary", data=self._data)
        for index, each in enumerate(self._finishers):
            if index < MOST_LISTED or each.number == own:
                rows += _finisher_rows(each, each.number == own)
        rows.append(())
        award = self._awards.get(reader.account_id or 0)
        data = self._data
        if award and award.note:
            note = f"You get {counted(award.points, 'house point')}: {award.note}."
            rows.append(line(note))
            data = data | {"note": note}
        rows += describe_score(table)
        if not is_drawn:
            rows.append(marked(self._next_steps(reader)))
        return Text(rows, asked_for=True, covers=True, topic="summary", data=data)

    def _earned(self, seat: TableSeat) -> Iterator[_Earned]:
        for each in seat.occupants:
            if award := self._awards.get(each.account_id or 0):
                before = self._ratings_before[award.account_id]
                after = award.skill.rating if award.skill else before
                rating = (after, after - before) if self._table.state.rated else (None, None)
                yield _Earned(each.name, award.points, *rating)

    def _heading(self, reader: Visit) -> list[Line]:
        table, ending = self._table, self._ending
        outcome = "".join(span.text for span in narrate_common(ending, table.voice(reader)).line)
        if table.game.is_solo:
            return [line(Span("Solved!" if ending.seat else "Not this time.", TITLE))]
        banner = Span(outcome, TITLE)
        if ending.winners and reader.preferences.shows_pictures:
            banner = Span(f" * * *  {outcome}  * * * ", _BANNER)
        rated = "rated" if self._rated else "not rated"
        about = f"{table.game.title}, {table.label}: {counted(self._rounds, 'round')}, {rated}."
        return [line(banner), line(Span(about, FAINT))]

    def _next_steps(self, reader: Visit) -> str:
        table = self._table
        looks = ["review", "replay"] if isinstance(table.game, Reviews) else ["replay"]
        looks += ["csv"] * isinstance(table.game, Tabulates)
        if table.is_exhibition:
            steps = [f"watch bots {key}" for key in playable_by_bots(self._games)] + ["leave"]
        elif table.is_leaving(reader):
            steps = [f"{each} {table.id}" for each in looks]
        elif table.occupant(reader) and table.game.is_solo:
            steps = ["again", f"{table.game.key} LEVEL", "result", "leave"]
        elif table.occupant(reader):
            others = [f"rematch {k}" for k in for_company(self._games) if k != table.game.key]
            others = others if len(others) < 3 else ["rematch GAME"]
            steps = ["rematch", *others, *looks, "result", "leave"]
        else:
            steps = [*looks, "result", "next", "leave"]
        if table.state.is_lesson and table.occupant(reader):
            taught = with_tutorials(self._games)
            others = [f"`tutorial {key}`" for key in taught if key != table.game.key]
            steps = [f"`play {table.game.key}`", *others, "`leave`"]
            return f"That was the tutorial: now {listed(steps, 'or')}."
        return f"Type {listed((f'`{each}`' for each in steps), 'or')}."

    def _as_json(self) -> dict[str, Any]:
        table, wins = self._table, wins_by_seat(self._table)
        return {
            "table": table.id,
            "game": table.game.key,
            "winner": self._ending.seat,
            "reason": self._ending.reason,
            "rounds": self._rounds,
            "rated": self._rated,
            "words": list(map(plain, self._recap.lines)),
            "games": games_played(table),
            "seats": [
                {
                    "seat": each.number,
                    "name": each.seat.name,
                    "members": [member.name for member in each.seat.occupants],
                    **label_data(each.seat.has_a_program),
                    "place": each.place,
                    "words": plain(each.recap.words),
                    "wins": wins[each.number],
                    "accounts": [earned._asdict() for earned in each.earned],
                    **each.recap.data,
                }
                for each in self._finishers
            ],
            **self._recap.data,
        }


def tell_summary(
    tables: Tables,
    games: Mapping[str, AnyGame],
    dailies: Dailies,
    tasks: Tasks,
    table: Table,
    readers: Iterable[Visit],
) -> None:
    try:
        summary = Summary(tables, table, games)
    except Exception:  # in a game's own code, which must not keep the table from closing
        log.exception("table %d has no summary", table.id)
        return
    for visit in readers:
        if table.state.daily:
            tasks.spawn(tell_with_result(tables, dailies, table, visit, summary.text_for(visit)))
        else:
            tables.visits.send(visit, summary.text_for(visit))


def _places(table: Table, ending: GameEnded, recaps: Mapping[Seat, SeatRecap]) -> dict[Seat, int]:
    """Winners are first and those who left are last. Equals share a place."""
    if not ending.winners:
        return {}
    merits = {
        n: (True, True, 0) if n in ending.winners else (False, not _gave_up(seat), recaps[n].merit)
        for n, seat in enumerate(table.seats, 1)
        if not (table.match and table.match.witnesses[PUBLIC].view.presides(n))
    }
    return {n: 1 + sum(other > own for other in merits.values()) for n, own in merits.items()}


def _gave_up(seat: TableSeat) -> bool:
    return all(each.gave_up for each in seat.occupants)


def _finisher_rows(finisher: _Finisher, is_own: bool) -> list[Line]:
    number, seat, place, recap, earned = finisher
    rank = f"{_ordinal(place)}  " if place else ""
    name = Span(seat.name, Style(seat_colour(number), bold=True))
    note = seat.note + (" (you)" if is_own and not seat.team else "")
    if _gave_up(seat):
        note += ", who left"
    elif seat.stand_in:
        note += ", played by a stand-in"
    gains = joined("; ", (_gain(each, bool(seat.team)) for each in earned))
    head = line(Span(rank, TITLE) if place == 1 else rank, name, note, ": " if gains else "", gains)
    return [head, line(_INDENT, recap.words)] if recap.words else [head]


def _ordinal(place: int) -> str:
    return f"{place}{'th' if place % 100 in (11, 12, 13) else _ENDINGS.get(place % 10, 'th')}"


def _gain(earned: _Earned, in_a_team: bool) -> Line:
    whose = f"{earned.name} " if in_a_team else ""
    if earned.change is None:  # a game with no rating may have points of its own
        return line(whose, counted(earned.points, "house point"))
    change = Span("no change")
    if earned.change:
        way, style = ("up", GOOD) if earned.change > 0 else ("down", BAD)
        change = Span(f"{way} {abs(earned.change)}", style)
    return line(f"{whose}{counted(earned.points, 'point')}, rating {earned.rating} (", change, ")")
