"""The wins over a chain of rematches. Each person and bot carries their own to the next table."""

from hogwarts_mud.engine.events import GameEnded, Seat
from hogwarts_mud.tables.table import Table


def games_played(table: Table) -> int:
    return table.state.games_before + bool(_result(table))


def wins_by_occupant(table: Table) -> dict[int, int]:
    ending = _result(table)
    return {
        each.id: each.wins + (ending is not None and number in ending.winners)
        for number, seat in enumerate(table.seats, 1)
        for each in seat.occupants
    }


def wins_by_seat(table: Table) -> dict[Seat, int]:
    """A team has those of its member with the most."""
    wins = wins_by_occupant(table)
    return {
        n: max(wins[each.id] for each in seat.occupants) for n, seat in enumerate(table.seats, 1)
    }


def _result(table: Table) -> GameEnded | None:
    """This game's ending, if it adds to the score."""
    ending = table.match.ending if table.match else None
    return ending if ending and ending.reason != "abandoned" and not table.state.is_lesson else None
