"""Start Evennia 5 on the loopback interface, as the peer in the load benchmark."""

import asyncio
import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

PASSWORD = "benchmark-only"
# The last line of a room's description. A login ends with that description too.
LOOKED = b"Characters:"
START_SECONDS = 120

# Everything else keeps Evennia's default. The ports are chosen anew at each start.
SETTINGS = """
import os
from evennia.settings_default import *

DEBUG = False
SSH_ENABLED = True
SSH_INTERFACES = ["127.0.0.1"]
SSH_PORTS = [int(os.environ.get("PEER_SSH_PORT", 0))]
AMP_HOST = AMP_INTERFACE = "127.0.0.1"
AMP_PORT = int(os.environ.get("PEER_AMP_PORT", 0))
TELNET_ENABLED = WEBSERVER_ENABLED = WEBCLIENT_ENABLED = WEBSOCKET_CLIENT_ENABLED = False
GAME_INDEX_ENABLED = False
MAX_CONNECTION_RATE = MAX_COMMAND_RATE = 10**9  # Evennia divides by these, so not 0
CREATION_THROTTLE_LIMIT = LOGIN_THROTTLE_LIMIT = None
IDLE_TIMEOUT = -1
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
CHANNEL_MUDINFO = None
DEFAULT_CHANNELS = []
"""

# Runs in Evennia's interpreter. It also does the work of a first start, which would
# otherwise end with the Portal replacing the Server by a process that is not our child.
POPULATE = """
import sys, time, django
django.setup()
from django.core.management import call_command
from django.db import connection
connection.cursor().execute("PRAGMA synchronous=OFF")
call_command("migrate", verbosity=0)
import evennia
evennia._init()
from evennia.server import evennia_launcher, initial_setup
from evennia.utils.dbserialize import to_pickle
evennia_launcher.create_superuser()
initial_setup.create_objects()
evennia.ServerConfig.objects.conf("server_epoch", time.time())
evennia.ServerConfig.objects.conf("last_initial_setup_step", "done")

room = evennia.create_object("typeclasses.rooms.Room", "Hall 0")
room.db.desc = (
    "Torches burn along the walls of a long stone hall. A worn table stands under the "
    "windows, covered in books. Somewhere above, a staircase grinds into a new position."
)
account = evennia.create_account("Player0", None, sys.argv[2])
character, _ = account.create_character(location=room, home=room)

# The API takes 40 ms an account, so the others are copies of the first one's rows.
def copies(row, changes):
    model = row._meta.concrete_model
    same = {f.attname: getattr(row, f.attname) for f in model._meta.fields if not f.primary_key}
    return model.objects.bulk_create(model(**same | change) for change in changes)

def furnish(first, others, **values):
    def link(field, rows):
        through = getattr(first._meta.concrete_model, field).through
        owner, target = (f.attname for f in through._meta.fields if f.is_relation)
        pairs = ({owner: other.id, target: row.id} for other, row in zip(others, rows))
        through.objects.bulk_create(through(**pair) for pair in pairs)
    for tag in first.db_tags.all():
        link("db_tags", [tag] * len(others))
    for row in first.db_attributes.all():
        own = values.get(row.key, [row.value] * len(others))
        link("db_attributes", copies(row, ({"db_value": to_pickle(value)} for value in own)))

numbers = range(1, int(sys.argv[1]))
rooms = [room, *copies(room, ({"db_key": f"Hall {n // 6}"} for n in numbers if n % 6 == 0))]
accounts = copies(account, ({"username": f"Player{n}", "db_key": f"Player{n}"} for n in numbers))
last = evennia.ObjectDB.objects.latest("id").id
locks = character.db_lock_storage.replace(f"({account.id})", "({0})")
locks = locks.replace(f"({character.id})", "({1})")
characters = copies(character, (
    dict(id=last + n, db_key=owner.username, db_lock_storage=locks.format(owner.id, last + n),
         db_location_id=rooms[n // 6].id, db_home_id=rooms[n // 6].id)
    for n, owner in zip(numbers, accounts)
))
furnish(room, rooms[1:])
furnish(account, accounts, _last_puppet=characters, _playable_characters=[[c] for c in characters])
furnish(character, characters, creator_id=[owner.id for owner in accounts])
"""


def install(environment: Path) -> str:
    """Put Evennia in a virtual environment, unless it is there, and return its version."""
    python = environment.absolute() / "bin/python"
    if not python.exists():
        _run("make a virtual environment", [sys.executable, "-m", "venv", environment])
    # Without its version check, pip needs no network when the requirements are already met.
    arguments = ["--disable-pip-version-check", "evennia>=5,<6", "bcrypt", "pyasn1"]
    _run("install Evennia", [python, "-m", "pip", "install", *arguments])
    version = "import importlib.metadata as m; print(m.version('evennia'))"
    return _run("read Evennia's version", [python, "-c", version]).strip()


def prepare(environment: Path, folder: Path, accounts: int) -> None:
    """Make a game whose characters stand six to a room, in the order of their numbers."""
    python, game = environment.absolute() / "bin/python", folder.absolute() / "game"
    shutil.copytree(_package(environment) / "game_template", game)
    (game / "server/conf/settings.py").write_text(SETTINGS)
    # The last room is filled too: LOOKED is missing where a character stands alone.
    count = accounts + -accounts % 6
    _run("make Evennia's accounts", [python, "-c", POPULATE, str(count), PASSWORD], game)
    (game / "server/evennia.db3").rename(game / "clean.db3")


def login(number: int) -> str:
    """The line to type once the shell is open. SSH itself takes any name and password."""
    return f"connect Player{number} {PASSWORD}"


@asynccontextmanager
async def serving(environment: Path, folder: Path) -> AsyncIterator[tuple[int, list[int]]]:
    """Run the game from its clean state. Yield the SSH port and [Portal's id, Server's id]."""
    game = folder.absolute() / "game"
    # A killed Server may leave a journal, which SQLite would roll back into the fresh copy.
    (game / "server/evennia.db3-journal").unlink(missing_ok=True)
    shutil.copyfile(game / "clean.db3", game / "server/evennia.db3")
    with socket.create_server(("127.0.0.1", 0)) as a, socket.create_server(("127.0.0.1", 0)) as b:
        ssh, amp = a.getsockname()[1], b.getsockname()[1]
    variables = _variables(game) | {"PEER_SSH_PORT": str(ssh), "PEER_AMP_PORT": str(amp)}
    processes: list[subprocess.Popen[bytes]] = []
    try:
        # Evennia's launcher would detach the two. Run under twistd directly, they are our children.
        for name, script, ready in (
            ("Portal", "server/portal/portal.py", f"starting on {ssh}"),
            ("Server", "server/server.py", "Evennia Server successfully started."),
        ):
            twistd = [str(environment.absolute() / "bin/twistd"), "--nodaemon", "--pidfile="]
            log = game / f"{name.lower()}.log"
            with log.open("wb") as output:
                process = subprocess.Popen(
                    [*twistd, f"--python={_package(environment) / script}"],
                    cwd=game,
                    env=variables,
                    stdin=subprocess.DEVNULL,
                    stdout=output,
                    stderr=output,
                )
            processes.append(process)
            await _started(name, process, log, ready)
        yield ssh, [process.pid for process in processes]
    finally:
        # Nothing here awaits, so a cancellation cannot cut it short. No state is worth saving.
        for process in processes:
            process.kill()
        for process in processes:
            process.wait(30)


async def _started(name: str, process: subprocess.Popen[bytes], log: Path, ready: str) -> None:
    deadline = time.monotonic() + START_SECONDS
    while ready not in (text := log.read_text(errors="replace")):
        if (status := process.poll()) is not None:
            raise RuntimeError(f"Evennia's {name} ended with status {status}:\n{text[-2000:]}")
        if time.monotonic() > deadline:
            raise TimeoutError(f"Evennia's {name} is not up in {START_SECONDS} s:\n{text[-2000:]}")
        await asyncio.sleep(0.05)


def _package(environment: Path) -> Path:
    for package in environment.absolute().glob("lib/python*/site-packages/evennia"):
        return package
    raise FileNotFoundError(f"Evennia is not installed in {environment}")


def _variables(game: Path) -> dict[str, str]:
    return os.environ | {
        "PYTHONPATH": str(game),
        "DJANGO_SETTINGS_MODULE": "server.conf.settings",
        "EVENNIA_SUPERUSER_USERNAME": "Owner",
        "EVENNIA_SUPERUSER_EMAIL": "",
        "EVENNIA_SUPERUSER_PASSWORD": PASSWORD,
    }


def _run(purpose: str, command: list[str | Path], game: Path | None = None) -> str:
    try:
        done = subprocess.run(
            command,
            cwd=game,
            env=_variables(game) if game else None,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=1800,
        )
    except subprocess.TimeoutExpired as error:
        raise TimeoutError(f"Could not {purpose} in {error.timeout:.0f} s") from None
    if done.returncode:
        raise RuntimeError(f"Could not {purpose}:\n{(done.stdout + done.stderr)[-2000:]}")
    return done.stdout
