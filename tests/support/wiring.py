"""The one place in the harness that names the server's classes. It only joins them up."""

from hogwarts_mud.castle.castle import Castle, World
from hogwarts_mud.castle.people import Key, Origin
from hogwarts_mud.commands import dispatch, manual, operating
from hogwarts_mud.store.store import Store
from hogwarts_mud.terminal.client import Terminal
from hogwarts_mud.terminal.link import Arrival
from hogwarts_mud.terminal.session import Session

load_world = World.load
COMMANDS = [command.name for group in manual.GROUPS for command in group.commands]
OPERATOR_COMMANDS = [command.name for command in operating.group.commands]
HELP_TOPICS = manual._TOPICS


class Wiring:
    def __init__(self, folder, settings, world, clock, random):
        self._store = Store(folder)
        self.castle = Castle(settings, world, self._store, clock, random)

    async def open(self):
        await self.castle.open()

    async def close(self, settle):
        await self.castle.close()
        await settle()
        self._store.close()

    def admit(self, link, terminal, *, address, key, operator, encrypted, **how):
        """What is returned has `receive`, `resize`, `end_of_input` and `disconnected`."""
        how.setdefault("origin", Origin(address, key and Key(*key), encrypted, operator))
        return Session(self.castle, link, Arrival(terminal and Terminal(*terminal), **how))

    def completions(self, session, typed):
        return dispatch.completions(self.castle, session.person, typed)
