"""Copying the database while it is in use, with pg_dump."""

import os
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path
from threading import Event

from hogwarts_mud.settings.files import SetupError
from hogwarts_mud.store.postgres.address import Address
from hogwarts_mud.store.postgres.schema import MARK

_HEADER, _CONTENTS_BYTES = b"PGDMP", 200_000  # a dump begins with a plain list of its contents
_LOOK_SECONDS = 0.1
_NO_PROGRAM = "it is not on the PATH, and backups need it. On Debian: apt install postgresql-client"


def may_be_replaced(copy: Path) -> bool:
    with copy.open("rb") as old:
        start = old.read(_CONTENTS_BYTES)
    return not start or (start.startswith(_HEADER) and MARK.encode() in start)


def back_up(address: Address, copy: Path, stop: Event) -> None:
    if (program := shutil.which("pg_dump")) is None:
        raise SetupError("pg_dump", _NO_PROGRAM)
    draft = copy.with_name(f"{copy.name}.{os.getpid()}.part")
    try:
        if copy.exists() and not may_be_replaced(copy):
            raise SetupError(copy, "is not an earlier backup, so it is not overwritten")
        draft.touch(mode=0o600)
        if cause := _dump(program, address, draft, stop):
            raise SetupError(address.name, f"could not be copied to {copy}", cause)
        draft.replace(copy)
    except OSError as error:
        raise SetupError(copy, f"cannot be written ({error.strerror})") from error
    finally:
        with suppress(OSError):
            draft.unlink()


def _dump(program: str, address: Address, file: Path, stop: Event) -> str:
    """Returns why it failed, if it did."""
    options = "--format=custom", "--no-password", "--lock-wait-timeout=60s"
    with (
        address.for_a_child() as (public, secret),
        subprocess.Popen(
            [program, *options, f"--file={file}", f"--dbname={public}"],
            env=os.environ | secret,
            stdin=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
        ) as child,
    ):
        while not stop.is_set():
            with suppress(subprocess.TimeoutExpired):
                said = child.communicate(timeout=_LOOK_SECONDS)[1].decode(errors="replace")
                cause = " ".join(said.splitlines()[:2]) or f"pg_dump ended with {child.returncode}"
                return cause if child.returncode else ""
        child.kill()
    return "interrupted"
