"""A castle in this process, on a fake clock, with full screens that play at its tables."""

import sys
from random import Random

from hogwarts_mud.app.app import App
from hogwarts_mud.store.choosing import database_at
from hogwarts_mud.store.store import Store
from hogwarts_mud.terminal.client import Terminal
from hogwarts_mud.terminal.connection import TerminalConnection
from hogwarts_mud.terminal.link import Arrival, Link
from hogwarts_mud.visits.origin import Origin
from tests.support.clock import FakeClock, settle
from tests.support.world import SETTINGS, WORLD

SEATS = 4


class Screen(Link):
    keeps_state = True

    def __init__(self, number):
        self.kept, self.origin = {}, Origin(f"10.0.{number // 250}.{number % 250}")

    def attach(self, app):
        arrival = Arrival(Terminal("xterm-256color", {}, 80, 24), origin=self.origin)
        self.connection = TerminalConnection(app, self, arrival, dict(self.kept))

    def type(self, line):
        self.connection.receive(f"{line}\r".encode())

    def write(self, data):
        pass

    def close(self, status):
        sys.exit("A connection was closed.")

    def keep(self, name, value):
        self.kept[name] = value


def new_app(folder, seconds=0):
    store = Store(database_at(folder))
    return App(SETTINGS, WORLD, store, FakeClock(1_800_000_000 + seconds), Random(1))


async def play(app, screens, game, moves):
    """Seats everyone, and plays so many moves at each table."""
    hosts = screens[::SEATS]
    for host in hosts:
        host.type(f"host {game} pace=fast")
    await settle()
    for number, screen in enumerate(screens):
        if number % SEATS:
            screen.type(f"join {hosts[number // SEATS].connection.visit.table}")
    await settle()
    for host in hosts:
        host.type("start")
    for _ in range(moves):
        await app.clock.advance(1)
        for each in screens:
            if app.tables.of(each.connection.visit).decision_sent(each.connection.visit):
                each.type("auto")
    await settle()
