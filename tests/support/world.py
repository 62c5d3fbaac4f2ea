import hashlib
from dataclasses import replace

from hogwarts_mud.engine.game import SeatInfo
from hogwarts_mud.engine.record import Opening
from hogwarts_mud.settings.config import load_settings
from tests.support.wiring import load_world

SETTINGS = load_settings()
WORLD = load_world(SETTINGS.server.world_folder)
MYSTERY = WORLD.games["mystery"]
TRIVIA = WORLD.games["trivia"]
NAMES = dict(enumerate(["Ann", "Bob", "Cy", "Di", "Ed", "Flo"], 1))


def opening(seats, number, rounds=150):
    return Opening(seats, rounds, hashlib.sha256(str(number).encode()).digest())


def opening_for(game, levels, number, rounds=150):
    """A level for each seat, or None for a person."""
    terms = game.terms([SeatInfo(level, {}) for level in levels])
    return replace(opening(len(levels), number, rounds), terms=terms)


def names(seats):
    return {seat: NAMES[seat] for seat in range(1, seats + 1)}


def events_of(records):
    return [event for record in records for event in record.events]
