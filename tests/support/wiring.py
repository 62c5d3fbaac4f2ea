"""The one place in the harness that names the server's classes. It only joins them up."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from hogwarts_mud.app.app import App
from hogwarts_mud.app.world import World
from hogwarts_mud.commands import confirming, help_topics, operating, stack
from hogwarts_mud.questions import box
from hogwarts_mud.questions.question import Question
from hogwarts_mud.questions.reading import read_questions
from hogwarts_mud.store.choosing import database_at
from hogwarts_mud.store.folder import private_file
from hogwarts_mud.store.sqlite.database import FILE_NAME
from hogwarts_mud.store.store import Store
from hogwarts_mud.terminal.client import Terminal
from hogwarts_mud.terminal.connection import TerminalConnection
from hogwarts_mud.terminal.link import Arrival
from hogwarts_mud.visits.origin import Key, Origin

load_world = World.load
COMMANDS = [
    command.name for each in (*stack.GENERAL, confirming.commands) for command in each.commands
]
OPERATOR_COMMANDS = [command.name for command in operating.commands.commands]
HELP_TOPICS = help_topics.TOPICS
_sound_files = {}


def _read_questions_once(path):
    """Most of loading a world is reading its box, which few tests change."""
    contents = path.is_file() and path.read_bytes()
    entries = _sound_files.get(contents) or list(read_questions(path))
    if all(isinstance(entry, Question) for entry in entries):
        _sound_files[contents] = entries
    return entries


box.read_questions = _read_questions_once


@cache
def _new_database():
    """Migrating one for each test would take longer than most of them do."""
    with TemporaryDirectory() as folder:
        Store(database_at(Path(folder))).close()
        return Path(folder, FILE_NAME).read_bytes()


class Wiring:
    def __init__(self, folder, settings, world, clock, random, site="", database=None, pulse=None):
        if settings.server.database:
            folder.mkdir(mode=0o700, exist_ok=True)
        elif not (folder / FILE_NAME).exists():
            private_file(folder / FILE_NAME).write_bytes(_new_database())
        self._store = Store(database or database_at(folder, settings.server.database))
        site = site or settings.server.public_url
        self.app = App(settings, world, self._store, clock, random, site, pulse)

    async def open(self):
        await self.app.open()

    async def close(self, settle):
        await self.app.close()
        await settle()
        self._store.close()

    def admit(self, link, terminal, *, address, key, operator, encrypted, kept=None, **how):
        """What is returned has `receive`, `resize`, `end_of_input` and `disconnected`."""
        how.setdefault("origin", Origin(address, key and Key(*key), encrypted, operator))
        arrival = Arrival(terminal and Terminal(*terminal), **how)
        return TerminalConnection(self.app, link, arrival, kept)

    def completions(self, connection, typed):
        return connection.session.completions(typed)
