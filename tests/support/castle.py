"""A whole castle in this process, seen only as its players and its operator see it."""

import json
import re
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from random import Random

from hogwarts_mud.settings.config import Settings
from tests.support import cli
from tests.support.client import Client
from tests.support.clock import FakeClock, settle
from tests.support.disk import Disk
from tests.support.postgres import PostgresDisk
from tests.support.wiring import Wiring, load_world
from tests.support.world import SETTINGS, WORLD

PASSWORD = "mimbulus 77"
_UNHURRIED = {"commands_per_second": 1e9, "keys_per_second": 10**9, "idle_minutes": 0}


def _changed(settings, changes):
    return settings | {
        key: _changed(settings[key], value) if isinstance(value, dict) else value
        for key, value in changes.items()
    }


class Harness:
    @classmethod
    async def open(cls, folder, seed=1, random=None, world=WORLD, database="", **settings):
        """A setting is a key of [limits], or a section: `paces={"fast": {"pause_seconds": 9}}`.

        `world` is a folder, or a world that has been loaded. `database` is PostgreSQL's URL.
        """
        self = cls()
        self.folder, self.database, self.clock = folder, database, FakeClock()
        self.disk = PostgresDisk(database) if database else Disk(folder)
        self.settings, self._random, self._wiring = SETTINGS, random or Random(seed), None
        try:
            await self._start(world, _UNHURRIED | settings)
        except BaseException:
            self.disk.close()
            raise
        return self

    async def _start(self, world, changes):
        sections = {key: value for key, value in changes.items() if isinstance(value, dict)}
        limits = {key: value for key, value in changes.items() if key not in sections}
        settings = _changed(_changed(self.settings.model_dump(), sections), {"limits": limits})
        settings["server"]["database"] = self.database
        if isinstance(world, Path):
            settings["server"]["world"] = str(world)
        self.settings, self._world, self._clients = Settings.model_validate(settings), world, []
        loaded = load_world(world) if isinstance(world, Path) else world
        self._wiring = self._wire(loaded)
        self.app = self._wiring.app  # for the tests of a transport or of the inside
        await self._wiring.open()
        await settle()

    def _wire(self, world):
        return Wiring(self.folder, self.settings, world, self.clock, self._random)

    async def stop(self, crash=False):
        """After a crash nothing more reaches the disk or a client."""
        wiring, self._wiring = self._wiring, None
        if wiring:
            with self.disk.forgetting() if crash else nullcontext():
                for client in self._clients if crash else ():
                    client.cut_off()
                await wiring.close(settle)

    async def restart(self, crash=False, down=0, world=None, **settings):
        """The date carries on, `down` seconds later. `clock` is a new one, as in a new process."""
        await self.stop(crash)
        self.clock = FakeClock(self.clock.timestamp() + down)
        await self._start(world or self._world, settings)

    async def close(self):
        await self.stop()
        self.disk.close()

    # People.

    async def connect(
        self,
        name=None,
        output="json",
        size=(80, 24),
        term="xterm-256color",
        *,
        environment=None,
        address="",
        key=None,
        operator=None,
        encrypted=True,
        **how,
    ):
        """`output` is json or pipe with no terminal, and screen or plain with one.

        `only_watches=True` is watch@, `operator=NAME` is admin@, and `command` is run alone.
        """
        terminal = (term, environment or {}, *size) if output in ("screen", "plain") else None
        how = {"only_watches": bool(operator), "plain": output == "plain", **how}
        how |= {"address": address, "key": key, "operator": operator, "encrypted": encrypted}
        admit = partial(self._wiring.admit, terminal=terminal, **how)
        client = self._new_client(admit, terminal and size, output == "json")
        self._clients = [*(each for each in self._clients if each.connected), client]
        await settle()
        if output == "json":
            await client.send("set output json")
        if name:
            await client.send(f"name {name}")
        return client

    def _new_client(self, *how):
        return Client(*how)

    async def register(self, name="Harry", **how):
        client = await self.connect(**how)
        assert f"You are registered as {name}." in await client.ask(f"register {name} {PASSWORD}")
        return client

    async def login(self, name="Harry", **how):
        client = await self.connect(**how)
        assert f"Welcome back, {name} of" in await client.ask(f"login {name} {PASSWORD}")
        return client

    async def resume(self, earlier, **how):
        """A new connection, which types the code that an earlier one was given."""
        client = await self.connect(**how)
        await client.send(f"resume {earlier.resume}")
        return client

    def completions(self, client, typed):
        """What Tab would offer, even to a client that has no Tab key."""
        return self._wiring.completions(client._far_end, typed)

    # Playing.

    async def table(self, *clients, bots=0, pace="instant", game="mystery"):
        """Starts a game, and returns its id."""
        host, *others = clients
        await host.send(f"host {game} pace={pace}")
        for other in others:
            await other.send(f"join {host.table}")
        await host.send(*["addbot"] * bots, "start")
        return host.table

    async def play_until(self, clients, done, auto=True):
        """Each plays `auto`, or else the first option, until `done()`, which is returned."""
        for _ in range(2000):
            if result := done():
                return result
            if waiting := next((client for client in clients if client.decision), None):
                await (waiting.auto() if auto else waiting.first_option())
            else:
                await self.clock.advance(1)
        raise AssertionError("it never happened")

    async def until_asked(self, kind, client, *others, auto=True):
        def asked():
            return client.decision and client.decision.kind == kind and client.decision

        return await self.play_until([client, *others], asked, auto)

    async def finish(self, client, *others, auto=True):
        """Plays the first client's game to its end, and returns the `game_over`."""

        def over():
            return next((o for o in client.objects("game_over") if o["id"] == client.table), None)

        return await self.play_until([client, *others], over, auto)

    # The operator's view.

    async def admin(self, command):
        """What `ssh admin@ COMMAND` prints."""
        client = await self.connect(output="pipe", operator="Minerva", command=command)
        assert client.status == 0, client.output
        return client.output.decode()

    async def tables(self):
        """Each open table's line in `tables`, by id. Private ones too."""
        found = re.finditer(r"^Table (\d+): .*", await self.admin("tables"), re.M)
        return {int(each[1]): each[0] for each in found}

    def run(self, *arguments):
        """The command line, on this data folder. A failing disk does not touch it."""
        with self.disk.spared():
            return cli.run(*arguments, "--data", self.folder, "--database", self.database)

    def _printed(self, *arguments):
        done = self.run(*arguments)
        assert done.exit_code == 0, done.output
        return [json.loads(row) for row in done.stdout.splitlines()]

    def games(self, field=None):
        """The rows of `games --json`, or one field of each."""
        return [row[field] if field else row for row in self._printed("games", "--json")]

    def replay(self, viewer, game=1):
        """The stored events that a name, "public" or "all" may see. Secrets are audited."""
        return self._printed("replay", game, "--as", viewer, "--format", "jsonl")

    def audit(self):
        return self._printed("audit", "--json")

    def reports(self):
        return self._printed("questions", "reports", "--json")

    def add_operator(self, name, key):
        path = self.folder.with_name("operator.pub")
        path.write_text(key.text)
        assert self.run("operator", "add", name, path).exit_code == 0

    def add_pack(self, name, questions):
        """In place of any pack of that name. Each has `question`, `answer` and perhaps more."""
        path = self.folder.with_name("pack.jsonl")
        path.write_text("\n".join(map(json.dumps, questions)))
        self.run("questions", "remove", name)
        done = self.run("questions", "import", path, "--name", name)
        assert done.exit_code == 0, done.output

    def query(self, sql, *values):
        with self.disk.reader() as db:
            return db.execute(sql, values).fetchall()

    def dump(self):
        """The whole database, as SQL."""
        with self.disk.reader() as db:
            return "\n".join(db.iterdump())

    def opening(self, game=1):
        """A game's record 0, which has its `seed` and `terms`."""
        ((body,),) = self.query("SELECT body FROM records WHERE game_id = ? AND seq = 0", game)
        return json.loads(body)

    def records(self, game=1):
        """The rest of its records."""
        sql = "SELECT body FROM records WHERE game_id = ? AND seq > 0 ORDER BY seq"
        return [json.loads(body) for (body,) in self.query(sql, game)]
