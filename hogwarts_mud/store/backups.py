"""The folder of rotated backups. Each has its time in its name. All of this waits on the disk."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from threading import Event
from typing import NamedTuple

from hogwarts_mud.settings.config import Backups
from hogwarts_mud.settings.files import SetupError
from hogwarts_mud.store.database import Database

_STEM = "hogwarts-backup-%Y-%m-%dT%H%M%SZ"
_DRAFT = re.compile(r"hogwarts-backup-[-0-9T]+Z\.[a-z]+\.[0-9]+\.part(-journal|-wal|-shm)?")


class Backup(NamedTuple):
    at: float
    path: Path


class BackupFolder:
    def __init__(self, settings: Backups, database: Database) -> None:
        self.path = Path(settings.folder) if settings.folder else database.folder / "backups"
        self._database, self.keep = database, settings.keep
        self._name = _STEM + database.backup_suffix

    def latest(self, now: float) -> Backup | None:
        """One from the future, made while the clock was wrong, does not count."""
        return next((each for each in self.listed() if each.at <= now), None)

    def add(self, now: float, stop: Event) -> Backup:
        """Makes a backup, and only then deletes the oldest. Raises SetupError.

        Any from the future neither count nor go, since it may be now that the clock is wrong.
        """
        new = Backup(int(now), self.path / datetime.fromtimestamp(now, UTC).strftime(self._name))
        try:
            self.path.mkdir(mode=0o700, exist_ok=True)  # no parents: a drive may not be mounted
        except OSError as error:
            raise SetupError(self.path, f"cannot be made ({error.strerror})") from error
        self._database.back_up(new.path, stop)
        for old in [each for each in self.listed() if each.at < new.at][self.keep - 1 :]:
            try:
                old.path.unlink(missing_ok=True)
            except OSError as error:
                raise SetupError(old.path, f"cannot be deleted ({error.strerror})") from error
        return new

    def remove_drafts(self) -> None:
        """Deletes what a crash in the middle of a backup has left."""
        for path in self._files():
            if _DRAFT.fullmatch(path.name):
                with suppress(OSError):
                    path.unlink()

    def _files(self) -> list[Path]:
        try:
            return list(self.path.iterdir())
        except OSError:  # the next backup will say why
            return []

    def listed(self) -> list[Backup]:
        """Those that have both the name and the contents of a backup, the newest first."""
        found = []
        for path in self._files():
            with suppress(ValueError, OSError):
                at = datetime.strptime(path.name, self._name).replace(tzinfo=UTC).timestamp()
                if path.is_file() and path.stat().st_size and self._database.may_be_replaced(path):
                    found.append(Backup(at, path))
        return sorted(found, reverse=True)
