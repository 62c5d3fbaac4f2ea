"""Doing an operator's acts on accounts from the command line, with or without a running server."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import ExitStack, closing
from pathlib import Path
from random import SystemRandom
from typing import TypeVar

import click

from hogwarts_mud.app.account_admin import AccountAdmin
from hogwarts_mud.app.account_requests import answer_requests
from hogwarts_mud.app.app import App
from hogwarts_mud.app.world import World
from hogwarts_mud.cli.databases import database_of, existing_journal, open_journal
from hogwarts_mud.runtime.clock import Clock
from hogwarts_mud.settings.config import Settings
from hogwarts_mud.store.accounts import Account, Request
from hogwarts_mud.store.database import Database
from hogwarts_mud.store.errors import InUse
from hogwarts_mud.store.journal import Journal
from hogwarts_mud.store.moderation import COMMAND_LINE
from hogwarts_mud.store.store import Store

T = TypeVar("T")
_WAIT_SECONDS, _LOOK_SECONDS = 30, 0.05
_NO_ANSWER = f"The server has not answered in {_WAIT_SECONDS} seconds, so that may not be done."


class AccountRunner:
    def __init__(self, settings: Settings, data: Path | None) -> None:
        self._settings, self._folder = settings, data or settings.server.data_folder
        self._database = database_of(settings, data)
        self._world = World.load(settings.server.world_folder)

    def has_a_database(self) -> bool:
        """If not, it says where it looked."""
        with existing_journal(self._settings, self._folder, "accounts") as journal:
            return journal is not None

    def make_a_database(self) -> None:
        """If there is none, it says where it starts one."""
        with open_journal(self._settings, self._folder):
            pass

    def named(self, name: str, exactly: bool = False) -> Account:
        if not self.has_a_database():
            raise click.exceptions.Exit(1)
        return self.run(lambda admin: admin.named(name, exactly))

    def run(self, act: Callable[[AccountAdmin], Awaitable[T]]) -> T:
        """For an act that a running server need not know of."""
        work = self._with_app(self._database, lambda app: act(AccountAdmin(app, COMMAND_LINE)))
        return asyncio.run(work)

    def ask(self, request: Request) -> str:
        """Has the server carry it out; or, if none is running, does so in its place."""
        with open_journal(self._settings, self._folder) as journal:
            now = time.time()
            with journal.writing():
                number = journal.requests.add(request, now, now + _WAIT_SECONDS)
            try:
                done, answer = self._await_answer(journal, number)
            finally:
                with journal.writing():
                    journal.requests.remove(number)
            if not done:
                raise click.ClickException(answer)
            journal.db.truncate_wal()  # the server's own try may have met this connection's read
        return answer

    def _await_answer(self, journal: Journal, number: int) -> tuple[bool, str]:
        deadline = time.monotonic() + _WAIT_SECONDS
        while time.monotonic() < deadline:
            with ExitStack() as stack:
                try:
                    own = stack.enter_context(self._database.claimed())
                except InUse:
                    time.sleep(_LOOK_SECONDS)
                else:
                    asyncio.run(self._with_app(own, answer_requests))
            if answer := journal.requests.answer_to(number):
                return answer
        return False, _NO_ANSWER

    async def _with_app(self, database: Database, work: Callable[[App], Awaitable[T]]) -> T:
        """The app is not opened, so no game resumes."""
        with closing(Store(database)) as store:
            app = App(self._settings, self._world, store, Clock(), SystemRandom())
            try:
                return await work(app)
            finally:
                await app.accounts.close()
